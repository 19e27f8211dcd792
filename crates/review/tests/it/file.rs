//! The project file: new, foreign or damaged.

use std::fs;

use oldbailey_review::{Error, Label, Project, Rescue};
use rusqlite::Connection;

use crate::study::{DOCUMENTS, Study, fixture, label};

const PAGE_BYTES: usize = 4096;
const WRITE_VERSION_OFFSET: usize = 18;

#[cfg(unix)]
#[test]
fn a_new_project_is_one_file_with_the_usual_permissions() {
    let study = Study::new();
    study.serve().mark("d0", "relevant");
    assert_eq!(study.files(), ["drink.review"]);

    let ordinary = study.folder().join("ordinary");
    fs::write(&ordinary, "").unwrap();
    let permissions = |path| fs::metadata(path).unwrap().permissions();
    assert_eq!(permissions(study.project()), permissions(ordinary));
}

#[cfg(unix)]
#[test]
fn a_new_project_is_made_where_a_link_leads() {
    let study = Study::new();
    std::os::unix::fs::symlink("target.review", study.project()).unwrap();
    study.serve().mark("d0", "relevant");
    assert!(study.project().is_symlink());
    assert!(Project::is_project(&study.folder().join("target.review")));
}

#[test]
fn a_read_only_project_opens_and_says_why_it_cannot_save() {
    let study = Study::new();
    study.serve().mark("d0", "relevant");
    // Permissions don't bind the superuser, but a newer write version in the header binds everyone.
    let mut bytes = fs::read(study.project()).unwrap();
    bytes[WRITE_VERSION_OFFSET] = 3;
    fs::write(study.project(), bytes).unwrap();
    let refusal = study.desk().unwrap().import(&[label("d1", true)]);
    assert!(matches!(refusal, Err(Error::ReadOnly)), "{refusal:?}");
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
        br#"2027-01-02T08:09:18.037Z{"action":"begin"}"#.to_vec(),
        fs::read(elsewhere.project()).unwrap(),
    ] {
        let study = Study::new();
        fs::write(study.project(), &bytes).unwrap();
        assert!(!Project::is_project(&study.project()));
        assert!(matches!(study.desk(), Err(Error::NotAProject(_))));
        assert_eq!(fs::read(study.project()).unwrap(), bytes);
        assert_eq!(study.files(), ["drink.review"]);
    }
}

#[test]
fn a_project_is_recognised_however_it_is() {
    let study = Study::from_fixture("version-1.review");
    let locker = Connection::open(study.project()).unwrap();
    locker.pragma_update(None, "user_version", 99).unwrap();
    locker.execute_batch("BEGIN EXCLUSIVE").unwrap();
    assert!(Project::is_project(&study.project()));
    drop(locker);

    let whole = fixture("version-1.review");
    let mut headless = whole.clone();
    headless[..PAGE_BYTES].fill(0);
    for bytes in [&whole[..100], &headless] {
        fs::write(study.project(), bytes).unwrap();
        assert!(Project::is_project(&study.project()));
    }
    assert!(!Project::is_project(study.folder()));
    assert!(!Project::is_project(&study.folder().join("absent")));
}

#[test]
fn damage_is_refused_or_harmless() {
    let study = Study::new();
    let fixtures = ["version-1", "version-2"]
        .map(|name| [".review", ".csv"].map(|extension| fixture(&format!("{name}{extension}"))));
    let mut refused = 0;
    for seed in 0..1_500 {
        let [whole, export] = &fixtures[seed as usize % 2];
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut bytes, at) = (whole.clone(), random.usize(..whole.len()));
        match seed % 5 {
            0 => bytes.truncate(at),
            1 => bytes[at..whole.len().min(at + random.usize(1..600))].fill(0),
            // The headers of the file and of its pages are few bytes, but matter most.
            2 => bytes[at / PAGE_BYTES * PAGE_BYTES + random.usize(..120)] ^= 1 << random.u8(..8),
            _ => bytes[at] ^= 1 << random.u8(..8),
        }
        fs::write(study.project(), &bytes).unwrap();
        match Project::open(&study.project()).and_then(|mut project| project.export()) {
            Ok(exported) => assert_eq!(&exported, export, "seed {seed}"),
            Err(_) => refused += 1,
        }
        // No damage may turn a find into its opposite.
        for row in Project::rescue(&study.project()).unwrap().rows {
            let [id, relevant, ..] = row.cells();
            assert!(id != "d0" || relevant != "no", "seed {seed}");
        }
        assert_eq!(fs::read(study.project()).unwrap(), bytes, "seed {seed}");
    }
    assert!(refused > 500, "{refused}");
}

/// Every document is labelled, and the last has a note that runs over several pages.
fn large_project() -> Study {
    let study = Study::new();
    let mut labels: Vec<Label> = (0..DOCUMENTS)
        .map(|n| label(&format!("d{n}"), n % 10 == 0))
        .collect();
    labels[DOCUMENTS - 1].note = "gin and £5 ".repeat(2_000);
    study.desk().unwrap().import(&labels).unwrap();
    study
}

fn rescue(study: &Study) -> Rescue {
    let refusal = Project::open(&study.project()).err();
    assert!(matches!(refusal, Some(Error::Damaged(_))), "{refusal:?}");
    Project::rescue(&study.project()).unwrap()
}

fn losses(rescue: &Rescue) -> Vec<String> {
    rescue.losses.iter().map(ToString::to_string).collect()
}

#[test]
fn every_entry_is_rescued_when_only_the_structure_is_lost() {
    let fixtures = ["version-1.review", "version-2.review"].map(Study::from_fixture);
    for study in fixtures.into_iter().chain([large_project()]) {
        let rows = Project::open(&study.project()).unwrap().rows().unwrap();
        // These hold the header, the schema and the index of the other pages.
        let mut bytes = fs::read(study.project()).unwrap();
        bytes[..2 * PAGE_BYTES].fill(0);
        fs::write(study.project(), bytes).unwrap();

        let rescued = rescue(&study);
        assert_eq!(rescued.rows, rows);
        assert_eq!(rescued.losses.len(), 1, "{:?}", losses(&rescued));
    }
}

#[test]
fn every_whole_entry_is_rescued_from_a_cut_or_zeroed_file() {
    let study = large_project();
    let whole = fs::read(study.project()).unwrap();
    let database = Connection::open(study.project()).unwrap();
    let mut query = database
        .prepare(
            "SELECT time || event, checksum, event ->> 'document', event ->> 'verdict'
             FROM history WHERE event ->> 'action' = 'decide'",
        )
        .unwrap();
    let decisions: Vec<(String, u32, String, String)> = query
        .query_map([], |row| row.try_into())
        .unwrap()
        .map(Result::unwrap)
        .collect();

    let middle = whole.len() / PAGE_BYTES / 2 * PAGE_BYTES;
    let mut zeroed = whole.clone();
    zeroed[middle..middle + 2 * PAGE_BYTES].fill(0);
    for bytes in [&whole[..middle], &whole[..middle + 3_000], &zeroed] {
        let damaged = Study::new();
        fs::write(damaged.project(), bytes).unwrap();
        let rescued = rescue(&damaged);

        let mut lost = 0;
        for (text, checksum, id, verdict) in &decisions {
            let low_bytes = &checksum.to_be_bytes()[2..];
            let is_whole = memchr::memmem::find_iter(bytes, text).any(|start| {
                let after = &bytes[start + text.len()..];
                after.windows(2).take(5).any(|pair| pair == low_bytes)
            });
            let row = rescued.rows.iter().find(|row| row.cells()[0] == id);
            let label = row.map_or("", |row| row.cells()[1]);
            let expected = match (is_whole, verdict.as_str()) {
                (false, _) => "",
                (true, "relevant") => "yes",
                (true, _) => "no",
            };
            assert_eq!(label, expected, "{id} in {} bytes", bytes.len());
            lost += usize::from(!is_whole);
        }
        assert!((10..DOCUMENTS - 10).contains(&lost), "{lost}");
        let last = losses(&rescued).pop().unwrap();
        assert!(last.starts_with("any entries made after 20"), "{last}");
    }
}

#[test]
fn an_altered_entry_is_left_out_and_named() {
    let study = Study::from_fixture("version-1.review");
    let mut rows = Project::open(&study.project()).unwrap().rows().unwrap();
    let alteration = "UPDATE history SET event = replace(event, 'd194', 'd195') WHERE number = 27";
    let database = Connection::open(study.project()).unwrap();
    database.execute(alteration, []).unwrap();

    let rescued = rescue(&study);
    rows.retain(|row| row.cells()[0] != "d194");
    assert_eq!(rescued.rows, rows);
    assert_eq!(
        losses(&rescued),
        [
            "entry 27, made between 2027-01-02 08:09:18 UTC and 2027-01-02 08:09:18 UTC",
            "any entries made after 2027-01-02 08:09:18 UTC"
        ]
    );
}
