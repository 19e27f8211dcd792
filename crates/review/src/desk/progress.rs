//! How the reading of the open documents is going.

use std::collections::BTreeMap;

use oldbailey_corpus::Document;
use oldbailey_themes::Ranking;
use serde::Serialize;

use super::Desk;
use super::audits::{AuditReport, AuditTally};
use crate::error::Error;
use crate::session::View;
use crate::verdict::Chosen;

#[derive(Default, Serialize)]
pub(crate) struct Progress {
    #[serde(flatten)]
    all: Counts,
    skipped: usize,
    imported: usize,
    /// The decisions and notes about documents that are not open.
    elsewhere: usize,
    /// A character for each document read on the page, in order: `1` if relevant, else `0`.
    curve: String,
    /// By first year. Empty if no document has a date.
    decades: BTreeMap<i16, Counts>,
    undated: Counts,
    words_for: Vec<String>,
    words_against: Vec<String>,
    /// How many marks the ranking has learned from, and the share of a score that passages give.
    marks: usize,
    trust_in_passages: Option<f32>,
    /// Changes with each new ranking, and so tells the page when to ask for new leads.
    ranking: u32,
    /// Whether the ranking has yet to take in the newest labels.
    learning: bool,
    audits: Vec<AuditReport>,
}

#[derive(Default, Serialize)]
struct Counts {
    documents: usize,
    read: usize,
    found: usize,
}

impl Desk {
    pub(crate) fn progress(&self) -> Result<Progress, Error> {
        let mut progress = Progress::default();
        progress.all.documents = self.catalogue.documents.len();
        for document in &self.catalogue.documents {
            progress.period_of(document).documents += 1;
        }

        let learned = self.background.latest();
        progress.ranking = learned.version;
        progress.marks = learned.marks;
        progress.trust_in_passages = learned.ranking.as_ref().map(Ranking::trust_in_passages);
        for word in &learned.words {
            if word.weight > 0.0 {
                progress.words_for.push(word.words.clone());
            } else {
                progress.words_against.push(word.words.clone());
            }
        }

        let audits = self.with_view(|view| {
            progress.learning = learned.version < view.state.labels_changed;
            progress.count_decisions(view);
            AuditTally::all(view)
        })?;
        // The bounds of a large audit take a moment, so the project is not held meanwhile.
        progress.audits = audits.into_iter().map(AuditReport::new).collect();
        Ok(progress)
    }
}

impl Progress {
    fn period_of(&mut self, document: &Document) -> &mut Counts {
        match document.date.as_ref().and_then(|date| date.decade()) {
            Some(decade) => self.decades.entry(decade).or_default(),
            None => &mut self.undated,
        }
    }

    fn count_decisions(&mut self, view: View) {
        for record in view.state.in_reading_order() {
            let Some(position) = view.position(record) else {
                self.elsewhere += 1;
                continue;
            };
            let Some(decision) = record.decision() else {
                continue;
            };
            let Some(relevant) = decision.verdict.relevant() else {
                self.skipped += 1;
                continue;
            };
            self.all.add_read(relevant);
            self.period_of(&view.catalogue.documents[position])
                .add_read(relevant);
            if decision.chosen == Chosen::Import {
                self.imported += 1;
            } else {
                self.curve.push(if relevant { '1' } else { '0' });
            }
        }
    }
}

impl Counts {
    fn add_read(&mut self, relevant: bool) {
        self.read += 1;
        self.found += usize::from(relevant);
    }
}
