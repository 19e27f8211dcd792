//! Where two readers differ.

use oldbailey_index::Collection;

use crate::agreement::Agreement;
use crate::error::Error;
use crate::find::Find;
use crate::judgement::Judgement;
use crate::labels::MatchedLabels;

/// Two readers' labels for one collection, side by side.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// How far they agree.
    pub agreement: Agreement,
    /// The documents that one calls relevant and the other does not, in the collection's order.
    pub disputed: Vec<Disputed>,
}

/// A document on which two readers disagree.
#[derive(Clone, Debug)]
pub struct Disputed {
    /// Its position.
    pub position: usize,
    /// Whether it is the first reader who calls it relevant.
    pub is_firsts_find: bool,
    /// The document, with the first reader's quotations and note.
    pub first: Find,
    /// The same, with the second's.
    pub second: Find,
}

impl Comparison {
    /// Compares the documents that both have judged.
    ///
    /// # Errors
    /// If the collection can no longer be read.
    pub fn new(
        collection: &Collection,
        first: &MatchedLabels,
        second: &MatchedLabels,
    ) -> Result<Self, Error> {
        let said_by = |labels: &MatchedLabels, judgement: &Judgement| {
            Find::new(collection, judgement, labels.note_at(judgement.document))
        };
        let (mut agreement, mut disputed) = (Agreement::default(), Vec::new());
        let seconds = second.judgements();
        for own in first.judgements() {
            let Ok(place) = seconds.binary_search_by_key(&own.document, |it| it.document) else {
                continue;
            };
            agreement.add(own.is_relevant, seconds[place].is_relevant);
            if own.is_relevant != seconds[place].is_relevant {
                disputed.push(Disputed {
                    position: own.document,
                    is_firsts_find: own.is_relevant,
                    first: said_by(first, &own)?,
                    second: said_by(second, &seconds[place])?,
                });
            }
        }
        Ok(Self {
            agreement,
            disputed,
        })
    }
}
