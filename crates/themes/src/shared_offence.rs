//! Notices when a reader's finds are all one kind of trial.

use std::collections::BTreeMap;

use oldbailey_corpus::Offence;
use oldbailey_index::{Collection, Error};

const FEWEST_FINDS: usize = 8;
const NEARLY_ALL: f64 = 0.8;
/// An offence that has more of the collection than this is no surprise among the finds.
const UNREMARKABLE: f64 = 0.4;
/// So many documents show well enough how common an offence is.
const SAMPLE: usize = 500;

/// An offence, or a category of them, that nearly all the finds have.
///
/// The ranker may then have learned the kind of trial, and be missing the theme where it is mentioned
/// in passing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedOffence {
    /// Its name, such as `kill/murder` or `kill`.
    pub name: String,
    /// How many of the finds have it.
    pub finds: usize,
    /// How many finds there are.
    pub of: usize,
}

impl SharedOffence {
    /// The narrowest such offence among the documents at these positions, if there is one. None is
    /// named while the charge is hidden.
    ///
    /// # Errors
    /// If the collection can no longer be read.
    pub fn among(collection: &Collection, finds: &[usize]) -> Result<Option<Self>, Error> {
        if finds.len() < FEWEST_FINDS || collection.hidden().charge {
            return Ok(None);
        }
        let mut shared = count_offences(collection, finds.iter().copied())?;
        shared.retain(|_, count| *count as f64 >= NEARLY_ALL * finds.len() as f64);
        if shared.is_empty() {
            return Ok(None);
        }
        let sample = (0..collection.len()).step_by(collection.len().div_ceil(SAMPLE));
        let most = UNREMARKABLE * sample.len() as f64;
        let usual = count_offences(collection, sample)?;
        shared.retain(|name, _| usual.get(name).is_none_or(|&count| count as f64 <= most));
        // An offence sorts after its category.
        Ok(shared.pop_last().map(|(name, count)| Self {
            name,
            finds: count,
            of: finds.len(),
        }))
    }
}

/// How many of the documents have each offence and category.
fn count_offences(
    collection: &Collection,
    positions: impl Iterator<Item = usize>,
) -> Result<BTreeMap<String, usize>, Error> {
    let mut counts = BTreeMap::new();
    for position in positions {
        let offences = collection
            .details(position)?
            .case
            .unwrap_or_default()
            .offences;
        let mut names: Vec<&str> = offences.iter().map(Offence::as_str).collect();
        names.extend(offences.iter().map(Offence::category));
        names.sort_unstable();
        names.dedup();
        for name in names {
            *counts.entry(name.to_owned()).or_default() += 1;
        }
    }
    Ok(counts)
}
