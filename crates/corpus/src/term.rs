//! The editors' names for offences, verdicts and sentences.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A category and, usually, a subcategory within it: an [`Offence`], a [`Verdict`] or a
/// [`Sentence`]. It can be used as the `str` that it is written as.
///
/// ```
/// let offence = oldbailey_corpus::Offence::from("theft/burglary");
/// assert_eq!(offence.category(), "theft");
/// assert_eq!(offence.subcategory(), Some("burglary"));
/// assert!(offence == "theft/burglary" && offence.falls_under("theft"));
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term {
    name: Arc<str>,
    category_end: usize,
}

/// Such as `theft/simpleLarceny`.
pub type Offence = Term;

/// Such as `notGuilty` or `guilty/pleadedGuilty`.
pub type Verdict = Term;

/// Such as `transport` or `corporal/whipping`.
pub type Sentence = Term;

impl Term {
    /// Whether it is a whole category, such as `theft`.
    pub fn is_category(&self) -> bool {
        self.subcategory().is_none()
    }

    /// Its whole name.
    pub fn as_str(&self) -> &str {
        &self.name
    }

    /// Its category, such as `theft`.
    pub fn category(&self) -> &str {
        &self.name[..self.category_end]
    }

    /// Its name within the category, unless it is only a category.
    pub fn subcategory(&self) -> Option<&str> {
        self.name.get(self.category_end + 1..)
    }

    /// Whether `name` is this term or its category.
    pub fn falls_under(&self, name: &str) -> bool {
        self.as_str() == name || self.category() == name
    }

    /// Whether it is a conviction for less than was charged: another offence, a part of the charge,
    /// or goods of a lower value.
    pub fn is_lesser_conviction(&self) -> bool {
        const LESSER: [&str; 5] = [
            "lesserOffence",
            "manslaughter",
            "chanceMedley",
            "pleadedPartGuilty",
            "theftunder",
        ];
        let detail = self.subcategory().unwrap_or_default();
        let starts_with = |name: &&str| {
            let start = detail.get(..name.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(name))
        };
        self.category() == "guilty" && LESSER.iter().any(starts_with)
    }
}

impl From<&str> for Term {
    fn from(name: &str) -> Self {
        Self {
            name: name.into(),
            category_end: name.find('/').unwrap_or(name.len()),
        }
    }
}

impl From<String> for Term {
    fn from(name: String) -> Self {
        name.as_str().into()
    }
}

impl Deref for Term {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Term {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl PartialEq<str> for Term {
    fn eq(&self, name: &str) -> bool {
        self.as_str() == name
    }
}

impl PartialEq<&str> for Term {
    fn eq(&self, name: &&str) -> bool {
        self.as_str() == *name
    }
}

impl PartialEq<String> for Term {
    fn eq(&self, name: &String) -> bool {
        self.as_str() == name
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Term {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}
