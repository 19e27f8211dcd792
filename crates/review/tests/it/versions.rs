//! Projects that were written by this release, an earlier one or a later one.

use std::fs;

use oldbailey_corpus::{DocumentDate, Origin};
use oldbailey_review::{Error, Project};
use rusqlite::Connection;
use serde_json::json;

use crate::documents::{numbered, sorted};
use crate::study::{Study, fixture, label, material, rows};

fn version_1() -> Study {
    Study::from_fixture("version-1.review")
}

fn schema_version(study: &Study) -> u32 {
    let database = Connection::open(study.project()).unwrap();
    let version = database.pragma_query_value(None, "user_version", |row| row.get(0));
    version.unwrap()
}

#[test]
fn a_version_1_project_is_exported_as_it_is() {
    let study = version_1();
    let exported = Project::open(&study.project()).unwrap().export().unwrap();
    assert_eq!(exported, fixture("version-1.csv"));
    assert_eq!(
        fs::read(study.project()).unwrap(),
        fixture("version-1.review")
    );
}

#[test]
fn a_version_1_project_is_upgraded_whole_and_a_copy_is_kept() {
    let study = version_1();
    let desk = study.desk().unwrap();
    assert_eq!(desk.export().unwrap(), fixture("version-1.csv"));
    let copy = desk.opened().old_copy.unwrap();
    assert_eq!(fs::read(copy).unwrap(), fixture("version-1.review"));
    assert_eq!(schema_version(&study), 2);

    let reader = study.serve();
    assert_eq!(study.files(), ["drink.review", "drink.schema-1.review"]);
    assert_eq!(reader.ask("welcome", json!({}))["source"]["kind"], "draw");
    let audit = &reader.audits()[0];
    assert_eq!(
        ["found", "unread", "size", "waiting"].map(|name| &audit[name]),
        [6, 192, 5, 3]
    );
    assert_eq!(reader.read(&json!({"kind": "draw"}), 99).len(), 3);

    reader.take_back("withdraw", "d10");
    assert_eq!(desk.import(&[label("d10", true)]).unwrap().revised, 1);
}

#[test]
fn an_upgrade_replaces_no_file_and_happens_once() {
    let study = version_1();
    let taken = study.folder().join("drink.schema-1.review");
    fs::write(&taken, "another file").unwrap();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| study.desk().unwrap());
        }
    });
    assert_eq!(fs::read(taken).unwrap(), b"another file");
    assert_eq!(
        study.files(),
        [
            "drink.review",
            "drink.schema-1.2.review",
            "drink.schema-1.review"
        ]
    );
    assert_eq!(
        study.desk().unwrap().export().unwrap(),
        fixture("version-1.csv")
    );
}

#[test]
fn a_version_1_project_that_is_refused_is_not_upgraded() {
    let study = version_1();
    let mut unrelated = material();
    for document in &mut unrelated.documents {
        document.text = format!("A receipt for {}", document.id);
    }
    assert!(matches!(
        study.open(unrelated),
        Err(Error::OtherCorpus { .. })
    ));
    assert_eq!(
        fs::read(study.project()).unwrap(),
        fixture("version-1.review")
    );
    assert_eq!(study.files(), ["drink.review"]);
}

#[test]
fn a_version_1_project_opens_on_a_subset_and_takes_the_documents_own_dates() {
    let study = version_1();
    let mut subset = material();
    subset.documents.truncate(50);
    subset.documents[0].date = Some(DocumentDate::read("1820"));
    subset.documents[1].date = Some(DocumentDate::read("c. 1820"));
    subset.documents[2].text = "Another text".into();
    let opened = study.open(subset).unwrap().opened();
    assert_eq!(opened.changed, ["d2"]);
    assert_eq!(opened.elsewhere, 3);

    let exported = rows(&Project::open(&study.project()).unwrap().export().unwrap());
    assert_eq!(exported.len(), 11);
    assert_eq!(
        [&exported["d0"]["date"], &exported["d1"]["date"]],
        ["1820", "c. 1820"]
    );
    assert_eq!(study.serve().audits()[0]["unread"], 192);
}

/// The fixture's ids stand in for row numbers here.
#[test]
fn a_version_1_project_follows_its_rows_or_stops() {
    let reversed = || {
        let mut reversed = material();
        reversed.documents.reverse();
        for (n, document) in reversed.documents.iter_mut().enumerate() {
            document.id = format!("d{n}");
            document.origin = Origin::Numbered;
        }
        reversed
    };
    let study = version_1();
    let reader = study.serve_on(reversed());
    assert_eq!(reader.show("d199")["verdict"], "relevant");
    assert!(reader.show("d0")["verdict"].is_null());
    assert_eq!(reader.progress()["read"], 10);
    // Schema 1 kept nothing but the numbers of the rows that were still to be read.
    assert_eq!(reader.audits()[0]["elsewhere"], 3);
    assert_eq!(study.serve().read(&json!({"kind": "draw"}), 99).len(), 3);

    let mut twins = reversed();
    twins.documents[0] = twins.documents[199].clone();
    twins.documents[0].id = "d0".into();
    twins.documents[0].text.push(' ');
    let error = version_1().open(twins).err().unwrap().to_string();
    assert!(
        error.contains("several rows begin as row d0 did"),
        "{error}"
    );
}

#[test]
fn a_version_2_project_opens_whole() {
    let study = Study::from_fixture("version-2.review");
    let desk = study.open(sorted(numbered())).unwrap();
    assert_eq!(desk.export().unwrap(), fixture("version-2.csv"));
    // Were a digest to change, the documents would seem new and be recorded again.
    assert_eq!(
        fs::read(study.project()).unwrap(),
        fixture("version-2.review")
    );

    let reader = study.serve_on(numbered());
    let (progress, audits) = (reader.progress(), reader.audits());
    assert_eq!([&progress["read"], &progress["found"]], [6, 3]);
    assert_eq!(
        ["documents", "found", "unread", "size", "waiting"].map(|name| &audits[0][name]),
        [100, 2, 96, 5, 4]
    );
    assert_eq!(reader.show("1")["note"], "=gin, \"full of\"\nSee the café");
    assert_eq!(
        reader.exported()["1"]["quote"],
        "drunk on gin\nyard—£0. He was"
    );
}

#[test]
fn sql_can_read_the_decisions() {
    let study = version_1();
    study.desk().unwrap();
    let ways = "SELECT group_concat(DISTINCT chosen ORDER BY chosen) FROM decisions";
    let project = Connection::open(study.project()).unwrap();
    let ways: String = project.query_row(ways, [], |row| row.get(0)).unwrap();
    assert_eq!(ways, "audit,import,ranking,search");
}

#[test]
fn a_newer_project_is_refused() {
    let study = version_1();
    let database = Connection::open(study.project()).unwrap();
    database.pragma_update(None, "user_version", 3).unwrap();
    assert!(matches!(study.desk(), Err(Error::Version(3))));
}
