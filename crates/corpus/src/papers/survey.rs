//! A quick look through every paper, which tells when a decade has been read whole.

use foldhash::HashSet;
use jiff::civil::Date;
use rayon::prelude::*;

use super::reader::TrialReader;
use super::repeats::{id_key, shared_keys};
use super::source::Source;
use crate::xml::{self, Options};

pub(super) struct Survey {
    /// By paper: a date before which it has no trial.
    pub(super) earliest: Vec<Date>,
    /// The keys of the ids that several trials have.
    pub(super) shared_ids: HashSet<u64>,
}

/// What may be a trial.
struct Entry {
    date: Date,
    id_key: u64,
}

impl Survey {
    /// Looks through `sources`, and takes out those that can have no bearing on the wanted trials.
    pub(super) fn of(sources: &mut Vec<Source>, reader: &TrialReader) -> Self {
        let look = |buffer: &mut Vec<u8>, source: &Source| entries(source, reader, buffer);
        let papers: Vec<_> = sources.par_iter().map_init(Vec::new, look).collect();
        let shared_ids = shared_keys(papers.iter().flatten().flatten().map(|it| it.id_key));

        let matters =
            |it: &Entry| reader.dates.contains(it.date) || shared_ids.contains(&it.id_key);
        let mut earliest = Vec::new();
        for (source, paper) in std::mem::take(sources).into_iter().zip(papers) {
            let date = match paper {
                // No decade then comes before the bad paper has been read, and reported.
                None => Some(Date::MIN),
                Some(entries) if entries.iter().any(matters) => {
                    entries.iter().map(|it| it.date).min()
                }
                Some(_) => None,
            };
            if let Some(date) = date {
                sources.push(source);
                earliest.push(date);
            }
        }
        Self {
            earliest,
            shared_ids,
        }
    }
}

/// A paper is parsed only if it can't be skimmed. A bad one gives `None`.
fn entries(source: &Source, reader: &TrialReader, buffer: &mut Vec<u8>) -> Option<Vec<Entry>> {
    let entry = |date, id: &str| Entry {
        date,
        id_key: id_key(id),
    };
    source.read_into(buffer).ok()?;
    if let Some(divisions) = xml::divisions(buffer, |_| true) {
        return Some(divisions.iter().map(|it| entry(it.date, it.id)).collect());
    }
    let parsed = xml::parse(buffer, reader.encoding, Options::default()).ok()?;
    let trials = parsed.iter().map(|it| &it.trial);
    Some(trials.map(|it| entry(it.date, &it.id)).collect())
}
