//! The things that a project's history records. Their serialised names are the file format.

use std::fmt;

use jiff::Timestamp;
use oldbailey_corpus::DocumentDate;
use oldbailey_corpus::{Document, opening_words};
use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;

/// What the reader made of a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It belongs to the theme.
    Relevant,
    /// It does not.
    Irrelevant,
    /// Put aside: it is not offered again, but counts as unread.
    Skipped,
}

impl Verdict {
    /// The label that this gives the document, if any.
    pub fn relevant(self) -> Option<bool> {
        (self != Self::Skipped).then_some(self == Self::Relevant)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Relevant => "relevant",
            Self::Irrelevant => "not relevant",
            Self::Skipped => "skipped",
        })
    }
}

/// How a document came before the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Chosen {
    Search,
    Ranking,
    Import,
    Audit,
}

impl Chosen {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Ranking => "ranking",
            Self::Import => "import",
            Self::Audit => "audit",
        }
    }
}

/// Enough about a document to export its label when the corpus is not at hand.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Citation {
    pub date: Option<DocumentDate>,
    pub link: Option<String>,
    pub opening: String,
}

impl Citation {
    pub(crate) fn of(document: &Document) -> Self {
        let opening = opening_words(&document.text, 200);
        Self {
            date: document.date.clone(),
            link: document.link.clone(),
            opening,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum Event {
    /// Always first. `identity` is random, and tells this project from any other.
    Begin {
        identity: String,
        corpus: Fingerprint,
    },
    /// Precedes a document's first decision or note.
    Cite {
        document: String,
        citation: Citation,
    },
    /// `query` is the search that led to the document.
    Decide {
        document: String,
        verdict: Verdict,
        chosen: Chosen,
        query: Option<String>,
    },
    /// Takes back the document's standing decision, so that the one before stands again.
    Undo { document: String },
    /// Replaces the document's note.
    Note { document: String, text: String },
    /// Starts an audit. The history so far says what was found and unread.
    Audit { drawn: Vec<String> },
}

/// One row of the history.
pub(crate) struct Entry {
    /// Counts from 1, without gaps.
    pub number: u32,
    pub time: Timestamp,
    pub event: Event,
}
