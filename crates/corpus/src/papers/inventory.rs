//! What some trials come to, which can be known without keeping them.

use std::collections::BTreeSet;

use foldhash::HashSet;
use jiff::civil::Date;
use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::{Offence, Trial};

/// The number, dates, files and fingerprint of the trials that have been added.
#[derive(Clone, Default)]
pub struct Inventory {
    /// How many trials there are.
    pub trials: usize,
    /// The days on which their sessions began.
    pub sessions: BTreeSet<Date>,
    /// Whether any of them is made up, as the sample's are.
    pub invented: bool,
    files: HashSet<String>,
    digest: Xxh3,
}

impl Inventory {
    /// The inventory of these trials.
    pub fn of(trials: &[Trial]) -> Self {
        let mut inventory = Self::default();
        inventory.add(trials);
        inventory
    }

    /// Takes in the trials that come next.
    pub fn add(&mut self, trials: &[Trial]) {
        self.trials += trials.len();
        for of_sessions in trials.chunk_by(|a, b| (a.date, &a.file) == (b.date, &b.file)) {
            self.sessions.insert(of_sessions[0].date);
            self.files.insert(of_sessions[0].file.clone());
        }
        self.invented |= trials.iter().any(|trial| trial.invented);
        let digests: Vec<[u128; 2]> = trials.par_iter().map(digests_of).collect();
        for digest in digests.as_flattened() {
            self.digest.update(&digest.to_le_bytes());
        }
    }

    /// How many files the trials came from.
    pub fn files(&self) -> usize {
        self.files.len()
    }

    /// 32 hexadecimal digits that change with any trial's id, date, offences or text as read.
    pub fn fingerprint(&self) -> String {
        format!("{:032x}", self.digest.digest128())
    }
}

fn digests_of(trial: &Trial) -> [u128; 2] {
    let offences: Vec<&str> = trial.offences.iter().map(Offence::as_str).collect();
    let facts = format!("{}\n{}\n{}", trial.id, trial.date, offences.join("\n"));
    [xxh3_128(facts.as_bytes()), xxh3_128(trial.text.as_bytes())]
}
