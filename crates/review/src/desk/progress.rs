//! How the reading of the open documents is going.

use std::collections::BTreeMap;

use oldbailey_corpus::Document;
use oldbailey_themes::Ranking;
use serde::Serialize;

use super::Desk;
use crate::error::Error;
use crate::session::{Scope, View};
use crate::verdict::Chosen;

#[derive(Default, Serialize)]
pub(crate) struct Progress {
    #[serde(flatten)]
    all: Counts,
    skipped: usize,
    imported: usize,
    /// The decisions and notes about documents that are not open, or are filtered out.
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
    /// The filters in words, or nothing.
    filters: String,
    /// Whether the project has a decision or a note, and whether it has a find, whatever the filters.
    has_begun: bool,
    has_finds: bool,
    draws: Vec<DrawProgress>,
}

/// How far the reading of an audit or a sample has come.
#[derive(Serialize)]
struct DrawProgress {
    is_audit: bool,
    size: usize,
    waiting: usize,
    /// Those of the waiting that are open.
    readable: usize,
}

#[derive(Default, Serialize)]
struct Counts {
    documents: usize,
    read: usize,
    found: usize,
}

impl Desk {
    pub(crate) fn progress(&self, scope: &Scope) -> Result<Progress, Error> {
        let mut progress = Progress {
            filters: scope.in_words.clone(),
            ..Progress::default()
        };
        progress.all.documents = scope.positions.len();
        for &position in &scope.positions {
            progress
                .period_of(&self.catalogue.documents[position])
                .documents += 1;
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

        self.with_view(|view| {
            progress.learning = learned.version < view.state.labels_changed;
            progress.count_decisions(view, scope);
            progress.count_draws(view);
        })?;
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

    fn count_draws(&mut self, view: View) {
        for draw in &view.state.draws {
            let records = draw.drawn.iter().map(|&it| &view.state.records[it]);
            let waiting = Vec::from_iter(records.filter(|record| draw.awaits(record)));
            self.draws.push(DrawProgress {
                is_audit: draw.is_audit(),
                size: draw.drawn.len(),
                waiting: waiting.len(),
                readable: waiting.iter().filter_map(|it| view.position(it)).count(),
            });
        }
    }

    fn count_decisions(&mut self, view: View, scope: &Scope) {
        for record in view.state.in_reading_order() {
            self.has_begun = true;
            self.has_finds |= record.label() == Some(true);
            let Some(position) = view.position(record).filter(|&it| scope.has(it)) else {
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
