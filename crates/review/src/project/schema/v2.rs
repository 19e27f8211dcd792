//! Schema 2. The serialised names and the digests are the file format; see `docs/reference/review.md`.
//!
//! An event names a document by its *key*, which is the id that it had when it was first cited.
//! The key never changes, although the id does when a table without ids is sorted.

use std::num::ParseIntError;

use oldbailey_themes::stored::SampleV1;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

pub(crate) const VERSION: u32 = 2;

pub(crate) const TABLE: &str = "
    CREATE TABLE history (
        number   INTEGER PRIMARY KEY,
        time     TEXT NOT NULL,
        event    TEXT NOT NULL,
        checksum INTEGER NOT NULL
    ) STRICT;";

pub(crate) const VIEW: &str = "
    DROP VIEW IF EXISTS decisions;
    CREATE VIEW decisions AS
        SELECT number, time, event ->> 'document' AS document,
               coalesce(event ->> 'verdict', event ->> 'action') AS verdict,
               event ->> 'chosen' AS chosen
        FROM history WHERE event ->> 'action' IN ('decide', 'undo', 'redo');";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum Event {
    /// Always first. `identity` is random, and tells this project from any other.
    Begin { identity: String, corpus: Corpus },
    /// The project was opened on other documents than last time.
    Open { corpus: Corpus },
    /// Comes before any other event about a document, and again when the citation changes.
    Cite {
        document: String,
        citation: Citation,
    },
    Decide {
        document: String,
        verdict: Verdict,
        chosen: Chosen,
        /// The search that led to the document.
        query: Option<String>,
        /// Whether it came from a table. A reader's correction of such a label did not.
        imported: bool,
    },
    /// A table gave a verdict that stood already, or that the reader declined. It is not imported again.
    Agree { document: String, verdict: Verdict },
    /// Takes back the decision with this entry number, so that the one before stands again.
    Undo { document: String, decision: u32 },
    /// Puts back a decision that was undone.
    Redo { document: String, decision: u32 },
    /// A passage that shows the theme. It counts for as long as the decision with this entry
    /// number is not undone.
    Mark {
        document: String,
        decision: u32,
        quote: Quote,
    },
    /// Removes the mark with this entry number.
    Unmark { document: String, mark: u32 },
    /// Puts back a mark that was removed.
    Restore { document: String, mark: u32 },
    /// Replaces the document's note.
    Note { document: String, text: String },
    /// Starts an audit. The history so far says what was found and unread.
    Audit {
        /// In the order of reading.
        drawn: Vec<String>,
        population: Population,
        /// The labelled documents that were not in the population.
        outside: Vec<String>,
    },
    /// Starts a sample for an estimate. It names its documents by their keys.
    Sample {
        sample: SampleV1,
        population: Population,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Relevant,
    Irrelevant,
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Chosen {
    Search,
    Ranking,
    Import,
    Audit,
    Sample,
}

/// Marked words, and the text on either side. Offsets would not survive a change in how a text is
/// extracted, or in what is hidden.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Quote {
    pub words: String,
    pub before: String,
    pub after: String,
}

/// A set of documents, such as an audit is drawn from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Population {
    pub description: String,
    pub documents: usize,
    pub ids: Digest,
}

/// The documents that the project was open on: enough to tell related ones from unrelated.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Corpus {
    pub population: Population,
    /// The names of the files and folders.
    pub inputs: Vec<String>,
    pub trials: bool,
    pub invented: bool,
    /// The lowest digests of the user's texts, which are a random sample of them.
    pub sample: Vec<Digest>,
    /// Schema 1's checksum of all the texts, if the project was begun with it.
    pub schema_1_texts: Option<Digest>,
}

/// Enough about a document to recognise it, and to export its label without the corpus.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Citation {
    pub id: String,
    pub origin: Origin,
    pub date: Option<String>,
    pub link: Option<String>,
    pub opening: String,
    /// A trial has none, since its text depends on the parser and on what is hidden. Nor has a
    /// citation from schema 1.
    pub text: Option<Digest>,
    /// Whether another document has been seen with the same text.
    pub has_copies: bool,
}

/// How far a document's id can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Origin {
    Trial,
    /// The user gave the id.
    Named,
    /// The id is only a row number.
    Numbered,
    /// Schema 1 did not say.
    Unknown,
}

/// Stored in hexadecimal, because many JSON readers round numbers as large as these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Digest(pub u64);

impl Digest {
    /// Ignores white space and how accents are encoded, which editors change unasked.
    pub(crate) fn of_text(text: &str) -> Self {
        let mut bytes = Vec::with_capacity(text.len());
        for word in text.split_whitespace() {
            if word.is_ascii() {
                bytes.extend_from_slice(word.as_bytes());
            } else {
                bytes.extend_from_slice(word.nfc().collect::<String>().as_bytes());
            }
        }
        Self(xxh3_64(&bytes))
    }

    /// A sum, so that the order doesn't matter.
    pub(crate) fn of_ids<'a>(ids: impl Iterator<Item = &'a str>) -> Self {
        let mut sum = 0_u64;
        for id in ids {
            sum = sum.wrapping_add(crc32fast::hash(id.as_bytes()).into());
        }
        Self(sum)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        format!("{:016x}", digest.0)
    }
}

impl TryFrom<String> for Digest {
    type Error = ParseIntError;

    fn try_from(hexadecimal: String) -> Result<Self, ParseIntError> {
        u64::from_str_radix(&hexadecimal, 16).map(Self)
    }
}

impl From<Quote> for oldbailey_themes::Quote {
    fn from(stored: Quote) -> Self {
        Self {
            words: stored.words,
            before: stored.before,
            after: stored.after,
        }
    }
}

impl From<oldbailey_themes::Quote> for Quote {
    fn from(live: oldbailey_themes::Quote) -> Self {
        Self {
            words: live.words,
            before: live.before,
            after: live.after,
        }
    }
}

impl From<Verdict> for crate::verdict::Verdict {
    fn from(stored: Verdict) -> Self {
        match stored {
            Verdict::Relevant => Self::Relevant,
            Verdict::Irrelevant => Self::Irrelevant,
            Verdict::Skipped => Self::Skipped,
        }
    }
}

impl From<crate::verdict::Verdict> for Verdict {
    fn from(live: crate::verdict::Verdict) -> Self {
        match live {
            crate::verdict::Verdict::Relevant => Self::Relevant,
            crate::verdict::Verdict::Irrelevant => Self::Irrelevant,
            crate::verdict::Verdict::Skipped => Self::Skipped,
        }
    }
}

impl From<Chosen> for crate::verdict::Chosen {
    fn from(stored: Chosen) -> Self {
        match stored {
            Chosen::Search => Self::Search,
            Chosen::Ranking => Self::Ranking,
            Chosen::Import => Self::Import,
            Chosen::Audit => Self::Audit,
            Chosen::Sample => Self::Sample,
        }
    }
}

impl From<crate::verdict::Chosen> for Chosen {
    fn from(live: crate::verdict::Chosen) -> Self {
        match live {
            crate::verdict::Chosen::Search => Self::Search,
            crate::verdict::Chosen::Ranking => Self::Ranking,
            crate::verdict::Chosen::Import => Self::Import,
            crate::verdict::Chosen::Audit => Self::Audit,
            crate::verdict::Chosen::Sample => Self::Sample,
        }
    }
}
