//! Lists to choose a document from: a search's hits, and earlier decisions.

use oldbailey_corpus::DocumentDate;
use serde::{Deserialize, Serialize};

use super::Desk;
use super::dates::in_words;
use super::passage::{Run, snippet};
use super::ranking::Learned;
use crate::error::Error;
use crate::project::Record;
use crate::session::View;
use crate::verdict::{Chosen, Verdict};

const ITEMS_PER_PAGE: usize = 25;

#[derive(Deserialize)]
pub(crate) struct SearchRequest {
    query: String,
    offset: usize,
}

#[derive(Deserialize)]
pub(crate) struct HistoryRequest {
    /// Without it, every decision and note.
    verdict: Option<Verdict>,
    offset: usize,
}

/// One page of a list.
#[derive(Serialize)]
pub(crate) struct Listing {
    total: usize,
    /// Those that a search with a `~` has found, with their counts.
    spellings: Vec<String>,
    items: Vec<Item>,
}

#[derive(Default, Serialize)]
struct Item {
    id: String,
    date: Option<String>,
    text: Vec<Run>,
    verdict: Option<Verdict>,
    /// The number of the decision that stands.
    decision: Option<u32>,
    chosen: Option<Chosen>,
    note: String,
    /// Whether the text has changed since the decision or note.
    changed: bool,
    /// Whether the document is not among those open, and so can't be shown.
    elsewhere: bool,
}

impl Desk {
    pub(crate) fn search(&self, request: SearchRequest) -> Result<Listing, Error> {
        let hits = self.hits(&request.query)?;
        let mut items = Vec::new();
        for &position in hits
            .positions
            .iter()
            .skip(request.offset)
            .take(ITEMS_PER_PAGE)
        {
            let document = self.catalogue.collection.document(position)?;
            let query = Some(request.query.as_str());
            let matches = self.highlights(position, &document.text, query, &Learned::default())?;
            let first = matches.first().map_or(0..0, |first| first.span.clone());
            let known = self.with_view(|view| Some(Item::of(view.record(position)?, view)))?;
            items.push(Item {
                id: document.id.clone(),
                date: document.date.as_ref().map(in_words),
                text: snippet(&document.text, first, &matches),
                ..known.unwrap_or_default()
            });
        }
        Ok(Listing {
            total: hits.positions.len(),
            spellings: hits.spellings.iter().map(ToString::to_string).collect(),
            items,
        })
    }

    /// Newest first.
    pub(crate) fn history(&self, request: HistoryRequest) -> Result<Listing, Error> {
        self.with_view(|view| {
            let mut records = view.state.in_reading_order();
            if request.verdict.is_some() {
                records.retain(|record| record.verdict() == request.verdict);
            }
            let page = records.iter().rev().skip(request.offset);
            let page = page.take(ITEMS_PER_PAGE);
            Listing {
                total: records.len(),
                spellings: Vec::new(),
                items: page.map(|record| Item::of(record, view)).collect(),
            }
        })
    }
}

impl Item {
    fn of(record: &Record, view: View) -> Self {
        let position = view.position(record);
        let mut item = Self {
            id: view.id(record).to_owned(),
            verdict: record.verdict(),
            decision: record.decision().map(|decision| decision.number),
            chosen: record.decision().map(|decision| decision.chosen),
            note: record.note.clone(),
            changed: record.has_work() && position.is_some_and(|it| view.has_changed(it)),
            elsewhere: position.is_none(),
            ..Self::default()
        };
        if let Some(citation) = &record.citation {
            let date = citation.date.as_deref().map(DocumentDate::read);
            item.date = date.as_ref().map(in_words);
            item.text = vec![Run::plain(&citation.opening)];
        }
        item
    }
}
