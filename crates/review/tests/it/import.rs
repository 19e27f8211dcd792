//! Labels and notes from a table, brought again and again.

use oldbailey_review::{Imported, Label};

use crate::study::{Study, label};

fn noted(id: &str, note: &str) -> Label {
    Label {
        note: note.into(),
        ..label(id, true)
    }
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

#[test]
fn a_note_changed_on_the_page_does_not_come_back() {
    let study = Study::new();
    let reader = study.serve();
    let import = |labels: &[Label]| _ = study.desk().unwrap().import(labels).unwrap();
    let notes = || ["d0", "d1", "d2", "d3"].map(|id| reader.show(id)["note"].take());
    let mut labels = ["d0", "d1", "d2", "d3"].map(|id| noted(id, "gin\n\nand rum"));
    import(&labels);
    assert_eq!(notes(), ["gin\n\nand rum"; 4]);

    let changed = ["beer", "", "gin", "gin\n\nand rum, and ale"];
    for (label, note) in labels.iter().zip(changed) {
        reader.write_note(&label.id, note);
    }
    import(&labels);
    assert_eq!(notes(), changed);

    labels[0].add_note("porter");
    import(&labels);
    assert_eq!(reader.show("d0")["note"], "beer\nporter");
}

#[test]
fn a_withdrawn_label_does_not_come_back() {
    let study = Study::new();
    let reader = study.serve();
    // The table is an export, and so has labels that were first given on the page.
    reader.mark("d0", "relevant");
    reader.mark("d1", "relevant");
    let labels = ["d0", "d1", "d2", "d3"].map(|id| label(id, true));
    study.desk().unwrap().import(&labels).unwrap();

    reader.take_back("withdraw", "d0");
    reader.mark("d1", "irrelevant");
    reader.take_back("undo", "d2");
    reader.mark("d3", "irrelevant");
    reader.take_back("withdraw", "d3");
    let before = reader.exported();
    assert_eq!(Vec::from_iter(before.keys()), ["d1"]);

    assert_eq!(study.desk().unwrap().import(&labels).unwrap().revised, 4);
    assert_eq!(reader.exported(), before);
}

#[test]
fn a_note_is_kept_although_its_words_are_within_another() {
    let study = Study::new();
    let desk = study.desk().unwrap();
    for note in ["not drunk", "drunk", "drunk"] {
        desk.import(&[noted("d0", note)]).unwrap();
    }
    let export = String::from_utf8(desk.export().unwrap()).unwrap();
    assert!(export.contains("\"not drunk\ndrunk\""), "{export}");
}
