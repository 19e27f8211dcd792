//! The error for a setting's value that is not known.

/// A word that is not one of a setting's choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{given}` is not known here; use {choices}")]
pub struct UnknownName {
    given: String,
    choices: &'static str,
}

impl UnknownName {
    /// `choices` lists the names that there are.
    pub fn new(given: &str, choices: &'static str) -> Self {
        Self {
            given: given.to_owned(),
            choices,
        }
    }
}
