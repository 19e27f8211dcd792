//! One value in a row of results.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// A value, typed so that each format can write it in its own way.
#[derive(Clone, Debug)]
pub enum Cell<'a> {
    /// Blank, or `null`.
    Empty,
    /// Stays text in every format.
    Text(Cow<'a, str>),
    /// A count.
    Integer(i64),
    /// Exact in CSV and JSON, and to four places in a table. Blank if it is not finite.
    Number(f64),
    /// An array in JSON; joined by `;` in CSV and by `, ` in a table.
    List(Vec<Cow<'a, str>>),
    /// Nested in JSON, and JSON text elsewhere.
    Json(Value),
    /// Numbers by name, likewise, without the cost of building an object for every row.
    Numbers(&'a [String], &'a [f64]),
}

impl Serialize for Cell<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty => serializer.serialize_none(),
            Self::Text(text) => text.serialize(serializer),
            Self::Integer(number) => number.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Json(value) => value.serialize(serializer),
            Self::Numbers(names, numbers) => serializer.collect_map(names.iter().zip(*numbers)),
        }
    }
}

impl<'a> Cell<'a> {
    /// A [`List`](Self::List) of these items.
    pub fn list(items: impl IntoIterator<Item = impl Into<Cow<'a, str>>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// Whether it is an integer or a number.
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Number(_))
    }

    /// The value as text, with `separator` between a list's items.
    pub fn to_text(&self, separator: &str) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::Integer(number) => number.to_string().into(),
            Self::Number(number) if number.is_finite() => Value::from(*number).to_string().into(),
            Self::List(items) => items.join(separator).into(),
            Self::Json(_) | Self::Numbers(..) => json!(self).to_string().into(),
            Self::Empty | Self::Number(_) => "".into(),
        }
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a String> for Cell<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Cell<'_> {
    fn from(count: usize) -> Self {
        Self::Integer(count as i64)
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
