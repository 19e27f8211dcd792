//! A trial, and the parts of its text that can be left out.

use std::fmt;
use std::str::FromStr;

use jiff::civil::Date;

/// One trial from the Proceedings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trial {
    /// Unique among the trials read together: [`record`](Self::record), with `~2`, `~3` and so on
    /// after it where different trials share one.
    pub id: String,
    /// The id as the file gives it.
    pub record: String,
    /// The first day of the sessions.
    pub date: Date,
    /// The printed words: one space between words, and one `\n` between paragraphs.
    pub text: String,
    /// The byte offsets in [`text`](Self::text), rising, at which hidden words were left out.
    pub gaps: Vec<usize>,
    /// Distinct offences in the order charged, such as `theft/simpleLarceny`.
    pub offences: Vec<String>,
    /// Distinct verdicts, such as `guilty` or `guilty/pleadedGuilty`.
    pub verdicts: Vec<String>,
    /// Distinct sentences, such as `transport` or `corporal/whipping`.
    pub sentences: Vec<String>,
    /// The people on trial.
    pub defendants: Vec<Defendant>,
    /// Whether its file declares it to be made up, as the sample corpus does.
    pub invented: bool,
}

impl Trial {
    /// The trial's page on the Old Bailey Proceedings Online.
    pub fn link(&self) -> String {
        format!("https://www.oldbaileyonline.org/record/{}", self.record)
    }

    /// Its first words in at most `width` characters, for quoting, with `[…]` for hidden words.
    pub fn opening(&self, width: usize) -> String {
        let mut marked = String::new();
        let mut rest = 0;
        for &gap in &self.gaps {
            // A caller may have changed the text since it was read.
            let Some(words) = self.text.get(rest..gap) else {
                break;
            };
            marked.push_str(words);
            marked.push_str(" […] ");
            rest = gap;
        }
        marked.push_str(&self.text[rest..]);
        crate::opening_words(&marked, width)
    }

    /// The distinct categories of its offences, such as `theft`.
    pub fn categories(&self) -> Vec<&str> {
        let mut categories = Vec::new();
        for category in self.offences.iter().map(|offence| category_of(offence)) {
            if !categories.contains(&category) {
                categories.push(category);
            }
        }
        categories
    }

    /// Whether it has this offence, or any offence in this category.
    pub fn has_offence(&self, name: &str) -> bool {
        self.offences
            .iter()
            .any(|offence| falls_under(offence, name))
    }

    /// Whether it has this verdict, or any verdict in this category.
    pub fn has_verdict(&self, name: &str) -> bool {
        self.verdicts
            .iter()
            .any(|verdict| falls_under(verdict, name))
    }
}

/// Whether `name` is this key or its category.
pub(crate) fn falls_under(key: &str, name: &str) -> bool {
    key == name || category_of(key) == name
}

pub(crate) fn category_of(key: &str) -> &str {
    key.split_once('/').map_or(key, |(category, _)| category)
}

/// A person on trial.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Defendant {
    /// Given name and surname, as far as they are recorded.
    pub name: String,
    /// As the editors tagged it.
    pub gender: Gender,
    /// In years, where it is recorded as a number.
    pub age: Option<u8>,
}

/// A defendant's gender, as the editors tagged it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gender {
    /// Tagged `female`.
    Female,
    /// Tagged `male`.
    Male,
    /// Tagged `indeterminate`, or not tagged.
    #[default]
    Unknown,
}

impl FromStr for Gender {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.trim().to_ascii_lowercase().as_str() {
            "female" | "f" => Ok(Self::Female),
            "male" | "m" => Ok(Self::Male),
            "unknown" | "indeterminate" => Ok(Self::Unknown),
            _ => Err(UnknownName::new(name, "female, male or unknown")),
        }
    }
}

impl fmt::Display for Gender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Female => "female",
            Self::Male => "male",
            Self::Unknown => "unknown",
        })
    }
}

/// Tagged spans to leave out of a trial's text. Each leaves a word break and no marker.
///
/// Written `charge`, `names`, `charge,names` or `none`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hide {
    /// The descriptions of offences, which often name the offence outright.
    pub charge: bool,
    /// Personal names.
    pub names: bool,
}

impl FromStr for Hide {
    type Err = UnknownName;

    fn from_str(list: &str) -> Result<Self, UnknownName> {
        let mut hide = Self::default();
        for part in list.split(',') {
            match part.trim().to_ascii_lowercase().as_str() {
                "charge" | "charges" => hide.charge = true,
                "name" | "names" => hide.names = true,
                "" | "none" => {}
                _ => return Err(UnknownName::new(part, "charge, names or charge,names")),
            }
        }
        Ok(hide)
    }
}

impl fmt::Display for Hide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.charge, self.names) {
            (true, true) => "charge,names",
            (true, false) => "charge",
            (false, true) => "names",
            (false, false) => "none",
        })
    }
}

/// A word that is not one of a setting's choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{given}` is not known here; use {choices}")]
pub struct UnknownName {
    given: String,
    choices: &'static str,
}

impl UnknownName {
    pub(crate) fn new(given: &str, choices: &'static str) -> Self {
        Self {
            given: given.to_owned(),
            choices,
        }
    }
}
