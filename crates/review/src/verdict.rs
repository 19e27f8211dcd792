//! What a reader can say of a document, and how it came before her.

use std::fmt;

use serde::{Deserialize, Serialize};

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
        match self {
            Self::Relevant => Some(true),
            Self::Irrelevant => Some(false),
            Self::Skipped => None,
        }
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Chosen {
    Search,
    Ranking,
    Import,
    Audit,
    Sample,
}

impl Chosen {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Search => "search",
            Self::Ranking => "ranking",
            Self::Import => "import",
            Self::Audit => "audit",
            Self::Sample => "sample",
        }
    }

    pub(crate) fn is_random(self) -> bool {
        matches!(self, Self::Audit | Self::Sample)
    }
}
