//! What a reader says about one document.

use std::collections::HashSet;

/// What a reader has said about one document.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// The document's id.
    pub id: String,
    /// `None` if it is unread.
    pub relevant: Option<bool>,
    /// May be empty.
    pub note: String,
}

impl Label {
    /// Adds to the note, on a new line, unless it says that already.
    pub fn add_note(&mut self, note: &str) {
        self.note = join_notes(&self.note, note);
    }
}

/// The standing note, and after it the other's lines that it lacks.
///
/// ```
/// use oldbailey_themes::join_notes;
/// assert_eq!(join_notes("not drunk\nask", "drunk\nask"), "not drunk\nask\ndrunk");
/// ```
pub fn join_notes(standing: &str, other: &str) -> String {
    if standing.trim().is_empty() && !other.trim().is_empty() {
        return other.to_owned();
    }
    let known: HashSet<&str> = standing.lines().map(str::trim).chain([""]).collect();
    let mut joined = standing.to_owned();
    for line in other.lines().filter(|line| !known.contains(line.trim())) {
        joined.extend(["\n", line]);
    }
    joined
}
