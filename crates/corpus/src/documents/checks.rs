//! Puts documents together, and finds the faults that show only when they are.

use foldhash::HashSet;

use super::document::{Document, Documents};
use super::merge::{digest, find_repeats, merge};
use super::places::Places;
use super::slips::check_labels;
use super::stream::DocumentStream;
use crate::Error;

/// Everything in `stream`, with distinct ids and no stray labels. `set_aside` may take a document's text.
///
/// It also gives the digest of each row's text, or `None` for a row that was merged into an earlier one.
pub(super) fn collect(
    mut stream: DocumentStream,
    mut set_aside: impl FnMut(&mut Document),
) -> Result<(Documents, Vec<Option<u128>>), Error> {
    let (mut documents, mut digests, mut places) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(mut document) = stream.next().transpose()? {
        digests.push(Some(digest(&document.text)));
        set_aside(&mut document);
        documents.push(document);
        places.push(stream.place());
    }
    let places = Places {
        stream: &stream,
        by_document: &places,
    };
    check_labels(&documents, &places)?;
    let repeats = find_repeats(&documents, &digests, &places)?;
    let gave_sets = merge(&mut documents, &repeats);
    for repeat in &repeats {
        digests[repeat.again] = None;
    }
    tracing::info!(documents = documents.len(), "read");
    let collection = Documents {
        documents,
        label_sets: stream.label_sets() || gave_sets,
        merged_rows: repeats.len(),
        ..summary(stream)
    };
    Ok((collection, digests))
}

/// Does for a stream of trials what [`collect`] does, but gives the documents away in batches.
/// Trials' ids are distinct already, so only their labels need a check.
pub(super) fn hand_over_trials<E: From<Error>>(
    mut stream: DocumentStream,
    mut take: impl FnMut(Vec<Document>) -> Result<(), E>,
) -> Result<Documents, E> {
    const BATCH: usize = 2048;
    let mut seen = HashSet::default();
    let mut all_labels = Document::default();
    loop {
        let batch: Vec<Document> = stream.by_ref().take(BATCH).collect::<Result<_, _>>()?;
        if batch.is_empty() {
            break;
        }
        for label in batch.iter().flat_map(|document| &document.labels) {
            if seen.insert(label.clone()) {
                all_labels.labels.push(label.clone());
            }
        }
        take(batch)?;
    }
    let places = Places {
        stream: &stream,
        by_document: &[stream.place()],
    };
    check_labels(&[all_labels], &places)?;
    Ok(summary(stream))
}

/// What a finished stream can say of its documents.
fn summary(mut stream: DocumentStream) -> Documents {
    Documents {
        label_sets: stream.label_sets(),
        invented: stream.invented(),
        skipped: stream.take_skipped(),
        missing_labels: stream.take_missing_labels(),
        ..Documents::default()
    }
}
