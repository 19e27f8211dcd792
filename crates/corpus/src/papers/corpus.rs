//! All the trials of some inputs.

use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::{BadFile, Offence, Trial};

/// Trials in an order that does not depend on how their files were given.
#[derive(Debug)]
pub struct Corpus {
    /// By date, then file name, then place in the file. A trial given twice is here once, and
    /// one that is dated before the sessions paper that holds it goes by the paper's date.
    pub trials: Vec<Trial>,
    /// The bad files that were passed over, by path.
    pub skipped: Vec<BadFile>,
    /// How many papers were found, including those of other dates and those skipped.
    pub papers: usize,
}

impl Corpus {
    /// Whether any of the trials is made up, as the sample's are.
    pub fn is_invented(&self) -> bool {
        self.trials.iter().any(|trial| trial.invented)
    }

    /// How many files the trials came from.
    pub fn files(&self) -> usize {
        let files: foldhash::HashSet<&str> = self.trials.iter().map(|it| &*it.file).collect();
        files.len()
    }

    /// 32 hexadecimal digits that change with any trial's id, date, offences or text as read.
    pub fn fingerprint(&self) -> String {
        let digests: Vec<[u128; 2]> = self.trials.par_iter().map(digests_of).collect();
        let mut whole = Xxh3::new();
        for digest in digests.as_flattened() {
            whole.update(&digest.to_le_bytes());
        }
        format!("{:032x}", whole.digest128())
    }
}

fn digests_of(trial: &Trial) -> [u128; 2] {
    let offences: Vec<&str> = trial.offences.iter().map(Offence::as_str).collect();
    let facts = format!("{}\n{}\n{}", trial.id, trial.date, offences.join("\n"));
    [xxh3_128(facts.as_bytes()), xxh3_128(trial.text.as_bytes())]
}
