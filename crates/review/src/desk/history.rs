//! The list of earlier decisions.

use serde::Deserialize;

use super::Desk;
use super::heading::{Heading, Listed};
use super::listing::{Listing, page};
use super::status::Recorded;
use crate::error::Error;
use crate::project::Record;
use crate::verdict::Verdict;

#[derive(Deserialize)]
pub(crate) struct HistoryRequest {
    /// Without it, every decision and note.
    verdict: Option<Verdict>,
    /// Each of these must be in the note, a mark or the id, in any letter case.
    #[serde(default)]
    words: String,
    offset: usize,
}

impl Desk {
    /// Newest first. It has the whole project's, whatever the filters are.
    pub(crate) fn history(&self, request: HistoryRequest) -> Result<Listing<Listed>, Error> {
        let wanted = request.words.to_lowercase();
        let mut listed = Vec::new();
        let total = self.with_view(|view| {
            let mut records = view.state.in_reading_order();
            records.reverse();
            if request.verdict.is_some() {
                records.retain(|record| record.verdict() == request.verdict);
            }
            if !wanted.trim().is_empty() {
                records.retain(|record| mentions(record, &wanted));
            }
            for record in &records[page(request.offset, records.len())] {
                listed.push((Heading::of_record(record, view), Recorded::of(record, view)));
            }
            records.len()
        })?;

        let mut items = Vec::new();
        for (heading, recorded) in listed {
            let status = self.with_marks(recorded)?;
            items.push(Listed { heading, status });
        }
        Ok(Listing { total, items })
    }
}

fn mentions(record: &Record, words: &str) -> bool {
    let mut parts = vec![record.id(), &record.note];
    parts.extend(record.marks().map(|mark| mark.quote.words.as_str()));
    let written = parts.join("\n").to_lowercase();
    words.split_whitespace().all(|word| written.contains(word))
}
