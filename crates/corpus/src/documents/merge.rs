//! Makes one document of rows with one id and one text, and refuses any other repeated id.

use foldhash::{HashMap, HashMapExt};
use xxhash_rust::xxh3::xxh3_128;

use super::document::Document;
use super::labels::yes_or_no;
use super::places::Places;
use crate::Error;

/// A row with the id and text of an earlier one, as tagging programs export a passage for each tag.
pub(super) struct Repeat {
    first: usize,
    pub(super) again: usize,
}

pub(super) fn digest(text: &str) -> u128 {
    xxh3_128(text.as_bytes())
}

/// `digests` stand for the texts, which the documents may no longer have.
pub(super) fn find_repeats(
    documents: &[Document],
    digests: &[Option<u128>],
    places: &Places,
) -> Result<Vec<Repeat>, Error> {
    let mut firsts: HashMap<&str, usize> = HashMap::with_capacity(documents.len());
    let mut repeats = Vec::new();
    for (again, document) in documents.iter().enumerate() {
        let first = *firsts.entry(&document.id).or_insert(again);
        if first == again {
            continue;
        }
        let earlier = &documents[first];
        let is_same = digests[first] == digests[again]
            && earlier.date == document.date
            && earlier.origin == document.origin
            && !document.origin.is_old_bailey();
        if !is_same {
            return Err(Error::DuplicateId {
                id: document.id.clone(),
                first: places.describe(first),
                second: places.describe(again),
            });
        }
        if let ([one], [other]) = (&earlier.labels[..], &document.labels[..])
            && let (Some(this), Some(that)) = (yes_or_no(one), yes_or_no(other))
            && this != that
        {
            return Err(Error::OppositeLabels {
                id: document.id.clone(),
                first: format!("`{one}` in {}", places.describe(first)),
                second: format!("`{other}` in {}", places.describe(again)),
            });
        }
        repeats.push(Repeat { first, again });
    }
    Ok(repeats)
}

/// Folds each repeat into its first row, and says whether that gave any document several labels.
pub(super) fn merge(documents: &mut Vec<Document>, repeats: &[Repeat]) -> bool {
    let mut gave_sets = false;
    let mut is_first = vec![true; documents.len()];
    for repeat in repeats {
        is_first[repeat.again] = false;
        let again = std::mem::take(&mut documents[repeat.again]);
        let first = &mut documents[repeat.first];
        first.is_labelled |= again.is_labelled;
        first.link = first.link.take().or(again.link);
        add_new(&mut first.labels, again.labels);
        add_new(&mut first.fields, again.fields);
        gave_sets |= first.labels.len() > 1;
    }
    let mut keep = is_first.into_iter();
    documents.retain(|_| keep.next() == Some(true));
    gave_sets
}

fn add_new<T: PartialEq>(items: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !items.contains(&item) {
            items.push(item);
        }
    }
}
