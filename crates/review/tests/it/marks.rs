//! Marks: making them, taking them back, and keeping them.

use std::fs;

use oldbailey_corpus::Encoding;
use oldbailey_review::{Collection, Error, Project};
use oldbailey_themes::{LabelTable, MatchedLabels};
use serde_json::json;

use crate::study::{Material, Reader, Study, material, selection, text_of, words_at};
use crate::trials::serve_trials;

/// The words at the places of a document's marks.
fn marked(reader: &Reader, id: &str) -> Vec<String> {
    let shown = reader.show(id);
    let marks = shown["marks"].as_array().unwrap();
    marks
        .iter()
        .map(|it| words_at(&shown, &it["span"]))
        .collect()
}

/// How many marks the ranking learns from, once it has caught up.
fn taught(reader: &Reader) -> u64 {
    reader.ranked();
    reader.progress()["marks"].as_u64().unwrap()
}

fn with_text(text: &str) -> Material {
    let mut material = material();
    material.documents[1].text = text.to_owned();
    material
}

fn import(study: &Study, material: Material, table: &str) -> Result<(), Error> {
    let path = study.folder().join("labels.csv");
    fs::write(&path, table).unwrap();
    let table = LabelTable::read(&path, Encoding::default()).unwrap();
    let documents = Collection::from(material.documents.clone());
    let matched = MatchedLabels::in_collection(&[table], &documents).unwrap();
    let desk = study.open(material)?;
    desk.import_with_marks(matched.labels(), &matched.judgements())?;
    Ok(())
}

#[test]
fn a_decision_and_its_mark_are_saved_undone_and_redone_together() {
    let study = Study::new();
    let reader = study.serve();
    let decide = |verdict: &str, words: &str| {
        let selection = selection(&reader.show("d0"), words);
        let source = json!({"kind": "ranking"});
        let request =
            json!({"id": "d0", "verdict": verdict, "source": source, "selection": selection});
        reader.try_ask("decide", request)
    };
    assert_eq!(decide("irrelevant", "gin").unwrap_err().0, 400);
    assert!(
        decide("relevant", ", ")
            .unwrap_err()
            .1
            .contains("at least one word")
    );
    assert!(reader.exported().is_empty());

    let name =
        json!({"id": "d0", "decision": decide("relevant", "drunk on gin").unwrap()["decision"]});
    assert_eq!(reader.exported()["d0"]["quote"], "drunk on gin");
    reader.ask("undo", name.clone());
    assert!(reader.exported().is_empty() && marked(&reader, "d0").is_empty());
    reader.ask("redo", name);
    assert_eq!(marked(&study.serve(), "d0"), ["drunk on gin"]);

    reader.take_back("withdraw", "d0");
    reader.mark("d0", "relevant");
    assert_eq!(reader.exported()["d0"]["quote"], "");
}

#[test]
fn marks_are_added_removed_and_put_back_and_the_ranking_follows() {
    let study = Study::new();
    let reader = study.serve();
    let first = reader.quote("d0", "drunk on gin");
    let second = reader.quote("d0", "gin, and staggered");
    assert!(first["decision"].is_u64() && second["decision"].is_null());
    assert!(
        reader.quote("d0", "drunk on gin")["mark"].is_null(),
        "it is there already"
    );
    assert_eq!(taught(&reader), 2);

    let name = json!({"id": "d0", "mark": first["mark"]});
    reader.ask("unmark", name.clone());
    assert_eq!(marked(&reader, "d0"), ["gin, and staggered"]);
    assert_eq!(taught(&reader), 1);
    reader.ask("restore", name.clone());
    assert_eq!(taught(&reader), 2);
    assert_eq!(
        reader.exported()["d0"]["quote"],
        "drunk on gin\ngin, and staggered"
    );

    let other_document = json!({"id": "d1", "mark": first["mark"]});
    assert_eq!(reader.try_ask("unmark", other_document).unwrap_err().0, 409);
    study.serve().take_back("undo", "d0");
    assert_eq!(reader.try_ask("unmark", name).unwrap_err().0, 409);
}

#[test]
fn a_mark_stops_teaching_while_its_document_is_not_relevant() {
    let study = Study::new();
    let reader = study.serve();
    reader.mark("d20", "relevant");
    reader.quote("d0", "drunk");
    reader.mark("d0", "irrelevant");
    assert_eq!(taught(&reader), 0);
    assert_eq!(reader.exported()["d0"]["quote"], "");
    assert_eq!(marked(&reader, "d0"), ["drunk"]);

    reader.take_back("undo", "d0");
    assert_eq!(taught(&reader), 1);
    assert_eq!(reader.exported()["d0"]["quote"], "drunk");
}

#[test]
fn any_words_can_be_marked_and_an_export_carries_them_over() {
    let text = "𝔄𝔅 the café—naïve 😀 Zoë paid £5.\n\n  Then  ſhe ran; 日本語 of it.\n=cmd|x and the café shut.";
    let study = Study::new();
    let reader = study.serve_on(with_text(text));
    let cases = [
        ("Zoë", "Zoë"),
        ("aïve 😀 Z", "naïve 😀 Zoë"),
        ("5.", "£5"),
        (" paid £5.\n\n  Then  ſhe ", "paid £5.\n\n  Then  ſhe"),
        ("𝔄𝔅 the", "𝔄𝔅 the"),
        ("日本語", "日本語"),
        ("=cmd|x", "cmd|x"),
    ];
    for (selected, _) in cases {
        reader.quote("d1", selected);
    }
    let expected = cases.map(|(_, words)| words);
    assert_eq!(marked(&reader, "d1"), expected);
    assert_eq!(taught(&reader), 7);
    assert!(reader.exported()["d1"]["quote"].contains("\npaid £5. Then ſhe\n"));

    let export = reader.send("export.csv", &[], "").1;
    let other = Study::new();
    for study in [&study, &other] {
        import(study, with_text(text), &export).unwrap();
        assert_eq!(marked(&study.serve_on(with_text(text)), "d1"), expected);
    }
}

#[test]
fn a_mark_stays_at_its_own_occurrence_of_the_words() {
    let study = Study::new();
    let material = with_text("He was drunk. She said that I was drunk too.");
    let reader = study.serve_on(material.clone());
    let span = json!({"start": 34, "end": 39});
    let selection = json!({"span": span, "digest": reader.show("d1")["digest"]});
    reader.ask(
        "mark",
        json!({"id": "d1", "selection": selection, "source": {"kind": "ranking"}}),
    );

    import(
        &study,
        material.clone(),
        &reader.send("export.csv", &[], "").1,
    )
    .unwrap();
    let marks = study.serve_on(material).show("d1")["marks"].take();
    assert_eq!(marks.as_array().unwrap().len(), 1);
    assert_eq!(marks[0]["span"], span);
}

#[test]
fn a_whole_long_trial_can_be_marked_and_rescued() {
    let words: Vec<String> = (0..146_000)
        .map(|n| format!("témoin{}", n % 5_000))
        .collect();
    let text = words.join(" ");
    assert!(text.len() > 1 << 20);
    let study = Study::new();
    let reader = study.serve_on(with_text(&text));
    reader.quote("d1", &text);
    assert!(marked(&reader, "d1") == [text.as_str()]);
    assert_eq!(taught(&reader), 1);
    assert!(reader.exported()["d1"]["quote"] == text);

    let mut bytes = fs::read(study.project()).unwrap();
    bytes[..100].fill(0);
    fs::write(study.project(), bytes).unwrap();
    assert!(Project::rescue(&study.project()).unwrap().rows[0].marks()[0].words == text);
}

#[test]
fn a_selection_that_does_not_fit_the_text_is_refused() {
    let study = Study::new();
    let reader = study.serve_on(with_text("𝔄 gin"));
    let digest = reader.show("d1")["digest"].take();
    for (start, end, digest, status) in [
        (1, 6, &digest, 400),
        (0, 7, &digest, 400),
        (5, 3, &digest, 400),
        (4, 4, &digest, 400),
        (3, 6, &reader.show("d2")["digest"], 409),
    ] {
        let selection = json!({"span": {"start": start, "end": end}, "digest": digest});
        let request = json!({"id": "d1", "selection": selection, "source": {"kind": "ranking"}});
        assert_eq!(
            reader.try_ask("mark", request).unwrap_err().0,
            status,
            "{start}..{end}"
        );
    }
    assert!(reader.exported().is_empty());
}

#[test]
fn a_mark_follows_its_words_when_others_are_hidden() {
    let study = Study::new();
    serve_trials(&study, "none").quote("t0", "dog barked");
    let reader = serve_trials(&study, "charge,names");
    assert!(!text_of(&reader.show("t0")).contains("kettle"));
    assert_eq!(marked(&reader, "t0"), ["dog barked"]);
}

#[test]
fn a_mark_that_is_not_in_todays_text_is_kept_listed_and_exported() {
    let study = Study::new();
    study.serve().quote("d1", "at his work");
    let reader = study.serve_on(with_text("Quite another letter"));
    assert_eq!(taught(&reader), 0);
    let listed = reader.ask("history", json!({"offset": 0}))["items"][0]["marks"][0].take();
    assert_eq!(
        [&listed["words"], &listed["span"]],
        [&json!("at his work"), &json!(null)]
    );
    assert_eq!(reader.exported()["d1"]["quote"], "at his work");
    assert_eq!(taught(&study.serve()), 1);
}

#[test]
fn importing_again_neither_repeats_a_mark_nor_brings_one_back() {
    let study = Study::new();
    let reader = study.serve();
    reader.mark("d20", "relevant");
    let table = "id,relevant,quote\nd0,,DRUNK on gin … the tavern\nd20,yes,staggered\nd1,no,work\n";
    for _ in 0..2 {
        import(&study, material(), table).unwrap();
        assert_eq!(marked(&reader, "d0"), ["drunk on gin", "the tavern"]);
        assert_eq!(marked(&reader, "d20"), ["staggered"]);
        assert_eq!(marked(&reader, "d1"), [""; 0]);
    }

    let mark = reader.show("d0")["marks"][0]["number"].take();
    reader.ask("unmark", json!({"id": "d0", "mark": mark}));
    reader.take_back("withdraw", "d20");
    import(&study, material(), &format!("{table}d0,yes,A coat\n")).unwrap();
    assert_eq!(marked(&reader, "d0"), ["the tavern", "A coat"]);
    assert_eq!(marked(&reader, "d20"), [""; 0]);

    let before = reader.exported();
    let conflict = "id,relevant,quote\nd0,yes,staggered\nd1,yes,\n";
    assert!(matches!(
        import(&study, material(), conflict),
        Err(Error::ImportConflict { .. })
    ));
    assert_eq!(reader.exported(), before);
}
