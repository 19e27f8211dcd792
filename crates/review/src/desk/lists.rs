//! Lists to choose a document from: a search's hits, and earlier decisions.

use oldbailey_corpus::DocumentDate;
use serde::{Deserialize, Serialize};

use super::Desk;
use super::concordance::Concordance;
use super::dates::in_words;
use super::status::{Recorded, Status};
use crate::error::Error;
use crate::project::Record;
use crate::session::View;
use crate::verdict::Verdict;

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
pub(crate) struct Listing<Item> {
    total: usize,
    /// Those that a search with a `~` has found, with their counts.
    spellings: Vec<String>,
    items: Vec<Item>,
}

#[derive(Serialize)]
pub(crate) struct Hit {
    id: String,
    date: Option<String>,
    #[serde(flatten)]
    concordance: Concordance,
    #[serde(flatten)]
    status: Status,
}

/// A document that has a decision or a note.
#[derive(Serialize)]
pub(crate) struct HistoryItem {
    #[serde(flatten)]
    heading: Heading,
    #[serde(flatten)]
    status: Status,
}

#[derive(Default, Serialize)]
struct Heading {
    id: String,
    date: Option<String>,
    opening: String,
}

impl Desk {
    pub(crate) fn search(&self, request: SearchRequest) -> Result<Listing<Hit>, Error> {
        let hits = self.hits(&request.query)?;
        let mut items = Vec::new();
        let page = hits.positions.iter().skip(request.offset);
        for &position in page.take(ITEMS_PER_PAGE) {
            let document = self.catalogue.collection.document(position)?;
            let matches = hits.search.matches(position, &document.text)?;
            items.push(Hit {
                date: document.date.as_ref().map(in_words),
                concordance: Concordance::new(&document.text, &matches),
                status: self.status_at(position)?,
                id: document.id,
            });
        }
        Ok(Listing {
            total: hits.positions.len(),
            spellings: hits.spellings.iter().map(ToString::to_string).collect(),
            items,
        })
    }

    /// Newest first.
    pub(crate) fn history(&self, request: HistoryRequest) -> Result<Listing<HistoryItem>, Error> {
        let mut page = Vec::new();
        let total = self.with_view(|view| {
            let mut records = view.state.in_reading_order();
            if request.verdict.is_some() {
                records.retain(|record| record.verdict() == request.verdict);
            }
            let newest_first = records.iter().rev().skip(request.offset);
            for record in newest_first.take(ITEMS_PER_PAGE) {
                page.push((Heading::of(record, view), Recorded::of(record, view)));
            }
            records.len()
        })?;

        let mut items = Vec::new();
        for (heading, recorded) in page {
            let status = self.with_marks(recorded)?;
            items.push(HistoryItem { heading, status });
        }
        Ok(Listing {
            total,
            spellings: Vec::new(),
            items,
        })
    }
}

impl Heading {
    fn of(record: &Record, view: View) -> Self {
        let mut heading = Self {
            id: view.id(record).to_owned(),
            ..Self::default()
        };
        if let Some(citation) = &record.citation {
            let date = citation.date.as_deref().map(DocumentDate::read);
            heading.date = date.as_ref().map(in_words);
            heading.opening = citation.opening.clone();
        }
        heading
    }
}
