//! Trials a decade at a time, from the papers or from a collection.

use anyhow::{Context, Result};
use oldbailey_corpus::{BadFile, Dates, Decade, Decades, Inventory, Trial};
use oldbailey_index::Collection;
use oldbailey_report::Provenance;

use super::notes::{announce, nothing_found};
use crate::terminal;

/// At least one decade of trials, earliest first.
pub(crate) struct TrialsByDecade {
    source: Source,
    /// The first decade is read at once, so that most faults show before any work is begun.
    first: Option<Decade>,
    inventory: Inventory,
    skipped: Vec<BadFile>,
}

enum Source {
    Papers(Box<Decades>),
    Collection(Box<dyn Iterator<Item = Result<Decade, oldbailey_index::Error>>>),
}

impl TrialsByDecade {
    pub(super) fn of_papers(decades: Decades, dates: &Dates) -> Result<Self> {
        Self::start(Source::Papers(Box::new(decades)), Vec::new(), dates)
    }

    pub(super) fn of_collection(
        collection: &Collection,
        skipped: Vec<BadFile>,
        dates: &Dates,
    ) -> Result<Self> {
        let decades = Box::new(collection.decades());
        Self::start(Source::Collection(decades), skipped, dates)
    }

    fn start(source: Source, skipped: Vec<BadFile>, dates: &Dates) -> Result<Self> {
        let mut decades = Self {
            source,
            first: None,
            inventory: Inventory::default(),
            skipped,
        };
        let first = decades.read()?;
        decades.first = Some(first.with_context(|| nothing_found("trials", dates))?);
        Ok(decades)
    }

    /// All the trials that are still to come.
    pub(crate) fn all(&mut self) -> Result<Vec<Trial>> {
        let _spinner = terminal::spinner("Reading");
        let mut trials = Vec::new();
        for decade in self {
            trials.extend(decade?.trials);
        }
        Ok(trials)
    }

    /// Describes the trials that have been read.
    pub(crate) fn provenance(&self) -> Provenance {
        Provenance::of_inventory(&self.inventory, &self.skipped)
    }

    fn read(&mut self) -> Result<Option<Decade>> {
        let decade = match &mut self.source {
            Source::Collection(decades) => decades.next().transpose()?,
            Source::Papers(decades) => {
                let decade = decades.next().transpose()?;
                let skipped = decades.take_skipped();
                let is_invented = decade
                    .iter()
                    .flat_map(|it| &it.trials)
                    .any(|it| it.invented);
                announce(&skipped, is_invented && !self.inventory.invented);
                self.skipped.extend(skipped);
                decade
            }
        };
        if let Some(decade) = &decade {
            self.inventory.add(&decade.trials);
        }
        Ok(decade)
    }
}

impl Iterator for TrialsByDecade {
    type Item = Result<Decade>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = self.first.take().map(Ok);
        first.or_else(|| self.read().transpose())
    }
}
