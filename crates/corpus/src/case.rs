//! Who was charged with what, and what came of it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Offence, Sentence, UnknownName, Verdict};

/// What the editors recorded of a trial, apart from its words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// Distinct offences, in the order charged.
    pub offences: Vec<Offence>,
    /// Distinct verdicts.
    pub verdicts: Vec<Verdict>,
    /// Distinct sentences.
    pub sentences: Vec<Sentence>,
    /// The people on trial.
    pub defendants: Vec<Person>,
    /// The people who were wronged.
    pub victims: Vec<Person>,
    /// Which defendant had which verdict on which offence.
    pub charges: Vec<Charge>,
}

/// One defendant's verdict on one count. A part that the file lacks, or gets wrong, is `None`.
///
/// A trial's charges can be equal, as when someone is convicted of two separate thefts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charge {
    /// A place in [`Case::defendants`].
    pub defendant: Option<usize>,
    /// The offence, or the first where the editors classed one count in two ways.
    pub offence: Option<Offence>,
    /// The verdict on this count.
    pub verdict: Option<Verdict>,
    /// The defendant's distinct sentences. The files tie a sentence to a person and not to a count,
    /// so each of that person's charges has it, except an acquittal beside another verdict.
    pub sentences: Vec<Sentence>,
    /// The victims of this offence, by their places in [`Case::victims`].
    pub victims: Vec<usize>,
}

impl Charge {
    /// Whether it has a defendant, an offence and a verdict.
    pub fn is_whole(&self) -> bool {
        self.defendant.is_some() && self.offence.is_some() && self.verdict.is_some()
    }
}

/// A defendant or a victim.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// Given name and surname, as far as they are recorded.
    pub name: String,
    /// As the editors tagged it.
    pub gender: Gender,
    /// In years, where it is recorded as a number. That is mostly for the convicted.
    pub age: Option<u8>,
    /// Distinct trades and ranks, as printed.
    pub occupations: Vec<String>,
}

/// As in `ANN REED (female, 23)`.
impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.age {
            Some(age) => write!(f, "{} ({}, {age})", self.name, self.gender),
            None => write!(f, "{} ({})", self.name, self.gender),
        }
    }
}

/// A person's gender, as the editors tagged it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
