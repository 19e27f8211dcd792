//! Reads trials a decade at a time, so that the whole text is never in memory.

use std::collections::BTreeMap;
use std::path::Path;

use super::batches::{Batches, Order};
use super::reader::TrialReader;
use crate::{BadFile, Error, Trial, decade_of};

/// All the wanted trials of one decade.
#[derive(Debug)]
pub struct Decade {
    /// They are in the order of a [`Corpus`](crate::Corpus), and there is at least one.
    pub trials: Vec<Trial>,
    /// Roughly what share of the whole input they are, for a progress bar.
    pub share: f64,
}

/// Decades as they are read, earliest first, from [`TrialReader::decades`]. It ends after an error.
pub struct Decades {
    batches: Batches,
    /// By their first years: the decades that have been begun.
    begun: BTreeMap<i16, Vec<Trial>>,
    share_given: f64,
}

impl TrialReader {
    /// The trials that [`read`](Self::read) gives, a decade at a time.
    pub fn decades(&self, inputs: &[impl AsRef<Path>]) -> Result<Decades, Error> {
        Ok(Decades {
            batches: self.open(inputs, Order::SurveyedDate)?,
            begun: BTreeMap::new(),
            share_given: 0.0,
        })
    }
}

impl Decades {
    /// Hands over the bad files that were passed over, once the last decade has been read.
    pub fn take_skipped(&mut self) -> Vec<BadFile> {
        self.batches.take_skipped()
    }

    fn is_first_whole(&self) -> bool {
        let to_come = self.batches.earliest_to_come().map(decade_of);
        let first = self.begun.keys().next();
        first.is_some_and(|&first| to_come.is_none_or(|to_come| first < to_come))
    }

    fn read_next(&mut self) -> Result<Option<Decade>, BadFile> {
        while !self.is_first_whole()
            && let Some(batch) = self.batches.next()?
        {
            for parsed in batch {
                let decade = self.begun.entry(decade_of(parsed.trial.date)).or_default();
                decade.push(parsed.trial);
            }
        }
        let Some((_, trials)) = self.begun.pop_first() else {
            return Ok(None);
        };
        let share_read = self.batches.papers_read() as f64 / self.batches.papers() as f64;
        let trials_left: usize = self.begun.values().map(Vec::len).sum();
        let part = trials.len() as f64 / (trials.len() + trials_left) as f64;
        let share = (share_read - self.share_given) * part;
        self.share_given += share;
        Ok(Some(Decade { trials, share }))
    }
}

impl Iterator for Decades {
    type Item = Result<Decade, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.read_next();
        if next.is_err() {
            self.begun.clear();
        }
        next.map_err(Error::from).transpose()
    }
}
