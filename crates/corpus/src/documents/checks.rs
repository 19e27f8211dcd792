//! Faults that show only when documents are seen together.

use foldhash::{HashMap, HashMapExt, HashSet};

use crate::{Document, Error};

/// `place` says where the document at an index came from.
pub(super) fn check(documents: &[Document], place: impl Fn(usize) -> String) -> Result<(), Error> {
    let mut ids: HashMap<&str, usize> = HashMap::with_capacity(documents.len());
    let mut labels: HashSet<&str> = HashSet::default();
    let mut spellings: HashMap<String, &str> = HashMap::new();
    for (index, document) in documents.iter().enumerate() {
        if let Some(first) = ids.insert(&document.id, index) {
            let id = document.id.clone();
            return Err(Error::DuplicateId {
                id,
                first: place(first),
                second: place(index),
            });
        }
        for label in document.labels.iter().filter(|label| labels.insert(label)) {
            if let Some(first) = spellings.insert(label.to_lowercase(), label) {
                let (first, second) = (first.to_owned(), label.clone());
                return Err(Error::LabelCase {
                    first,
                    second,
                    place: place(index),
                });
            }
        }
    }
    Ok(())
}
