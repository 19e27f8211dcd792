//! Drops trials that were given twice, and tells apart different trials that share an id.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Trial;
use crate::xml::Parsed;

/// Remembers only digests, so that a stream of any likely length needs little memory.
#[derive(Default)]
pub(super) struct Repeats {
    shared_ids: Option<HashSet<u64>>,
    /// Digests of an id together with its words.
    seen: HashSet<u64>,
    /// Digests of the ids that have been given out.
    ids: HashSet<u64>,
    /// The last suffix given to each id that is shared.
    suffixes: HashMap<String, u32>,
}

impl Repeats {
    /// If the keys of the ids that are shared are known, no other trial's words need be read.
    pub(super) fn among(shared_ids: HashSet<u64>) -> Self {
        Self {
            shared_ids: Some(shared_ids),
            ..Self::default()
        }
    }

    /// Drops each trial whose id and words have come before, and gives the rest ids of their own.
    pub(super) fn admit(&mut self, trials: &mut Vec<Parsed>) {
        let shared = self.shared_ids.as_ref();
        let may_clash = |trial: &Trial| shared.is_none_or(|it| it.contains(&id_key(&trial.id)));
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

/// The keys that come more than once.
pub(super) fn shared_keys(keys: impl Iterator<Item = u64>) -> HashSet<u64> {
    let mut used = HashSet::default();
    keys.filter(|&key| !used.insert(key)).collect()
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
