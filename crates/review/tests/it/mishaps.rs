//! What other programs do to a project while it is open.

use std::fs;

use oldbailey_review::Project;
use serde_json::json;

use crate::study::{Reader, Study, fixture};

fn try_to_decide(reader: &Reader) -> Result<(), String> {
    let request = json!({"id": "d99", "verdict": "relevant", "source": {"kind": "ranking"}});
    match reader.try_ask("decide", request) {
        Ok(_) => Ok(()),
        Err((_, message)) => Err(message),
    }
}

#[track_caller]
fn assert_refused(reader: &Reader, cause: &str) {
    let message = try_to_decide(reader).unwrap_err();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_copy_written_over_an_open_project_stops_the_saving_and_loses_nothing() {
    let study = Study::new();
    let reader = study.serve();
    reader.mark("d0", "relevant");
    let older = fs::read(study.project()).unwrap();
    reader.mark("d1", "irrelevant");
    let acknowledged = reader.exported();

    // On another computer the older copy goes its own way: first as far, and then further.
    let other = Study::new();
    fs::write(other.project(), &older).unwrap();
    let diverge = |id| {
        other.serve().mark(id, "irrelevant");
        fs::read(other.project()).unwrap()
    };
    for (copy, cause) in [
        (older.clone(), "older or different copy"),
        (diverge("d2"), "older or different copy"),
        (diverge("d3"), "older or different copy"),
        (fixture("version-1.review"), "older or different copy"),
        (older[..5_000].to_vec(), "replaced or damaged"),
        (b"id,relevant\n".to_vec(), "replaced or damaged"),
        (Vec::new(), "replaced or damaged"),
    ] {
        fs::write(study.project(), &copy).unwrap();
        assert_refused(&reader, cause);
        assert_eq!(fs::read(study.project()).unwrap(), copy);
        assert_eq!(reader.exported(), acknowledged);
    }

    fs::write(study.project(), &older).unwrap();
    assert_eq!(
        Project::open(&study.project())
            .unwrap()
            .rows()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn all_that_a_replaced_project_held_is_written_beside_it() {
    let study = Study::from_fixture("version-1.review");
    let reader = study.serve();
    let older = fs::read(study.project()).unwrap();
    reader.mark("d10", "irrelevant");
    reader.mark("d7", "skipped");
    reader.quote("d40", "drunk on gin");
    reader.ask("audit", json!({"size": 3, "number": 2}));

    fs::write(study.project(), older).unwrap();
    for _ in 0..2 {
        assert_refused(&reader, "drink.recovered.review");
    }
    let recovered = Study::new();
    let copy = study.folder().join("drink.recovered.review");
    fs::rename(copy, recovered.project()).unwrap();
    assert_eq!(study.files(), ["drink.review", "drink.schema-1.review"]);
    let again = recovered.serve();
    assert_eq!(again.exported(), reader.exported());
    assert_eq!(again.exported()["d40"]["quote"], "drunk on gin");
    assert_eq!(again.audits(), reader.audits());
}

#[cfg(unix)]
#[test]
fn a_project_whose_folder_is_gone_can_still_be_exported() {
    let study = Study::new();
    let reader = study.serve();
    reader.mark("d0", "relevant");
    fs::remove_dir_all(study.folder()).unwrap();
    assert_refused(&reader, "from Export on the page");
    assert_eq!(reader.exported()["d0"]["relevant"], "yes");
}

#[test]
fn a_newer_copy_written_over_an_open_project_is_carried_on() {
    let (study, other) = (Study::new(), Study::new());
    let reader = study.serve();
    reader.mark("d0", "relevant");
    fs::copy(study.project(), other.project()).unwrap();
    other.serve().mark("d1", "irrelevant");
    fs::write(study.project(), fs::read(other.project()).unwrap()).unwrap();

    try_to_decide(&reader).unwrap();
    assert_eq!(study.serve().progress()["read"], 3);
}

#[cfg(unix)]
#[test]
fn a_project_that_is_moved_replaced_or_deleted_says_so() {
    let study = Study::new();
    let reader = study.serve();
    reader.mark("d0", "relevant");
    let elsewhere = study.folder().join("moved");
    fs::rename(study.project(), &elsewhere).unwrap();
    assert_refused(&reader, "moved or deleted");
    assert_eq!(reader.progress()["read"], 1);

    fs::rename(&elsewhere, study.project()).unwrap();
    try_to_decide(&reader).unwrap();

    fs::copy(study.project(), &elsewhere).unwrap();
    fs::rename(&elsewhere, study.project()).unwrap();
    assert_refused(&reader, "replaced by another file");

    fs::remove_file(study.project()).unwrap();
    assert_refused(&reader, "moved or deleted");
    assert_eq!(reader.exported().len(), 2);
    assert!(!study.project().exists());
}
