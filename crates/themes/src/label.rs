//! What a reader says about one document.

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

/// Both notes, unless one already says all that the other does.
pub fn join_notes(standing: &str, other: &str) -> String {
    if standing.contains(other.trim()) {
        standing.to_owned()
    } else if other.contains(standing.trim()) {
        other.to_owned()
    } else {
        format!("{standing}\n{other}")
    }
}
