//! Where the documents come from. Each tab has its own source.

use serde::{Deserialize, Serialize};

use crate::project::Decision;
use crate::verdict::Chosen;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Source {
    Search {
        query: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        sort: Option<Sort>,
    },
    Ranking,
    /// An audit or a sample, by its index. Without one it is the newest that has documents left.
    Draw {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        draw: Option<usize>,
    },
    /// A list, to which the reader goes back after each document.
    List,
}

/// How a search's hits are ordered, if not by the best match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sort {
    /// As the collection has them, which for trials is by date.
    Date,
    Left,
    Right,
}

impl Source {
    pub(super) fn of(decision: &Decision) -> Self {
        match &decision.query {
            Some(query) => Self::Search {
                query: query.clone(),
                sort: None,
            },
            None if decision.chosen.is_random() => Self::Draw { draw: None },
            None => Self::Ranking,
        }
    }

    pub(super) fn query(&self) -> Option<&str> {
        match self {
            Self::Search { query, .. } => Some(query),
            Self::Ranking | Self::Draw { .. } | Self::List => None,
        }
    }

    /// How a document from here was come upon, unless it was drawn.
    pub(super) fn chosen(&self) -> Chosen {
        match self {
            Self::Search { .. } | Self::List => Chosen::Search,
            Self::Ranking | Self::Draw { .. } => Chosen::Ranking,
        }
    }
}
