//! The reading loop, alone and with a second tab or server.

use std::thread;

use oldbailey_review::{Desk, Imported, Label};
use serde_json::json;

use crate::study::{DOCUMENTS, Reader, Study, highlighted, is_about_drink, label, material};

#[test]
fn a_search_leads_to_documents_that_lack_its_word() {
    let study = Study::new();
    let reader = study.serve();
    assert!(reader.ask("first", json!({"kind": "ranking"})).is_null());
    let hits = reader.ask("search", json!({"query": "DRUNK", "offset": 0}));
    assert_eq!(hits["total"], 10);
    assert_eq!(highlighted(&hits["items"][0], "match"), ["drunk"]);
    assert_eq!(
        reader
            .read(&json!({"kind": "search", "query": "drunk"}), 99)
            .len(),
        10
    );

    let suggested = reader.read(&json!({"kind": "ranking"}), 10);
    assert!(
        suggested
            .iter()
            .all(|shown| is_about_drink(shown["id"].as_str().unwrap()))
    );
    reader.ask("first", json!({"kind": "ranking"})); // Waits for the learner to catch up.
    assert!(
        highlighted(&reader.show("d10"), "for")
            .concat()
            .contains("gin")
    );

    let (progress, exported) = (reader.progress(), reader.exported());
    assert_eq!(progress["curve"], "1".repeat(20));
    assert_eq!(
        progress["decades"]["1820s"],
        json!({"documents": 100, "read": 10, "found": 10})
    );
    assert_eq!(
        [&exported["d20"]["chosen"], &exported["d30"]["chosen"]],
        ["search", "ranking"]
    );
    assert_eq!(exported["d20"]["link"], "https://example.org/d20");
    assert!(exported["d20"]["time"].parse::<jiff::Timestamp>().is_ok());
}

#[test]
fn a_match_far_down_is_shown_at_the_top() {
    let (study, mut material) = (Study::new(), material());
    let filler = "é—£ words ".repeat(200);
    material.documents[1].text = format!("{filler}Zebra {filler}");
    let reader = Reader::at(Desk::open(&study.project(), material, 0).unwrap(), 0);
    let first = |query| reader.ask("first", json!({"kind": "search", "query": query}));
    let excerpt = first("zebra")["excerpt"].take();
    assert_eq!(
        [&excerpt[0][0], &excerpt[2][0], &excerpt[4][0]],
        ["…", "Zebra", "…"]
    );
    assert!(first("drunk")["excerpt"].is_null());
}

#[test]
fn the_suggestions_offer_every_document_once() {
    let study = Study::new();
    let reader = study.serve();
    reader.mark("d0", "relevant");
    reader.mark("d1", "skipped");
    assert_eq!(
        reader.read(&json!({"kind": "ranking"}), 999).len(),
        DOCUMENTS - 2
    );
    assert_eq!(reader.progress()["read"], DOCUMENTS - 1);
}

#[test]
fn undo_restores_the_decision_before_even_after_a_restart() {
    let study = Study::new();
    let reader = study.serve();
    reader.read(&json!({"kind": "search", "query": "£20 drunk"}), 1);
    reader.mark("d20", "irrelevant");
    assert_eq!(reader.exported()["d20"]["chosen"], "search");
    drop(reader);

    let reader = study.serve();
    assert_eq!(
        reader.ask("welcome", json!({}))["source"]["query"],
        "£20 drunk"
    );
    let undo = || reader.try_ask("undo", json!({}));
    assert_eq!(undo().unwrap()["sheet"]["verdict"], "relevant");
    let undone = undo().unwrap();
    assert!(undone["sheet"]["verdict"].is_null());
    assert_eq!(undone["source"]["kind"], "search");
    assert_eq!(
        undo().unwrap_err(),
        (400, "There is nothing to undo.".into())
    );
    assert!(reader.exported().is_empty());
}

#[test]
fn a_stale_tab_overwrites_nothing() {
    let study = Study::new();
    let (one, other) = (study.serve(), study.serve());
    let source = json!({"kind": "ranking"});
    let decision = one.mark("d0", "relevant")["decision"].take();
    let stale = |verdict| json!({"id": "d0", "verdict": verdict, "source": source});
    assert_eq!(
        other.try_ask("decide", stale("skipped")).unwrap_err().0,
        409
    );
    assert!(other.ask("decide", stale("relevant"))["decision"].is_null());

    other.mark("d0", "irrelevant");
    let undo = json!({"decision": ["d0", decision]});
    assert_eq!(one.try_ask("undo", undo).unwrap_err().0, 409);

    one.ask("note", json!({"id": "d0", "text": "gin", "seen": ""}));
    other.ask("note", json!({"id": "d0", "text": "tavern", "seen": ""}));
    let row = &one.exported()["d0"];
    assert_eq!([&row["relevant"], &row["note"]], ["no", "gin\ntavern"]);
}

#[test]
fn two_servers_writing_at_once_lose_nothing() {
    let study = Study::new();
    thread::scope(|scope| {
        for half in [0..40, 40..80] {
            scope.spawn(|| {
                let reader = study.serve();
                half.for_each(|n| _ = reader.mark(&format!("d{n}"), "relevant"));
            });
        }
    });
    assert_eq!(study.serve().progress()["found"], 80);
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_is_not_acknowledged() {
    let study = Study::new();
    let reader = study.serve();
    let elsewhere = study.folder().join("moved");
    std::fs::rename(study.project(), &elsewhere).unwrap();
    let request = json!({"id": "d0", "verdict": "relevant", "source": {"kind": "ranking"}});
    let (status, message) = reader.try_ask("decide", request.clone()).unwrap_err();
    assert!(
        status == 500 && message.contains("could not be read or written"),
        "{message}"
    );
    assert_eq!(reader.progress()["read"], 0);

    std::fs::rename(elsewhere, study.project()).unwrap();
    reader.ask("decide", request);
    assert_eq!(reader.progress()["read"], 1);
}

#[test]
fn an_import_is_all_or_nothing_and_can_be_repeated() {
    let study = Study::new();
    let desk = study.desk().unwrap();
    let labels = [
        Label {
            note: "gin".into(),
            ..label("d0", true)
        },
        label("d1", false),
    ];
    assert_eq!(
        desk.import(&labels).unwrap(),
        Imported {
            added: 2,
            known: 0,
            revised: 0
        }
    );

    let before = desk.export().unwrap();
    for (bad, cause) in [
        (label("d999", true), "no document has the id \"d999\""),
        (
            label("d0", false),
            "\"d0\" is relevant in the project but not relevant in the import",
        ),
        (label("d2", true), "\"d2\" is imported twice"),
    ] {
        let error = desk
            .import(&[label("d2", false), bad])
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(desk.export().unwrap(), before);
    }

    let reader = study.serve();
    reader.mark("d1", "relevant");
    assert_eq!(
        desk.import(&labels).unwrap(),
        Imported {
            added: 0,
            known: 1,
            revised: 1
        }
    );
    let exported = reader.exported();
    assert_eq!(
        [&exported["d0"]["note"], &exported["d0"]["chosen"]],
        ["gin", "import"]
    );
    assert_eq!(exported["d1"]["relevant"], "yes");
}
