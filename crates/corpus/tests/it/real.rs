//! Checks against real data, which is not in the repository.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use oldbailey_corpus::{DateRange, Dates, Document, DocumentReader, Error, Trial, TrialReader};

use crate::support::{labelled, trials};

fn folder(variable: &str) -> PathBuf {
    std::env::var_os(variable)
        .unwrap_or_else(|| panic!("set ${variable} to run this test"))
        .into()
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS and $OLDBAILEY_TEST_SHARED"]
fn trials_per_decade_and_offence_equal_the_counts_made_with_lxml() {
    let mut counts: BTreeMap<(String, String), usize> = BTreeMap::new();
    for trial in trials(&[folder("OLDBAILEY_TEST_PAPERS")]) {
        for name in trial
            .offences
            .iter()
            .map(|offence| offence.as_str())
            .chain(trial.categories())
            .chain(["all"])
        {
            *counts
                .entry((format!("{}s", trial.date.year() / 10 * 10), name.to_owned()))
                .or_default() += 1;
        }
    }
    let decades: BTreeSet<&String> = counts.keys().map(|(decade, _)| decade).collect();
    assert!(decades.len() >= 10, "only {decades:?} were found");
    let table =
        csv::Reader::from_path(folder("OLDBAILEY_TEST_SHARED").join("expected/offence-counts.csv"));
    let rows = table
        .unwrap()
        .into_deserialize::<(String, String, usize)>()
        .map(Result::unwrap);
    let expected = rows
        .filter(|row| decades.contains(&row.0))
        .map(|(decade, name, n)| ((decade, name), n));
    assert_eq!(counts, expected.collect());
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS and $OLDBAILEY_TEST_SHARED"]
fn charges_per_decade_gender_and_verdict_equal_the_counts_made_with_lxml() {
    let reader = DocumentReader {
        keep_fields: true,
        ..DocumentReader::default()
    };
    let mut counts: BTreeMap<[String; 3], usize> = BTreeMap::new();
    let mut dates = Vec::new();
    let count = |batch: Vec<Document>| {
        for document in batch {
            let date = document.date.unwrap();
            let case = document.case.unwrap();
            for charge in case.charges.iter().filter(|charge| charge.is_whole()) {
                let decade = format!("{}s", date.decade().unwrap());
                let gender = case.defendants[charge.defendant.unwrap()]
                    .gender
                    .to_string();
                let verdict = charge.verdict.as_ref().unwrap().category().to_owned();
                *counts.entry([decade, gender, verdict]).or_default() += 1;
            }
            dates.push(date.days().unwrap().first);
        }
        Ok::<(), Error>(())
    };
    let inputs = reader.open(&[folder("OLDBAILEY_TEST_PAPERS")]).unwrap();
    inputs.read_in_batches(count).unwrap();

    let decades: BTreeSet<&String> = counts.keys().map(|[decade, ..]| decade).collect();
    assert!(decades.len() >= 10, "only {decades:?} were found");
    let table = folder("OLDBAILEY_TEST_SHARED").join("expected/charge-counts.csv");
    let mut expected = BTreeMap::new();
    for row in csv::Reader::from_path(table).unwrap().into_deserialize() {
        let (key, charges): ([String; 3], usize) = row.unwrap();
        if decades.contains(&key[0]) {
            expected.insert(key, charges);
        }
    }
    assert_eq!(counts, expected);
    assert!(dates.is_sorted());
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS"]
fn hiding_stored_spans_gives_the_text_that_reading_gives() {
    let papers = [folder("OLDBAILEY_TEST_PAPERS")];
    let mut reader = TrialReader::default();
    reader.dates.decades = vec![1680, 1780];
    let whole = reader.read(&papers).unwrap().trials;
    assert!(whole.len() > 1000);
    reader.skip_details = true;
    for hide in ["charge", "names", "charge,names"] {
        reader.hide = hide.parse().unwrap();
        let hidden = reader.read(&papers).unwrap().trials;
        assert_eq!(whole.len(), hidden.len());
        for (whole, hidden) in whole.iter().zip(hidden) {
            assert_eq!(reader.hide.apply(&whole.text, &whole.spans), hidden.text);
            assert_eq!(reader.hide.gaps(&whole.text, &whole.spans), hidden.gaps);
        }
    }
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS"]
fn turkels_period_has_13130_trials() {
    let range = |text: &str| text.parse::<DateRange>().unwrap();
    let dates = Dates {
        from: Some(range("1834-11-24").first),
        to: Some(range("1839").last),
        decades: Vec::new(),
    };
    let reader = TrialReader {
        dates,
        ..TrialReader::default()
    };
    assert_eq!(
        reader
            .read(&[folder("OLDBAILEY_TEST_PAPERS")])
            .unwrap()
            .trials
            .len(),
        13_130
    );
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS and $OLDBAILEY_TEST_SHARED"]
fn release_9_gives_the_trials_of_release_7() {
    let new = trials(&[folder("OLDBAILEY_TEST_SHARED").join("data/api-v9")]);
    let reader = TrialReader {
        dates: Dates {
            decades: vec![1700],
            ..Dates::default()
        },
        ..TrialReader::default()
    };
    let old = reader
        .read(&[folder("OLDBAILEY_TEST_PAPERS")])
        .unwrap()
        .trials;
    assert_eq!(new.len(), 5);
    for trial in &new {
        let old = old.iter().find(|old| old.id == trial.id).unwrap();
        let file = old.file.clone();
        assert_eq!(
            Trial {
                file,
                ..trial.clone()
            },
            *old
        );
    }
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_SHARED"]
fn no_text_message_is_lost_at_a_quotation_mark() {
    let mut reader = labelled();
    reader.table.columns = vec!["label".into(), "text".into()];
    let messages = reader
        .read(&[folder("OLDBAILEY_TEST_SHARED").join("data/sms-spam.tsv")])
        .unwrap()
        .documents;
    assert_eq!(messages.len(), 5574);
    assert_eq!(
        messages
            .iter()
            .filter(|message| message.labels == ["spam"])
            .count(),
        747
    );
    assert_eq!(
        messages
            .iter()
            .filter(|message| message.text.starts_with('"'))
            .count(),
        54
    );
}
