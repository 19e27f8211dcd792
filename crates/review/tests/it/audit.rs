//! The audit, from the plan to the bound, and what later changes do to it.

use serde_json::{Value, json};

use crate::study::{Reader, Study, highlighted, material};

/// Ten found, 190 unread, and an audit of `size` drawn.
fn drawn(study: &Study, size: usize) -> Reader {
    let reader = study.serve();
    reader.read(&json!({"kind": "search", "query": "drunk"}), 10);
    reader.ask("audit", json!({"size": size, "number": 1}));
    reader
}

fn first_audit(reader: &Reader) -> Value {
    reader.audits()[0].take()
}

#[test]
fn an_audit_survives_a_restart_and_proves_what_it_promised() {
    let study = Study::new();
    let reader = study.serve();
    reader.read(&json!({"kind": "search", "query": "drunk"}), 10);
    let plan = reader.ask("plan", json!({"size": 2}));
    reader.ask("audit", json!({"size": 2, "number": 1}));
    let source = json!({"kind": "draw"});
    let mut shown = reader.read(&source, 1);
    let second = reader.ask("first", source.clone());
    drop(reader);

    let reader = study.serve();
    assert_eq!(reader.ask("welcome", json!({}))["source"], source);
    shown.extend(reader.read(&source, 99));
    assert_eq!(shown[1..], [second]);
    for shown in &shown {
        assert!(highlighted(shown, "for").is_empty() && highlighted(shown, "against").is_empty());
        assert_eq!(
            reader.exported()[shown["id"].as_str().unwrap()]["chosen"],
            "audit"
        );
    }
    let audit = first_audit(&reader);
    let promised = &plan["outcomes"][audit["relevant"].as_u64().unwrap() as usize];
    assert_eq!(
        [&audit["missed"], &audit["recall"]],
        [&promised["missed"], &promised["recall"]]
    );
}

#[test]
fn whatever_is_not_ruled_out_counts_as_missed() {
    let study = Study::new();
    let reader = drawn(&study, 190);
    let figures = || {
        let audit = first_audit(&reader);
        ["found", "missed", "recall"].map(|name| audit[name].as_f64().unwrap())
    };
    assert_eq!(figures(), [10.0, 190.0, 5.0]);
    reader.read(&json!({"kind": "draw"}), 190);
    assert_eq!(
        figures(),
        [10.0, 10.0, 50.0],
        "the audit's own finds don't raise `found`"
    );
    reader.mark("d1", "skipped");
    assert_eq!(figures(), [10.0, 11.0, 47.6]);
    reader.mark("d0", "irrelevant");
    assert_eq!(figures(), [9.0, 11.0, 45.0], "a find that was a mistake");
    reader.mark("d20", "skipped");
    assert_eq!(figures(), [8.0, 12.0, 40.0], "a find that is unread again");
}

#[test]
fn a_document_skipped_earlier_can_be_drawn() {
    let study = Study::new();
    study.serve().mark("d1", "skipped");
    let reader = drawn(&study, 190);
    assert_eq!(first_audit(&reader)["waiting"], 190);
    reader.mark("d1", "skipped");
    let audit = first_audit(&reader);
    assert_eq!([&audit["waiting"], &audit["skipped"]], [189, 1]);
}

#[test]
fn drawing_again_has_its_price() {
    let (study, other) = (Study::new(), Study::new());
    let (reader, fresh) = (drawn(&study, 5), other.serve());
    let draw = |size, number| fresh.try_ask("audit", json!({"size": size, "number": number}));
    assert_eq!(draw(5, 1).unwrap_err().1, "Find a relevant document first.");
    fresh.read(&json!({"kind": "search", "query": "drunk"}), 10);
    assert_eq!(
        draw(191, 1).unwrap_err().1,
        "An audit takes 1 to 190 reads."
    );
    assert_eq!(draw(5, 2).unwrap_err().0, 409);

    // SciPy's bounds for none among 50 of 190, at risks of 2.5% and 0.83%.
    let missed =
        |reader: &Reader| reader.ask("plan", json!({"size": 50}))["outcomes"][0]["missed"].take();
    assert_eq!([missed(&fresh), missed(&reader)], [11, 14]);
}

#[test]
fn an_audit_keeps_its_population_on_other_documents() {
    let period = |range: std::ops::Range<usize>| {
        let mut material = material();
        material.description = format!("{range:?}");
        material.documents = material.documents[range].to_vec();
        material
    };
    let study = Study::new();
    // These finds lie outside the audit's population, and must not flatter its bound.
    let search = json!({"kind": "search", "query": "drunk"});
    study.serve().read(&search, 10);
    let reader = study.serve_on(period(0..100));
    reader.ask("audit", json!({"size": 95, "number": 1}));
    let figures = |reader: &Reader| {
        let audit = first_audit(reader);
        ["documents", "found", "unread", "waiting", "missed"].map(|name| audit[name].clone())
    };
    assert_eq!(figures(&reader), [100, 5, 95, 95, 95]);
    assert_eq!(first_audit(&reader)["is_open"], true);

    // Half of the sample is among these, with as many documents that it could not have drawn.
    let reader = study.serve_on(period(50..200));
    assert_eq!(figures(&reader), [100, 5, 95, 95, 95]);
    reader.mark("d110", "relevant");
    reader.take_back("withdraw", "d120");
    assert_eq!(reader.read(&json!({"kind": "draw"}), 999).len(), 48);
    assert_eq!(figures(&reader), [100, 5, 95, 47, 50]);
    let audit = first_audit(&reader);
    assert_eq!(audit["population"], "0..100");
    assert_eq!(audit["elsewhere"], 47);
    assert_eq!(audit["is_open"], false);

    let reader = study.serve();
    reader.read(&json!({"kind": "draw"}), 999);
    assert_eq!(figures(&reader), [100, 5, 95, 0, 5]);
    assert_eq!(reader.ask("plan", json!({"size": 1}))["number"], 2);
}
