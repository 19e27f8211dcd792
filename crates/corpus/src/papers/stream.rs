//! Reads trials all at once, or one by one.

use std::path::Path;

use super::batches::{Batches, Order};
use super::corpus::Corpus;
use super::reader::TrialReader;
use super::source;
use crate::walk::Accounts;
use crate::xml::Parsed;
use crate::{BadFile, Error, Trial};

impl TrialReader {
    /// All the wanted trials in `inputs`; there may be none.
    pub fn read(&self, inputs: &[impl AsRef<Path>]) -> Result<Corpus, Error> {
        let mut batches = self.open(inputs, Order::DateAtOnce)?;
        let only_batch = batches.next()?.unwrap_or_default();
        let trials: Vec<Trial> = only_batch.into_iter().map(|it| it.trial).collect();
        tracing::info!(papers = batches.papers(), trials = trials.len(), "read");
        Ok(Corpus {
            trials,
            papers: batches.papers(),
            skipped: batches.take_skipped(),
        })
    }

    /// The same trials a few papers at a time, in the order of `inputs` and by path within each.
    pub fn stream(&self, inputs: &[impl AsRef<Path>]) -> Result<TrialStream, Error> {
        Ok(TrialStream {
            batches: self.open(inputs, Order::Input)?,
            ready: Default::default(),
        })
    }

    pub(super) fn open(&self, inputs: &[impl AsRef<Path>], order: Order) -> Result<Batches, Error> {
        let mut sources = Vec::new();
        let mut unlisted = Vec::new();
        for input in inputs {
            sources.extend(source::find(
                input.as_ref(),
                Accounts::PassedOver,
                &mut unlisted,
            )?);
        }
        Ok(Batches::new(self.clone(), sources, unlisted, order)?)
    }
}

/// Trials as they are read, from [`TrialReader::stream`]. It ends after an error.
pub struct TrialStream {
    batches: Batches,
    ready: std::vec::IntoIter<Parsed>,
}

impl TrialStream {
    /// Hands over the bad files that have been passed over so far.
    pub fn take_skipped(&mut self) -> Vec<BadFile> {
        self.batches.take_skipped()
    }
}

impl Iterator for TrialStream {
    type Item = Result<Trial, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(parsed) = self.ready.next() {
                return Some(Ok(parsed.trial));
            }
            match self.batches.next().transpose()? {
                Ok(batch) => self.ready = batch.into_iter(),
                Err(bad) => return Some(Err(bad.into())),
            }
        }
    }
}
