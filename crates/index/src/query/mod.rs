//! The query language: what a query says, before it meets any documents.

mod parse;
mod phrase;
mod tree;

use std::fmt;
use std::str::FromStr;

use oldbailey_corpus::Dates;

pub use self::parse::QueryError;
pub(crate) use self::phrase::{Pattern, Phrase};
pub(crate) use self::tree::{Condition, Node, Value};

/// Which documents are wanted, and which words in them.
///
/// | Write | For |
/// |---|---|
/// | `drunk liquor`, `drunk OR tipsy`, `drunk -sober`, brackets | All; either; without |
/// | `"in liquor"`, `"husband struck"~5` | A phrase; words within five of each other |
/// | `drunk*`, `wom*n` | Any letters |
/// | `waistcoat~` | Its spellings |
/// | `offence:murder gender:female`, `date:[1780 TO 1839]`, `author:smith` | Fields and columns |
///
/// The default query is met by every document.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    pub(crate) root: Node,
    text: String,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            root: Node::All(Vec::new()),
            text: String::new(),
        }
    }
}

impl Query {
    /// The most characters that a query may have.
    pub const MOST_CHARACTERS: usize = parse::MOST_CHARACTERS;
    /// How deeply brackets and negations may nest.
    pub const MOST_DEPTH: usize = parse::MOST_DEPTH;

    /// Reads a query as a user typed it.
    pub fn parse(text: &str) -> Result<Self, QueryError> {
        Ok(Self {
            root: parse::query(text)?,
            text: text.trim().to_owned(),
        })
    }

    /// The query for these words in this order, as if they stood in quotation marks.
    pub fn phrase(words: &str) -> Result<Self, QueryError> {
        Ok(Self {
            root: Node::Phrase(parse::lone_phrase(words)?),
            text: format!("\"{words}\""),
        })
    }

    /// The query for a field that has any of the values. With no values it asks for nothing.
    pub fn field(field: &str, values: &[impl AsRef<str>]) -> Self {
        let values = values.iter().map(|value| value.as_ref().trim());
        let one = |value: &str| Self {
            root: Node::Field(Condition {
                field: field.to_owned(),
                value: Value::Text(value.to_owned()),
            }),
            text: format!("{field}:{value}"),
        };
        Self::any(values.filter(|value| !value.is_empty()).map(one))
    }

    /// The query for documents of these dates.
    pub fn dates(dates: &Dates) -> Self {
        let decades: Vec<String> = dates.decades.iter().map(|it| format!("{it}s")).collect();
        let query = Self::field("date", &decades);
        if dates.from.is_none() && dates.to.is_none() {
            return query;
        }
        let from = dates.from.map(|day| day.to_string());
        let to = dates.to.map(|day| day.to_string());
        let [first, last] = [&from, &to].map(|end| end.as_deref().unwrap_or("*"));
        query.and(Self {
            text: format!("date:[{first} TO {last}]"),
            root: Node::Field(Condition {
                field: "date".to_owned(),
                value: Value::Range { from, to },
            }),
        })
    }

    /// The query that is met when both are, as if they were written one after the other.
    pub fn and(self, other: Self) -> Self {
        Self {
            root: Node::all(vec![self.root, other.root]),
            text: format!("{} {}", self.text, other.text).trim().to_owned(),
        }
    }

    /// The query that is met when any of them is. With none it asks for nothing.
    pub fn any(queries: impl IntoIterator<Item = Self>) -> Self {
        let mut queries: Vec<Self> = queries.into_iter().collect();
        if queries.len() <= 1 {
            return queries.pop().unwrap_or_default();
        }
        let bracketed = |query: &Self| match query.root {
            Node::All(_) => format!("({query})"),
            _ => query.to_string(),
        };
        let texts: Vec<String> = queries.iter().map(bracketed).collect();
        Self {
            root: Node::Any(queries.into_iter().map(|query| query.root).collect()),
            text: texts.join(" OR "),
        }
    }

    /// The query that needs just one of the words and phrases that this one lists. Its fields and
    /// negations hold as before. A ranking starts from this, since a theme has many wordings.
    pub fn with_any_word(self) -> Self {
        let Node::All(parts) = self.root else {
            return self;
        };
        let (words, mut rest): (Vec<Node>, Vec<Node>) =
            parts.into_iter().partition(Node::is_only_words);
        if !words.is_empty() {
            rest.push(Node::Any(words));
        }
        Self {
            root: Node::all(rest),
            text: self.text,
        }
    }

    /// The query that chooses the same documents, but whose words are not among their matches.
    pub fn into_filter(mut self) -> Self {
        self.root.make_filter();
        self
    }

    /// Whether it asks for nothing, so that every document meets it.
    pub fn is_empty(&self) -> bool {
        self.root == Node::All(Vec::new())
    }
}

impl FromStr for Query {
    type Err = QueryError;

    fn from_str(text: &str) -> Result<Self, QueryError> {
        Self::parse(text)
    }
}

/// The query as it was written.
impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
