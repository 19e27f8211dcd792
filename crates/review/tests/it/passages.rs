//! What the reader is offered: a passage with its charge, a concordance, and ways out of a rut.

use serde_json::{Value, json};

use crate::study::{Study, material, text_of, words_at};
use crate::trials::{THE_DOG, find_burglaries, serve_trials};

#[test]
fn a_search_offers_the_passage_around_its_match() {
    let (study, mut material) = (Study::new(), material());
    let filler = "é—£ 𝔄 words ".repeat(200);
    material.documents[1].text = format!("{filler}Zebra {filler}");
    let reader = study.serve_on(material);
    let first = |query| reader.ask("first", json!({"kind": "search", "query": query}));
    let shown = first("zebra");
    let passage = words_at(&shown, &shown["passage"]);
    assert!(
        passage.contains("Zebra") && passage.len() < 600,
        "{passage}"
    );
    assert!(shown["charge"].is_null());
    assert!(
        first("id:d1")["passage"].is_null(),
        "nothing speaks for one"
    );
}

#[test]
fn a_mark_teaches_the_ranking_to_offer_its_like() {
    let study = Study::new();
    let reader = serve_trials(&study, "none");
    reader.quote("t0", THE_DOG);
    let shown = reader.ask("first", json!({"kind": "ranking"}));
    let passage = words_at(&shown, &shown["passage"]);
    assert!(passage.contains("dog barked"), "{passage}");
    assert!(reader.progress()["trust_in_passages"].as_f64().unwrap() > 0.0);
}

#[test]
fn the_charge_has_nothing_that_is_hidden() {
    let charge = |hidden| serve_trials(&Study::new(), hidden).show("t1")["charge"].take();
    let offences = ["coining offences"];
    assert_eq!(
        charge("none"),
        json!({"defendants": ["ANN REED"], "offences": offences, "outcomes": [], "wording": "taking a kettle, the goods of Job Lamb"})
    );
    assert_eq!(
        charge("names"),
        json!({"defendants": [], "offences": offences, "outcomes": [], "wording": "taking a kettle, the goods of"})
    );
    assert_eq!(
        charge("charge"),
        json!({"defendants": ["ANN REED"], "offences": [], "outcomes": [], "wording": null})
    );
}

#[test]
fn an_audits_document_has_no_offered_passage_but_can_be_marked() {
    let study = Study::new();
    let reader = study.serve();
    reader.quote("d0", "drunk");
    reader.ask("audit", json!({"size": 3, "number": 1}));
    let drawn = reader.ask("first", json!({"kind": "draw"}));
    assert!(drawn["passage"].is_null());

    let id = drawn["id"].as_str().unwrap();
    reader.quote(id, "He was");
    let row = &reader.exported()[id];
    assert_eq!([&row["chosen"], &row["quote"]], ["audit", "He was"]);
}

#[test]
fn a_hit_has_a_line_for_each_of_its_first_matches() {
    let (study, mut material) = (Study::new(), material());
    let filler = "and 𝔄 café ".repeat(30);
    material.documents[1].text = format!("{filler}zebra or zebra {filler}").repeat(5);
    let reader = study.serve_on(material);
    let hit = reader.ask("search", json!({"query": "zebra", "offset": 0}))["items"][0].take();
    let lines = hit["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 3);
    assert_eq!(hit["further_matches"], 4);
    let shown = reader.show("d1");
    for line in lines {
        assert_eq!(words_at(&shown, &line["focus"]), "zebra");
        assert_eq!(
            text_of(line),
            format!("…{}…", words_at(&shown, &line["span"]))
        );
    }

    let selection = json!({"span": lines[1]["span"], "digest": hit["digest"]});
    let source = json!({"kind": "search", "query": "zebra"});
    reader.ask(
        "mark",
        json!({"id": "d1", "selection": selection, "source": source}),
    );
    let row = &reader.exported()["d1"];
    assert_eq!([&row["relevant"], &row["chosen"]], ["yes", "search"]);
    assert_eq!(row["quote"], words_at(&shown, &lines[1]["span"]));
    assert_eq!(reader.show("d1")["marks"][0]["span"], lines[1]["span"]);
}

#[test]
fn leads_name_a_shared_offence_and_words_that_no_find_has() {
    let study = Study::new();
    let reader = serve_trials(&study, "none");
    assert_eq!(
        reader.ask("leads", json!({})),
        json!({"words": [], "offence": null})
    );
    find_burglaries(&reader);
    let leads = reader.ask("leads", json!({}));
    assert_eq!(
        leads["offence"],
        json!({"name": "theft/burglary", "in_words": "burglary", "finds": 9, "of": 9})
    );
    let find = text_of(&reader.show("t0"));
    for lead in leads["words"].as_array().unwrap() {
        assert!(!find.contains(lead["word"].as_str().unwrap()), "{lead}");
        let hits = reader.ask("search", json!({"query": lead["word"], "offset": 0}));
        assert_eq!(hits["total"], lead["documents"]);
    }
    assert_ne!(leads["words"], json!([]));

    let without_charges = serve_trials(&study, "charge");
    without_charges.ranked();
    assert_eq!(
        without_charges.ask("leads", json!({}))["offence"],
        Value::Null
    );
}
