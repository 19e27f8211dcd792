//! A project that is opened on other documents than it was begun on.

use std::fs;
use std::ops::Range;

use oldbailey_corpus::{DocumentDate, Origin};
use oldbailey_review::{Document, Opened};
use serde_json::json;

use crate::study::{Material, Reader, Study, label, material};

fn part(mut material: Material, range: Range<usize>) -> Material {
    material.documents = material.documents[range].to_vec();
    material
}

fn with_origin(origin: Origin) -> Material {
    let mut material = material();
    for document in &mut material.documents {
        document.origin = origin;
    }
    material
}

fn renumber(mut material: Material) -> Material {
    for (index, document) in material.documents.iter_mut().enumerate() {
        document.id = (index + 1).to_string();
    }
    material
}

/// As a table with no ids gives them.
pub(crate) fn numbered() -> Material {
    renumber(with_origin(Origin::Numbered))
}

pub(crate) fn sorted(mut material: Material) -> Material {
    material.documents.sort_by(|a, b| a.text.cmp(&b.text));
    renumber(material)
}

/// The links of the open documents that have a verdict. A link never changes with the row.
fn decided(reader: &Reader, material: &Material) -> Vec<String> {
    let mut links = Vec::new();
    for document in &material.documents {
        if !reader.show(&document.id)["verdict"].is_null() {
            let link = document.link.as_deref().unwrap();
            links.push(link.replace("https://example.org/", ""));
        }
    }
    links.sort();
    links
}

#[track_caller]
fn assert_refused(study: &Study, material: Material, cause: &str) {
    let before = fs::read(study.project()).unwrap();
    let error = study.open(material).err().unwrap().to_string();
    assert!(error.contains(cause), "{error}");
    assert_eq!(fs::read(study.project()).unwrap(), before);
}

#[test]
fn trials_are_known_by_their_ids_whatever_the_period_or_text() {
    let trials = || with_origin(Origin::Trial);
    let study = Study::new();
    study
        .serve_on(part(trials(), 0..100))
        .mark("d0", "relevant");

    let reader = study.serve_on(part(trials(), 100..200));
    assert!(reader.ask("welcome", json!({}))["source"].is_null());
    reader.mark("d100", "relevant");
    let progress = reader.progress();
    assert_eq!(
        ["documents", "found", "elsewhere"].map(|name| &progress[name]),
        [100, 1, 1]
    );
    let before = reader.exported();
    assert_eq!(before.len(), 2);
    let history = reader.ask("history", json!({"offset": 0}));
    assert_eq!(history["items"][1]["elsewhere"], true);

    let mut hidden = trials();
    for document in &mut hidden.documents {
        document.text.drain(..8);
    }
    let desk = study.open(hidden).unwrap();
    assert_eq!(desk.opened(), Opened::default());
    let reader = Reader::at(desk, 0);
    assert_eq!(reader.progress()["found"], 2);
    assert_eq!(reader.exported(), before);

    let invented = Material {
        invented: true,
        ..trials()
    };
    assert_refused(&study, invented, "the invented sample");
}

#[test]
fn a_users_project_opens_on_any_part_of_her_documents() {
    let letters = |range| Material {
        inputs: vec!["letters.csv".into()],
        ..part(material(), range)
    };
    let study = Study::new();
    study.serve_on(letters(0..100)).mark("d0", "relevant");
    // A few of the same under another file name, and then another period of the same file.
    let few = part(material(), 50..53);
    assert_eq!(study.open(few).unwrap().opened().elsewhere, 1);
    let reader = study.serve_on(letters(100..200));
    reader.mark("d100", "relevant");

    let elsewhere = &reader.ask("history", json!({"offset": 0}))["items"][1];
    reader.ask(
        "withdraw",
        json!({"id": "d0", "decision": elsewhere["decision"]}),
    );
    assert_eq!(decided(&study.serve(), &material()), ["d100"]);
}

#[test]
fn unrelated_documents_are_refused() {
    let receipts = |mut material: Material| {
        for document in &mut material.documents {
            document.text = format!("A receipt for {}", document.id);
        }
        material
    };
    let study = Study::new();
    study.desk().unwrap();
    assert_refused(
        &study,
        receipts(material()),
        "the project was begun on 200 documents (invented for the tests), but this input's 200 \
         have nothing in common with them",
    );
    study.serve().mark("d3", "relevant");
    assert_refused(
        &study,
        receipts(material()),
        "other text under the same ids, such as \"d3\"",
    );
    assert_refused(&study, renumber(receipts(material())), "nothing in common");
    assert_refused(
        &study,
        renumber(with_origin(Origin::Trial)),
        "nothing in common",
    );

    let mut twice = material();
    twice.documents[3].id = "d4".into();
    assert_refused(&study, twice, "two documents");

    // Another table that has been saved under the same name.
    let table = || Material {
        inputs: vec!["data.csv".into()],
        ..numbered()
    };
    let study = Study::new();
    study.serve_on(table()).mark("3", "relevant");
    assert_refused(&study, receipts(table()), "nothing in common");
}

#[test]
fn a_changed_text_is_named_until_it_is_decided_again() {
    let version = |accent: &str, space: &str| {
        let mut material = material();
        material.documents[0].text = format!("At the caf{accent}{space}door");
        material
    };
    let study = Study::new();
    let desk = study.open(version("é", " ")).unwrap();
    desk.import(&[label("d0", true), label("d1", false)])
        .unwrap();

    let edited = || {
        let mut material = version("e\u{301}", " \n ");
        material.documents[1].text.push_str(" He was drunk.");
        material.documents[2]
            .text
            .push_str(" Nobody has read this.");
        material
    };
    for _ in 0..2 {
        assert_eq!(study.open(edited()).unwrap().opened().changed, ["d1"]);
    }
    let reader = study.serve_on(edited());
    let shown = reader.show("d1");
    assert!(shown["changed"] == true && shown["verdict"] == "irrelevant");
    reader.mark("d1", "irrelevant");
    assert_eq!(study.open(edited()).unwrap().opened(), Opened::default());
}

#[test]
fn decisions_notes_and_audits_follow_their_rows_through_a_sort() {
    // In the second table the numbers are a column, which was filled down again after sorting.
    for table in [numbered(), renumber(material())] {
        let study = Study::new();
        let reader = study.serve_on(table.clone());
        reader.mark("1", "relevant");
        reader.mark("2", "irrelevant");
        reader.write_note("1", "gin");
        reader.ask("audit", json!({"size": 3, "number": 1}));
        let drawn = reader.ask("first", json!({"kind": "draw"}))["link"].take();

        let after = sorted(table.clone());
        let desk = study.open(after.clone()).unwrap();
        assert_eq!(desk.opened().moved, 2);
        let other = Reader::at(desk, 0);
        assert_eq!(decided(&other, &after), ["d0", "d1"]);
        assert_eq!(other.ask("first", json!({"kind": "draw"}))["link"], drawn);
        for (id, row) in other.exported() {
            let shown = other.show(&id);
            assert!(shown["link"] == row["link"] && shown["note"] == row["note"]);
        }

        // Row 1 is another document for each of the two servers.
        other.mark("1", "relevant");
        assert_eq!(decided(&other, &after), ["d0", "d1", "d11"]);
        assert_eq!(decided(&reader, &table), ["d0", "d1", "d11"]);
    }
}

#[test]
fn copies_of_a_text_keep_their_own_decisions() {
    let mut table = numbered();
    table.documents[150].text = table.documents[0].text.clone();
    let study = Study::new();
    study.serve_on(table.clone()).mark("151", "relevant");

    table.documents.reverse();
    let mut reversed = renumber(table);
    assert_eq!(
        decided(&study.serve_on(reversed.clone()), &reversed),
        ["d150"]
    );
    let without_it = part(reversed.clone(), 100..200);
    assert!(decided(&study.serve_on(without_it.clone()), &without_it).is_empty());

    reversed.documents[49].date = Some(DocumentDate::read("1847"));
    assert_eq!(
        decided(&study.serve_on(reversed.clone()), &reversed),
        ["d150"]
    );
}

#[test]
fn the_decision_of_a_row_that_is_gone_lands_on_no_other() {
    let study = Study::new();
    let reader = study.serve_on(numbered());
    reader.mark("1", "relevant");
    reader.mark("11", "relevant");

    let shorter = renumber(part(numbered(), 1..200));
    let desk = study.open(shorter.clone()).unwrap();
    assert_eq!(desk.opened().set_aside, ["1"]);
    let reader = Reader::at(desk, 0);
    assert_eq!(decided(&reader, &shorter), ["d10"]);
    reader.mark("1", "irrelevant");
    let exported = reader.exported();
    assert_eq!(Vec::from_iter(exported.keys()), ["1", "10", "formerly 1"]);

    let reader = study.serve_on(numbered());
    let exported = reader.exported();
    assert_eq!(
        ["1", "2", "11"].map(|id| &exported[id]["relevant"]),
        ["yes", "no", "yes"]
    );
}

#[test]
fn a_subset_does_not_move_a_decision_to_the_twin_of_a_row_that_it_leaves_out() {
    let study = Study::new();
    let mut table = numbered();
    table.documents[150] = Document {
        id: table.documents[150].id.clone(),
        ..table.documents[0].clone()
    };
    let (first, twin) = (
        table.documents[0].id.clone(),
        table.documents[150].id.clone(),
    );
    study.serve_on(table.clone()).mark(&first, "relevant");

    let mut subset = oldbailey_review::Material::from(table.clone());
    let without_first = format!("-id:{first}").parse().unwrap();
    subset.documents = subset.documents.select(&without_first).unwrap();
    let opened = oldbailey_review::Desk::open(&study.project(), subset, 0)
        .unwrap()
        .opened();
    assert_eq!((opened.moved, opened.elsewhere), (0, 1));

    let reader = study.serve_on(table);
    assert_eq!(reader.show(&first)["verdict"], "relevant");
    assert!(reader.show(&twin)["verdict"].is_null());
}
