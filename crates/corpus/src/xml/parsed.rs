//! What the parser is asked for, and what it gives.

use crate::Trial;

/// How much of a trial is wanted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    /// Where the charge and the names are.
    pub(crate) spans: bool,
    /// Victims, occupations and charges.
    pub(crate) details: bool,
    /// Whether even defendants, verdicts and sentences are left out.
    pub(crate) offences_only: bool,
    /// Whether an Ordinary's Account is read, as if it were a trial.
    pub(crate) accounts: bool,
}

/// A finished trial or account, with nothing hidden.
pub(crate) struct Parsed {
    pub(crate) trial: Trial,
    /// How many trials start before it in its file.
    pub(crate) place: usize,
    pub(crate) is_account: bool,
}
