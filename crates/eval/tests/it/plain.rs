//! Turkel's learners written plainly, on strings, and retrained for every fold and offence.

use std::collections::BTreeSet;

use jiff::civil::date;
use oldbailey_classifier::{Folds, Split};
use oldbailey_corpus::Trial;
use oldbailey_eval::{Experiment, Learner, Protocol, Settings};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

const STOP_WORDS: [&str; 4] = ["the", "and", "he", "2"];
const WORDS: [&str; 14] = [
    "The",
    "and",
    "he",
    "2",
    "40s",
    "watch",
    "WATCH,",
    "coat",
    "horse—gin",
    "night",
    "knife.",
    "shop",
    "ran",
    "purse",
];
const OFFENCES: [&str; 3] = ["kill/murder", "theft/burglary", "theft/other"];
const FOLDS: usize = 4;

fn content_words(text: &str) -> Vec<String> {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty() && !STOP_WORDS.contains(word))
        .map(str::to_owned)
        .collect()
}

fn features(learner: Learner, words: &[String], all: &[Vec<String>]) -> BTreeSet<String> {
    let key_words = |k: usize| {
        let weight = |word: &String| {
            let here = words.iter().filter(|it| *it == word).count() as f64;
            (here + 1.0).ln()
                * (all.len() as f64 / all.iter().filter(|it| it.contains(word)).count() as f64).ln()
        };
        let candidates = words
            .iter()
            .filter(|word| !word.starts_with(|c: char| c.is_ascii_digit()));
        let mut ranked = Vec::from_iter(BTreeSet::from_iter(candidates.cloned()));
        // Weights that are equal on paper can differ in the last bit.
        ranked.sort_by_key(|word| -(weight(word) * 1e9).round() as i64);
        BTreeSet::from_iter(ranked.into_iter().take(k))
    };
    let pairs = words.windows(2);
    match learner {
        Learner::Words => words.iter().cloned().collect(),
        Learner::Bigrams => pairs.map(|pair| pair.join(" ")).collect(),
        Learner::Tfidf(k) => key_words(k),
        Learner::TfidfBigrams(k) => {
            let keys = key_words(k);
            pairs
                .filter(|pair| pair.iter().any(|it| keys.contains(it)))
                .map(|pair| pair.join(" "))
                .collect()
        }
        _ => unreachable!("{learner} is not one of Turkel's text learners"),
    }
}

/// The score of yes less that of no.
fn lead(train: &[(&BTreeSet<String>, bool)], test: &BTreeSet<String>) -> f64 {
    let score = |class: bool| {
        let size = train.iter().filter(|it| it.1 == class).count() as f64;
        let q = |feature: &String| {
            let with: Vec<_> = train.iter().filter(|it| it.0.contains(feature)).collect();
            let (total, own) = (
                with.len() as f64,
                with.iter().filter(|it| it.1 == class).count() as f64,
            );
            (0.5 + total * own / size) / (1.0 + total)
        };
        (size > 0.0).then(|| {
            (size / train.len() as f64).ln() + test.iter().map(|it| q(it).ln()).sum::<f64>()
        })
    };
    score(true)
        .zip(score(false))
        .map_or(f64::MIN, |(yes, no)| yes - no)
}

fn trials() -> impl Strategy<Value = Vec<Trial>> {
    let trial = (
        vec(select(&WORDS[..]), 0..12),
        subsequence(&OFFENCES[..], 1..=2),
    )
        .prop_map(|(words, offences)| Trial {
            date: date(1835, 1, 5),
            text: words.join(" "),
            offences: offences.into_iter().map(Into::into).collect(),
            ..Trial::default()
        });
    vec(trial, 30..50)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1834), failure_persistence: None, cases: 30, ..Default::default() })]

    #[test]
    fn the_matrix_equals_retraining_for_every_fold_and_offence(trials in trials(), seed: u64, k in 1..5_usize) {
        let learners = vec![Learner::Words, Learner::Bigrams, Learner::Tfidf(k), Learner::TfidfBigrams(k)];
        let settings = Settings { seed, ..Settings::default() };
        let experiment = Experiment { learners, settings, protocol: Protocol::Folds(FOLDS), ..Experiment::default() };
        let matrix = experiment.run(&trials).unwrap();

        let folds = Folds::new(trials.len(), FOLDS, seed).unwrap();
        let words: Vec<_> = trials.iter().map(|trial| content_words(&trial.text)).collect();
        for (place, &learner) in experiment.learners.iter().enumerate() {
            let rows: Vec<_> = words.iter().map(|it| features(learner, it, &words)).collect();
            for cell in &matrix.periods[0].cells {
                let truth = |trial: usize| trials[trial].has_offence(&cell.offence);
                let mut leads = Vec::new();
                for Split { train, test } in (0..FOLDS).map(|fold| folds.split(fold)) {
                    let train: Vec<_> = train.into_iter().map(|it| (&rows[it], truth(it))).collect();
                    leads.extend(test.into_iter().map(|it| (lead(&train, &rows[it]), truth(it))));
                }
                // Rounding may put a score that is zero on paper on either side.
                let yes_above = |least: f64, truth: bool| leads.iter().filter(|it| it.0 > least && it.1 == truth).count();
                let tally = cell.outcomes[place].tally;
                assert!((yes_above(1e-6, true)..=yes_above(-1e-6, true)).contains(&tally.hits));
                assert!((yes_above(1e-6, false)..=yes_above(-1e-6, false)).contains(&tally.false_positives));
                assert_eq!((tally.total(), tally.positives()), (trials.len(), yes_above(f64::NEG_INFINITY, true)));
            }
        }
    }
}
