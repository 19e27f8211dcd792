//! Themes, through the public interface.

mod audit;
mod estimate;
mod keywords;
mod passages;
mod ranking;

use oldbailey_corpus::{Trial, TrialReader};

/// The invented sample.
fn sample() -> Vec<Trial> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/sample");
    TrialReader::default().read(&[folder]).unwrap().trials
}

fn texts(trials: &[Trial]) -> Vec<&str> {
    trials.iter().map(|trial| trial.text.as_str()).collect()
}
