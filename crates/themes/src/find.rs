//! A relevant document with all that the reader has said of it, ready to be exported.

use oldbailey_corpus::{Document, on_one_line, without_stray_spaces};
use oldbailey_index::Collection;

use crate::error::Error;
use crate::judgement::Judgement;

/// A relevant document, with its quotations and note.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    /// The document, with its text and fields.
    pub document: Document,
    /// The marked passages in the order of the text, each on one line.
    pub quotations: Vec<String>,
    /// May be empty.
    pub note: String,
}

impl Find {
    /// The finds among some judgements, in the collection's order. `note` is given a position.
    ///
    /// # Errors
    /// If there are none, or the collection can no longer be read.
    pub fn all(
        collection: &Collection,
        judgements: &[Judgement],
        note: impl Fn(usize) -> String,
    ) -> Result<Vec<Self>, Error> {
        let mut relevant: Vec<&Judgement> = judgements.iter().filter(|it| it.is_relevant).collect();
        if relevant.is_empty() {
            return Err(Error::NoFinds("export"));
        }
        relevant.sort_by_key(|judgement| judgement.document);
        let find = |it: &Judgement| Self::new(collection, it, note(it.document));
        relevant.into_iter().map(find).collect()
    }

    pub(crate) fn new(
        collection: &Collection,
        judgement: &Judgement,
        note: String,
    ) -> Result<Self, Error> {
        let document = collection.document(judgement.document)?;
        let mut marks = judgement.marks.clone();
        marks.sort_by_key(|mark| mark.start);
        let mut quotations = Vec::new();
        for mark in marks {
            let mut words = on_one_line(&document.text[mark]);
            if document.origin.is_old_bailey() {
                words = without_stray_spaces(&words);
            }
            if !quotations.contains(&words) {
                quotations.push(words);
            }
        }
        Ok(Self {
            document,
            quotations,
            note,
        })
    }
}
