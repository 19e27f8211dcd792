//! Some documents to describe, with labels that may also be about others.
//!
//! A reader's labels cover all that she has read, and she may count or export any part of that.

use anyhow::Result;
use oldbailey_index::{Collection, Query};
use oldbailey_report::theme::Subject;
use oldbailey_themes::MatchedLabels;

use super::args::find_some;
use super::documents::DocumentArgs;
use super::labels::LabelTables;
use super::material::subject;
use crate::context::Context;
use crate::terminal;

/// The documents that the flags choose, of which there is at least one.
pub(crate) struct Selection {
    pub(crate) collection: Collection,
    pub(crate) subject: Subject,
    everything: Collection,
    /// Those of the chosen documents among all.
    positions: Vec<usize>,
}

impl Selection {
    /// Without labels to find, only the wanted dates need to be read.
    pub(crate) fn open(
        documents: &DocumentArgs,
        has_labels: bool,
        context: &Context,
    ) -> Result<Self> {
        let input = &documents.input;
        let (everything, query) = if has_labels {
            let query = Query::dates(&input.dates()?).and(input.filter());
            (documents.everything(context)?, query)
        } else {
            (documents.collection(context)?, Query::default())
        };
        let search = find_some(&everything, &query)?;
        let collection = search.selection();
        Ok(Self {
            subject: subject(&collection, input, context)?,
            collection,
            positions: search.documents().to_vec(),
            everything,
        })
    }

    /// The labels of the chosen documents, by their positions among those.
    pub(crate) fn labels(&self, tables: &LabelTables) -> Result<MatchedLabels> {
        let all = tables.match_to(&self.everything)?;
        let chosen = all.narrowed_to(&self.positions);
        let others = all.labels().len() - chosen.labels().len();
        if others > 0 {
            terminal::note(format_args!(
                "note: {others} of the labels are for documents that were not chosen, and are left aside"
            ));
        }
        Ok(chosen)
    }
}
