//! Drops trials that were given twice, and tells apart different trials that share an id.

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Trial;
use crate::xml::Parsed;

/// Remembers only digests, so that a stream of any likely length needs little memory.
#[derive(Default)]
pub(super) struct Repeats {
    seen: HashSet<u64>,
    ids: HashSet<u64>,
    /// The last suffix given to each id that is shared.
    suffixes: HashMap<String, u32>,
    letters: Vec<u8>,
}

impl Repeats {
    /// The trial with an id of its own, unless the same id and words have come before.
    pub(super) fn admit(&mut self, parsed: Parsed) -> Option<Trial> {
        let mut trial = parsed.trial;
        let seed = xxh3_64(trial.id.as_bytes()) ^ parsed.hidden;
        let words = self.digest_words(&trial.text, seed);
        if !self.seen.insert(words) {
            return None;
        }
        while !self.ids.insert(xxh3_64(trial.id.as_bytes())) {
            let suffix = self.suffixes.entry(trial.record.clone()).or_insert(1);
            *suffix += 1;
            trial.id = format!("{}~{suffix}", trial.record);
        }
        Some(trial)
    }

    /// White space is left out, because the releases lay their markup out differently.
    fn digest_words(&mut self, text: &str, seed: u64) -> u64 {
        self.letters.resize(text.len(), 0);
        let mut length = 0;
        for byte in text.bytes() {
            self.letters[length] = byte;
            length += usize::from(byte > b' ');
        }
        xxh3_64_with_seed(&self.letters[..length], seed)
    }
}

/// What [`Repeats`] would admit, without reading the words of trials whose ids are unique.
pub(super) fn distinct(trials: Vec<Parsed>) -> Vec<Trial> {
    let mut uses: HashMap<&str, u32> = HashMap::default();
    let stem = |parsed: &Parsed| parsed.trial.id.find('~').unwrap_or(parsed.trial.id.len());
    for parsed in &trials {
        *uses.entry(&parsed.trial.id[..stem(parsed)]).or_default() += 1;
    }
    let shared: Vec<bool> = trials
        .iter()
        .map(|p| uses[&p.trial.id[..stem(p)]] > 1)
        .collect();
    let mut repeats = Repeats::default();
    let admit = |(parsed, shared): (Parsed, bool)| match shared {
        true => repeats.admit(parsed),
        false => Some(parsed.trial),
    };
    trials.into_iter().zip(shared).filter_map(admit).collect()
}
