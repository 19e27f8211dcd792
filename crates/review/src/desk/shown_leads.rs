//! What the page is told of the ways out of a rut.

use serde::Serialize;

#[derive(Clone, Default, Serialize)]
pub(crate) struct Leads {
    pub(super) words: Vec<SuggestedWord>,
    pub(super) offence: Option<Rut>,
}

#[derive(Clone, Serialize)]
pub(super) struct SuggestedWord {
    pub(super) word: String,
    pub(super) documents: usize,
    /// The learned word that it is spelled or used like, if any.
    pub(super) like: Option<String>,
}

#[derive(Clone, Serialize)]
pub(super) struct Rut {
    /// As a query names it.
    pub(super) name: String,
    pub(super) in_words: String,
    pub(super) finds: usize,
    pub(super) of: usize,
}
