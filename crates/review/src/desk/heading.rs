//! How a list names a document.

use oldbailey_corpus::{Document, DocumentDate, without_stray_spaces};
use oldbailey_themes::opening;
use serde::Serialize;

use super::dates::in_words;
use super::status::Status;
use crate::project::Record;
use crate::project::schema::v2::Origin;
use crate::session::View;

/// A document in a list, and what the project says of it.
#[derive(Serialize)]
pub(crate) struct Listed {
    #[serde(flatten)]
    pub(super) heading: Heading,
    #[serde(flatten)]
    pub(super) status: Status,
}

#[derive(Default, Serialize)]
pub(super) struct Heading {
    id: String,
    date: Option<String>,
    opening: String,
}

impl Heading {
    pub(super) fn of_document(document: &Document) -> Self {
        Self {
            id: document.id.clone(),
            date: document.date.as_ref().map(in_words),
            opening: tidied(&opening(&document.text), document.origin.is_old_bailey()),
        }
    }

    /// The record's document need not be open.
    pub(super) fn of_record(record: &Record, view: View) -> Self {
        let mut heading = Self {
            id: view.id(record).to_owned(),
            ..Self::default()
        };
        if let Some(citation) = &record.citation {
            let date = citation.date.as_deref().map(DocumentDate::read);
            heading.date = date.as_ref().map(in_words);
            heading.opening = tidied(&citation.opening, citation.origin == Origin::Trial);
        }
        heading
    }
}

fn tidied(words: &str, is_trial: bool) -> String {
    if is_trial {
        without_stray_spaces(words)
    } else {
        words.to_owned()
    }
}
