//! What the ranker is told about one document.

use std::ops::Range;

/// A reader's decision about a document of a collection.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    /// The document's position in the collection.
    pub document: usize,
    /// Whether it has the theme.
    pub is_relevant: bool,
    /// The bytes of its text that show the theme. They teach nothing unless it is relevant.
    pub marks: Vec<Range<usize>>,
}

impl Judgement {
    /// By position, for a collection of this many documents: whether each is relevant, if it has been read.
    pub fn by_position(judgements: &[Self], documents: usize) -> Vec<Option<bool>> {
        let mut labels = vec![None; documents];
        for judgement in judgements {
            labels[judgement.document] = Some(judgement.is_relevant);
        }
        labels
    }

    /// A decision with no marks.
    pub fn new(document: usize, is_relevant: bool) -> Self {
        Self {
            document,
            is_relevant,
            marks: Vec::new(),
        }
    }
}
