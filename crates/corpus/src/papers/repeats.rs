//! Drops trials that were given twice, and tells apart different trials that share an id.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Trial;
use crate::xml::Parsed;

/// Remembers only digests, so that a stream of any likely length needs little memory.
#[derive(Default)]
pub(super) struct Repeats {
    /// Digests of an id together with its words.
    seen: HashSet<u64>,
    /// Digests of the ids that have been given out.
    ids: HashSet<u64>,
    /// The last suffix given to each id that is shared.
    suffixes: HashMap<String, u32>,
}

impl Repeats {
    /// Drops each trial whose id and words have come before, and gives the rest ids of their own.
    pub(super) fn admit(&mut self, trials: &mut Vec<Parsed>) {
        self.admit_where(trials, |_| true);
    }

    /// Does the same for trials that are the only batch, without reading the words of those whose
    /// ids are unique.
    pub(super) fn admit_only_batch(&mut self, trials: &mut Vec<Parsed>) {
        let mut used = HashSet::default();
        let mut shared = HashSet::default();
        for parsed in trials.iter() {
            let key = id_key(&parsed.trial.id);
            if !used.insert(key) {
                shared.insert(key);
            }
        }
        self.admit_where(trials, |trial| shared.contains(&id_key(&trial.id)));
    }

    fn admit_where(&mut self, trials: &mut Vec<Parsed>, may_clash: impl Fn(&Trial) -> bool + Sync) {
        let digests: Vec<Option<u64>> = trials
            .par_iter()
            .map_init(Vec::new, |buffer, Parsed { trial, .. }| {
                may_clash(trial).then(|| digest(trial, buffer))
            })
            .collect();
        let mut digests = digests.into_iter();
        trials.retain_mut(|parsed| {
            let Some(Some(digest)) = digests.next() else {
                return true;
            };
            let is_new = self.seen.insert(digest);
            if is_new {
                self.give_own_id(&mut parsed.trial);
            }
            is_new
        });
    }

    fn give_own_id(&mut self, trial: &mut Trial) {
        while !self.ids.insert(xxh3_64(trial.id.as_bytes())) {
            let suffix = self.suffixes.entry(trial.record.clone()).or_insert(1);
            *suffix += 1;
            trial.id = format!("{}~{suffix}", trial.record);
        }
    }
}

/// The same number for any two ids that could clash, with or without a suffix.
pub(super) fn id_key(id: &str) -> u64 {
    let stem = id.split_once('~').map_or(id, |(stem, _)| stem);
    xxh3_64(stem.as_bytes())
}

/// White space is left out, because the releases lay their markup out differently.
fn digest(trial: &Trial, letters: &mut Vec<u8>) -> u64 {
    letters.resize(trial.text.len(), 0);
    let mut length = 0;
    for byte in trial.text.bytes() {
        // A space is written and then overwritten, which is faster than a branch.
        letters[length] = byte;
        length += usize::from(byte > b' ');
    }
    xxh3_64_with_seed(&letters[..length], xxh3_64(trial.id.as_bytes()))
}
