//! Where the marks stand in today's texts. Each is looked for once, since that means reading its
//! document.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use oldbailey_index::{Collection, Error};
use oldbailey_themes::Quote;

use super::spans::PageSpan;
use crate::project::Mark;
use crate::quoting::with_signs;

#[derive(Clone)]
pub(super) struct Place {
    pub bytes: Range<usize>,
    pub on_page: PageSpan,
}

pub(super) struct MarkPlaces {
    collection: Collection,
    /// By the number of the mark's entry.
    known: Mutex<HashMap<u32, Option<Place>>>,
}

impl MarkPlaces {
    pub(super) fn new(collection: Collection) -> Self {
        Self {
            collection,
            known: Mutex::default(),
        }
    }

    /// The place of each of a document's marks, or `None` for one that its text no longer has.
    pub(super) fn of(&self, position: usize, marks: &[Mark]) -> Result<Vec<Option<Place>>, Error> {
        let is_new = |mark: &&Mark| !self.known().contains_key(&mark.number);
        let new_marks: Vec<&Mark> = marks.iter().filter(is_new).collect();
        if !new_marks.is_empty() {
            // The lock is not held meanwhile, so that a key never waits for the ranker's search.
            let text = self.collection.text(position)?;
            let found = Quote::locate_all(new_marks.iter().map(|mark| &*mark.quote), &text);
            for (mark, words) in new_marks.iter().zip(found) {
                let place = words.map(|words| Place::new(&text, words));
                self.known().insert(mark.number, place);
            }
        }
        let known = self.known();
        Ok(marks.iter().map(|it| known[&it.number].clone()).collect())
    }

    fn known(&self) -> MutexGuard<'_, HashMap<u32, Option<Place>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Place {
    fn new(text: &str, words: Range<usize>) -> Self {
        let bytes = with_signs(text, words);
        Self {
            on_page: PageSpan::of(text, bytes.clone()),
            bytes,
        }
    }
}
