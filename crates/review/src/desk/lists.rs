//! Lists to choose a document from: a search's hits, and earlier decisions.

use oldbailey_corpus::Document;
use oldbailey_corpus::DocumentDate;
use serde::{Deserialize, Serialize};

use super::Desk;
use super::passage::{Run, snippet};
use crate::Error;
use crate::learner::Learned;
use crate::project::{Chosen, Ledger, Verdict};

const PAGE: usize = 25;

#[derive(Deserialize)]
pub(crate) struct Search {
    query: String,
    offset: usize,
}

#[derive(Deserialize)]
pub(crate) struct History {
    /// Without it, every decision and note.
    verdict: Option<Verdict>,
    offset: usize,
}

/// One page of a list.
#[derive(Serialize)]
pub(crate) struct Listing {
    total: usize,
    items: Vec<Item>,
}

#[derive(Serialize)]
struct Item {
    id: String,
    date: Option<DocumentDate>,
    text: Vec<Run>,
    verdict: Option<Verdict>,
    chosen: Option<Chosen>,
    note: String,
}

impl Desk {
    pub(crate) fn search(&self, Search { query, offset }: Search) -> Result<Listing, Error> {
        let hits = self.hits(&query);
        let page = hits.iter().skip(offset).take(PAGE).map(|&position| {
            let document = &self.material.documents[position];
            let marks = self.marks(position, Some(&query), &Learned::default());
            let first = marks.first().map_or(0..0, |(span, _)| span.clone());
            let text = snippet(&document.text, first, &marks);
            self.consult(|ledger| Item::new(document, text, ledger))
        });
        Ok(Listing {
            total: hits.len(),
            items: page.collect::<Result<_, _>>()?,
        })
    }

    /// Newest first.
    pub(crate) fn history(&self, History { verdict, offset }: History) -> Result<Listing, Error> {
        self.consult(|ledger| {
            let mut records = ledger.in_reading_order();
            records.retain(|(id, _)| verdict.is_none() || ledger.verdict(id) == verdict);
            let page = records
                .iter()
                .rev()
                .skip(offset)
                .take(PAGE)
                .map(|(id, record)| {
                    let opening = vec![Run::plain(&record.citation.opening)];
                    Ok(Item::new(self.document(id)?, opening, ledger))
                });
            Ok(Listing {
                total: records.len(),
                items: page.collect::<Result<_, Error>>()?,
            })
        })?
    }
}

impl Item {
    fn new(document: &Document, text: Vec<Run>, ledger: &Ledger) -> Self {
        let id = &document.id;
        Self {
            id: id.clone(),
            date: document.date.clone(),
            text,
            verdict: ledger.verdict(id),
            chosen: ledger.decision(id).map(|decision| decision.chosen),
            note: ledger.note(id).to_owned(),
        }
    }
}
