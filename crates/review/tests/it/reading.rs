//! The reading loop, alone and with a second tab or server.

use std::thread;

use oldbailey_corpus::DocumentDate;
use serde_json::json;

use crate::study::{DOCUMENTS, Study, highlighted, is_about_drink, material};

#[test]
fn a_search_leads_to_documents_that_lack_its_word() {
    let study = Study::new();
    let reader = study.serve();
    assert!(reader.ask("first", json!({"kind": "ranking"})).is_null());
    let hits = reader.ask("search", json!({"query": "DRUNK", "offset": 0}));
    assert_eq!(hits["total"], 10);
    assert_eq!(
        highlighted(&hits["items"][0]["lines"][0], "match"),
        ["drunk"]
    );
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
    reader.ranked();
    assert!(
        highlighted(&reader.show("d10"), "for")
            .concat()
            .contains("gin")
    );

    let (progress, exported) = (reader.progress(), reader.exported());
    assert_eq!(progress["curve"], "1".repeat(20));
    assert_eq!(
        progress["decades"]["1820"],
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
    assert_eq!(reader.ask("last-decided", json!({})), "d20");
    reader.take_back("undo", "d20");
    assert_eq!(reader.show("d20")["verdict"], "relevant");
    assert_eq!(reader.take_back("undo", "d20")["source"]["kind"], "search");
    assert!(reader.ask("last-decided", json!({})).is_null());
    assert!(reader.exported().is_empty());
}

#[test]
fn an_undo_can_be_redone_until_the_document_is_decided_again() {
    let study = Study::new();
    let reader = study.serve();
    let name = json!({"id": "d0", "decision": reader.mark("d0", "relevant")["decision"]});
    let before = reader.exported();
    reader.ask("undo", name.clone());
    reader.ask("redo", name.clone());
    assert_eq!(reader.exported(), before);

    reader.ask("undo", name.clone());
    reader.mark("d0", "skipped");
    assert_eq!(reader.try_ask("redo", name).unwrap_err().0, 409);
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
    let undo = json!({"id": "d0", "decision": decision});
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

#[test]
fn dates_are_as_precise_as_they_were_given() {
    let dates = [
        ("1847", "1847"),
        ("1846-11", "November 1846"),
        ("1846-11-01", "1 November 1846"),
        ("1850s", "1850s"),
        ("c. 1850", "c. 1850"),
        ("1847-02-30", "1847-02-30"),
    ];
    let (study, mut material) = (Study::new(), material());
    for (document, (given, _)) in material.documents.iter_mut().zip(dates) {
        document.date = Some(DocumentDate::read(given));
    }
    material.documents[6].date = None;
    let reader = study.serve_on(material);
    for (n, (given, in_words)) in dates.into_iter().enumerate() {
        let id = format!("d{n}");
        assert_eq!(reader.show(&id)["date"], in_words);
        reader.mark(&id, "relevant");
        let history = reader.ask("history", json!({"offset": 0}));
        assert_eq!(history["items"][0]["date"], in_words);
        assert_eq!(reader.exported()[&id]["date"], given);
    }
    assert_eq!(
        reader.progress()["undated"],
        json!({"documents": 3, "read": 2, "found": 2})
    );
}

#[test]
fn a_search_takes_the_whole_query_language() {
    let study = Study::new();
    let reader = study.serve();
    let search = |query: &str| reader.try_ask("search", json!({ "query": query, "offset": 0 }));
    for (query, total) in [
        ("\"on gin\"", 10),
        ("drunk OR full", 20),
        ("gin -drunk date:1820s", 5),
        ("id:d7", 1),
    ] {
        assert_eq!(search(query).unwrap()["total"], total, "{query}");
    }
    assert_eq!(
        reader.ask("spread", json!({"query": "drunke~"}))["forms"],
        json!([{"words": "drunk", "matches": 10}])
    );
    assert!(format!("{:?}", search("(gin").unwrap_err()).contains("a bracket is not closed"));
    assert!(format!("{:?}", search("dat:1820").unwrap_err()).contains("the nearest is `date`"));
}
