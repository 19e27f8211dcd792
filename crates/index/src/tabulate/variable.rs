//! What documents can be counted by, and how a user names each.

use oldbailey_corpus::Document;

use super::periods::Periods;
use crate::collection::Collection;
use crate::error::{Error, TableError};
use crate::search::{Columns, plain_name};

/// Something by which to divide documents, or their charges.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variable {
    /// The period of its date.
    Periods(Periods),
    /// Such as `theft/burglary`.
    Offence,
    /// Such as `theft`.
    OffenceCategory,
    /// Such as `guilty`, which includes convictions for a lesser offence.
    Verdict,
    /// The same, but with `guilty/lesserOffence` for every conviction for less than was charged.
    Outcome,
    /// Such as `guilty/withRecommendation`.
    VerdictDetail,
    /// Such as `corporal`.
    Sentence,
    /// Such as `corporal/whipping`.
    SentenceDetail,
    /// The defendant's.
    Gender,
    /// The defendant's, in bands.
    Age,
    /// The victim's gender.
    VictimGender,
    /// The victim's age, in bands.
    VictimAge,
    /// A column of the user's own table, by its name.
    Column(String),
    /// Something that the caller knows of each document.
    Given {
        /// What to call it.
        name: String,
        /// Its values, in the order in which to list them.
        values: Vec<String>,
        /// By position: the place of the document's value.
        places: Vec<u8>,
    },
}

const OF_TRIALS: [(&str, Variable); 11] = [
    ("offence", Variable::Offence),
    ("offence-category", Variable::OffenceCategory),
    ("verdict", Variable::Verdict),
    ("outcome", Variable::Outcome),
    ("verdict-detail", Variable::VerdictDetail),
    ("sentence", Variable::Sentence),
    ("sentence-detail", Variable::SentenceDetail),
    ("gender", Variable::Gender),
    ("age", Variable::Age),
    ("victim-gender", Variable::VictimGender),
    ("victim-age", Variable::VictimAge),
];

/// Other names that people use, and the usual ones.
const ALIASES: [(&str, &str); 6] = [
    ("offense", "offence"),
    ("category", "offencecategory"),
    ("offensecategory", "offencecategory"),
    ("punishment", "sentence"),
    ("sex", "gender"),
    ("ageband", "age"),
];

impl Variable {
    /// What a table calls it.
    pub fn name(&self) -> &str {
        match self {
            Self::Periods(periods) => periods.name(),
            Self::Column(name) | Self::Given { name, .. } => name,
            _ => {
                let named = OF_TRIALS.iter().find(|(_, variable)| variable == self);
                named.expect("the rest are all in the table").0
            }
        }
    }

    /// The variable that this name means for trials, whatever its letter case and marks.
    pub fn of_trials(name: &str) -> Option<Result<Self, TableError>> {
        let plain = plain_name(name);
        let alias = ALIASES.iter().find(|(alias, _)| *alias == plain);
        let plain = alias.map_or(plain.as_str(), |(_, usual)| usual);
        match OF_TRIALS
            .iter()
            .find(|(known, _)| plain_name(known) == plain)
        {
            Some((_, variable)) => Some(Ok(variable.clone())),
            None => Some(Periods::read(name)?.map(Self::Periods)),
        }
    }

    /// Whether it belongs to a charge, so that one trial can have several values of it.
    pub(super) fn is_of_charges(&self) -> bool {
        !matches!(
            self,
            Self::Periods(_) | Self::Column(_) | Self::Given { .. }
        )
    }
}

impl Collection {
    /// The variable that a user means by `name`: a column of her own, or else a field or periods.
    pub fn variable(&self, name: &str) -> Result<Variable, Error> {
        if let Some(column) = self.columns()?.meant_by(name)?.into_iter().next() {
            return Ok(Variable::Column(column));
        }
        let variable = Variable::of_trials(name).transpose()?;
        match variable.filter(|it| !it.is_of_charges() || self.has_trials()) {
            Some(variable) => Ok(variable),
            None => Err(Error::Table(TableError::UnknownField {
                name: name.to_owned(),
                known: self.variable_names()?,
            })),
        }
    }

    /// The names of the variables that suit these documents.
    pub fn variable_names(&self) -> Result<Vec<String>, Error> {
        let mut names = Vec::new();
        if (0..self.len()).any(|position| self.entry(position).days.is_some()) {
            names.extend(["decade", "year"].map(String::from));
        }
        if self.has_trials() {
            names.extend(OF_TRIALS.map(|(name, _)| name.to_owned()));
        }
        let columns = self.columns()?.names;
        names.retain(|name| !columns.iter().any(|it| plain_name(it) == plain_name(name)));
        names.extend(columns.into_iter().map(String::from));
        Ok(names)
    }

    pub(super) fn columns(&self) -> Result<Columns<'_>, Error> {
        let mut details: &[Document] = &[];
        if (0..self.len()).any(|position| !self.entry(position).origin.is_old_bailey()) {
            details = self.all_details()?;
        }
        Ok(Columns::of(details))
    }
}
