//! The names of offences and verdicts, and what a user means by one.

use std::collections::BTreeSet;

use crate::offences::KNOWN_OFFENCES;
use crate::{Term, Trial};

/// Why a name picks out no one offence or verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    /// Nothing has the name.
    #[error("there is no {kind} `{name}`; the nearest is {nearest}")]
    Unknown {
        /// What was being named.
        kind: &'static str,
        /// The name as given.
        name: String,
        /// The known name most like it.
        nearest: String,
    },
    /// Several categories have something of the name.
    #[error("`{name}` could be any of {}; give one in full", candidates.join(", "))]
    Ambiguous {
        /// The name as given.
        name: String,
        /// The full names that it could be.
        candidates: Vec<String>,
    },
}

/// The names of offences, or of verdicts, and of their categories.
///
/// ```
/// let offences = oldbailey_corpus::Names::of_offences(&[]);
/// assert_eq!(offences.resolve("Simple larceny")?, "theft/simpleLarceny");
/// assert_eq!(offences.resolve("KILL")?, "kill");
/// # Ok::<(), oldbailey_corpus::NameError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Names {
    kind: &'static str,
    names: BTreeSet<String>,
}

impl Names {
    /// The 64 offences and 9 categories of the Proceedings, and any others that `trials` have.
    pub fn of_offences(trials: &[Trial]) -> Self {
        Self::with_offences(trials.iter().flat_map(|trial| &trial.offences))
    }

    /// The offences and categories of the Proceedings, and these as well.
    pub fn with_offences<'a>(offences: impl IntoIterator<Item = &'a Term>) -> Self {
        Self::new("offence or category", &KNOWN_OFFENCES, offences)
    }

    /// The four kinds of verdict in the Proceedings, and every verdict that `trials` have.
    pub fn of_verdicts(trials: &[Trial]) -> Self {
        Self::with_verdicts(trials.iter().flat_map(|trial| &trial.verdicts))
    }

    /// The four kinds of verdict in the Proceedings, and these verdicts as well.
    pub fn with_verdicts<'a>(verdicts: impl IntoIterator<Item = &'a Term>) -> Self {
        let kinds = ["guilty", "notGuilty", "miscVerdict", "specialVerdict"];
        Self::new("verdict in these trials called", &kinds, verdicts)
    }

    /// The `known` and `found` terms, and their categories. `kind` says in messages what they are.
    pub fn new<'a>(
        kind: &'static str,
        known: &[&str],
        found: impl IntoIterator<Item = &'a Term>,
    ) -> Self {
        let known: Vec<Term> = known.iter().map(|&name| name.into()).collect();
        let mut terms: BTreeSet<&Term> = known.iter().collect();
        for term in found {
            terms.insert(term);
        }
        let mut names = BTreeSet::new();
        for term in terms {
            names.insert(term.to_string());
            names.insert(term.category().to_owned());
        }
        Self { kind, names }
    }

    /// The full name that a user means by `name`, whatever its letter case and spacing.
    /// The category can be left off where only one category has it.
    pub fn resolve(&self, name: &str) -> Result<String, NameError> {
        let wanted = fold(name);
        if let Some(whole) = self.names.iter().find(|known| fold(known) == wanted) {
            return Ok(whole.clone());
        }
        let mut candidates: Vec<String> = self
            .names
            .iter()
            .filter(|known| fold(last_part(known)) == wanted)
            .cloned()
            .collect();
        let name = name.to_owned();
        match candidates.len() {
            0 => Err(NameError::Unknown {
                kind: self.kind,
                name,
                nearest: self.nearest(&wanted),
            }),
            1 => Ok(candidates.remove(0)),
            _ => Err(NameError::Ambiguous { name, candidates }),
        }
    }

    /// [`resolve`](Self::resolve) for each name that is not blank, without repeats.
    pub fn resolve_all(&self, names: &[String]) -> Result<Vec<String>, NameError> {
        let names = names.iter().filter(|name| !name.trim().is_empty());
        let mut resolved = names
            .map(|name| self.resolve(name))
            .collect::<Result<_, _>>()?;
        crate::text::keep_distinct(&mut resolved);
        Ok(resolved)
    }

    fn nearest(&self, wanted: &str) -> String {
        let by_likeness =
            |a: &&String, b: &&String| likeness(wanted, a).total_cmp(&likeness(wanted, b));
        self.names
            .iter()
            .max_by(by_likeness)
            .cloned()
            .unwrap_or_default()
    }
}

/// Higher for a `known` name that the folded `wanted` is more probably a slip for.
fn likeness(wanted: &str, known: &str) -> f64 {
    let subcategory = fold(last_part(known));
    let of_whole = strsim::normalized_damerau_levenshtein(wanted, &fold(known));
    let of_part = strsim::normalized_damerau_levenshtein(last_part(wanted), &subcategory);
    // `coining` is nearer to `coiningOffences` than its edit distance says.
    let is_contained = wanted.len() > 3 && subcategory.contains(wanted);
    let tie_break = of_whole / 100.0;
    of_whole.max(of_part) + f64::from(is_contained) + tie_break
}

fn last_part(name: &str) -> &str {
    name.rsplit_once('/').map_or(name, |(_, last)| last)
}

fn fold(name: &str) -> String {
    let name = crate::normalise(name).to_lowercase();
    name.chars()
        .filter(|&c| c.is_alphanumeric() || c == '/')
        .collect()
}
