//! What a project's samples say, by today's labels.

use std::collections::BTreeSet;

use oldbailey_report::theme::{Draws, EstimateReport, Subject};
use oldbailey_themes::Estimate;

use super::state::{Design, State};

/// A sample that a project has drawn, and its estimate.
#[derive(Clone, Debug)]
pub struct RecordedSample {
    estimate: Estimate,
    subject: Subject,
    draws: Draws,
    drawn: BTreeSet<String>,
    /// Its place among all the project's draws.
    pub(crate) draw: usize,
}

impl RecordedSample {
    /// Its table, figure and paragraph.
    pub fn report(&self) -> EstimateReport<'_> {
        EstimateReport {
            estimate: &self.estimate,
            subject: &self.subject,
            draws: self.draws,
        }
    }

    /// Whether it drew just the documents that have these ids.
    pub fn drew<'a>(&self, ids: impl IntoIterator<Item = &'a String>) -> bool {
        BTreeSet::from_iter(ids).into_iter().eq(&self.drawn)
    }

    /// Oldest first.
    pub(crate) fn all(state: &State) -> Vec<Self> {
        let label = |&record: &usize, at_draw: Option<bool>| {
            let record = &state.records[record];
            // A sample can be drawn with labels from a table that the project has never seen.
            let is_from_elsewhere = record.decisions.is_empty() && record.undone.is_empty();
            record.label().or(at_draw.filter(|_| is_from_elsewhere))
        };
        let id = |&record: &usize| state.records[record].id().to_owned();
        let audits = state.audit_count();
        let mut samples = Vec::new();
        for (place, draw) in state.draws.iter().enumerate() {
            if let Design::Sample(sample) = &draw.design {
                samples.push(Self {
                    estimate: sample.estimate(label),
                    subject: draw.subject.clone(),
                    draws: Draws::Recorded {
                        number: samples.len() + 1,
                        samples: state.draws.len() - audits,
                        audits,
                    },
                    drawn: draw.drawn.iter().map(id).collect(),
                    draw: place,
                });
            }
        }
        samples
    }
}
