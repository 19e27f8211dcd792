//! A query's syntax tree.

use super::phrase::Phrase;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    All(Vec<Node>),
    Any(Vec<Node>),
    Not(Box<Node>),
    Phrase(Phrase),
    Field(Condition),
}

/// `field:value`. What the value means is known only once the field is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Condition {
    pub field: String,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Text(String),
    /// Both ends are included, and either may be open.
    Range {
        from: Option<String>,
        to: Option<String>,
    },
}

impl Node {
    /// A conjunction without needless brackets, so that `a (b c)` is the same as `a b c`.
    pub(super) fn all(parts: Vec<Self>) -> Self {
        let mut flat = Vec::new();
        for part in parts {
            match part {
                Self::All(inner) => flat.extend(inner),
                other => flat.push(other),
            }
        }
        match <[Self; 1]>::try_from(flat) {
            Ok([only]) => only,
            Err(flat) => Self::All(flat),
        }
    }

    pub(super) fn make_filter(&mut self) {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter_mut().for_each(Self::make_filter),
            Self::Not(inner) => inner.make_filter(),
            Self::Phrase(phrase) => phrase.is_filter = true,
            Self::Field(_) => {}
        }
    }

    /// Whether it has neither a field nor a negation.
    pub(super) fn is_only_words(&self) -> bool {
        match self {
            Self::Phrase(_) => true,
            Self::All(parts) | Self::Any(parts) => parts.iter().all(Self::is_only_words),
            Self::Not(_) | Self::Field(_) => false,
        }
    }
}
