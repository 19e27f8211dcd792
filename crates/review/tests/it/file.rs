//! The project file: old, damaged, foreign, or opened on other documents.

use std::fs;
use std::path::Path;

use oldbailey_corpus::Document;
use oldbailey_review::{Desk, Error, Project};
use rusqlite::Connection;
use serde_json::json;

use crate::study::{Study, material};

fn fixture(name: &str) -> Vec<u8> {
    fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../fixtures/review")
            .join(name),
    )
    .unwrap()
}

fn version_1() -> Study {
    let study = Study::new();
    fs::write(study.project(), fixture("version-1.review")).unwrap();
    study
}

#[test]
fn a_version_1_project_opens_whole() {
    let study = version_1();
    assert_eq!(
        study.desk().unwrap().export().unwrap(),
        fixture("version-1.csv")
    );
    let reader = study.serve();
    assert_eq!(reader.ask("welcome", json!({}))["source"]["kind"], "audit");
    let audit = &reader.progress()["audits"][0];
    assert_eq!(
        ["found", "unread", "size", "waiting"].map(|name| &audit[name]),
        [6, 192, 5, 3]
    );
    assert_eq!(reader.read(&json!({"kind": "audit"}), 99).len(), 3);
}

#[test]
fn sql_can_read_the_decisions() {
    let study = version_1();
    let ways = "SELECT group_concat(DISTINCT chosen ORDER BY chosen) FROM decisions";
    let project = Connection::open(study.project()).unwrap();
    let ways: String = project.query_row(ways, [], |row| row.get(0)).unwrap();
    assert_eq!(ways, "audit,import,ranking,search");
}

#[test]
fn damage_is_refused_or_harmless() {
    let (study, whole, export) = (
        Study::new(),
        fixture("version-1.review"),
        fixture("version-1.csv"),
    );
    let mut refused = 0;
    for seed in 0..1_500 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut bytes, at) = (whole.clone(), random.usize(..whole.len()));
        match seed % 5 {
            0 => bytes.truncate(at),
            1 => bytes[at..]
                .iter_mut()
                .take(random.usize(1..600))
                .for_each(|byte| *byte = 0),
            // The headers of the file and of its pages are few bytes, but matter most.
            2 => bytes[at / 4096 * 4096 + random.usize(..120)] ^= 1 << random.u8(..8),
            _ => bytes[at] ^= 1 << random.u8(..8),
        }
        fs::write(study.project(), &bytes).unwrap();
        match Project::open(&study.project()).and_then(|mut project| project.export()) {
            Ok(exported) => assert_eq!(exported, export, "seed {seed}"),
            Err(_) => refused += 1,
        }
        assert_eq!(fs::read(study.project()).unwrap(), bytes, "seed {seed}");
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn a_file_that_is_no_project_is_left_untouched() {
    let elsewhere = Study::new();
    let database = Connection::open(elsewhere.project()).unwrap();
    database
        .execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE history (x)")
        .unwrap();
    drop(database);

    for bytes in [
        vec![],
        b"id,relevant\nd0,yes\n".to_vec(),
        fs::read(elsewhere.project()).unwrap(),
    ] {
        let study = Study::new();
        fs::write(study.project(), &bytes).unwrap();
        assert!(matches!(study.desk(), Err(Error::NotAProject(_))));
        assert_eq!(fs::read(study.project()).unwrap(), bytes);
        assert_eq!(fs::read_dir(study.folder()).unwrap().count(), 1);
    }
}

#[test]
fn a_newer_project_is_refused() {
    let study = version_1();
    Connection::open(study.project())
        .unwrap()
        .pragma_update(None, "user_version", 2)
        .unwrap();
    assert!(matches!(study.desk(), Err(Error::Version(2))));
}

#[test]
fn other_documents_are_refused_with_the_difference() {
    let study = version_1();
    let open = |change: fn(&mut Vec<Document>)| {
        let mut material = material();
        change(&mut material.documents);
        Desk::open(&study.project(), material, 0)
            .err()
            .map(|error| error.to_string())
    };
    assert_eq!(open(|documents| documents.reverse()), None);
    assert_eq!(
        open(|documents| documents.truncate(150)).unwrap(),
        "the project was begun on 200 documents (invented for the tests), but this input has 150"
    );
    assert!(
        open(|documents| documents[3].id.push('a'))
            .unwrap()
            .contains("other ids")
    );
    assert!(
        open(|documents| documents[3].text.push('a'))
            .unwrap()
            .contains("other text")
    );
    assert!(
        open(|documents| documents[3].id = "d4".into())
            .unwrap()
            .contains("two documents")
    );
    assert_eq!(
        fs::read(study.project()).unwrap(),
        fixture("version-1.review")
    );
}
