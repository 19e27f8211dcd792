//! Puts documents together, and finds the faults that show only when they are.

use foldhash::{HashMap, HashMapExt, HashSet};

use super::stream::{DocumentStream, Place};
use super::{Document, Documents};
use crate::Error;

/// Everything in `stream`, with distinct ids and no stray labels.
pub(super) fn collect(mut stream: DocumentStream) -> Result<Documents, Error> {
    let mut documents = Vec::new();
    let mut places = Vec::new();
    while let Some(document) = stream.next() {
        documents.push(document?);
        places.push(stream.place());
    }
    let sources = Sources {
        stream: &stream,
        places: &places,
    };
    check_labels(&documents, &sources)?;
    let repeats = find_repeats(&documents, &sources)?;
    let gave_sets = merge(&mut documents, &repeats);
    tracing::info!(documents = documents.len(), "read");
    Ok(Documents {
        documents,
        label_sets: stream.label_sets() || gave_sets,
        merged_rows: repeats.len(),
        ..summary(stream)
    })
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
    let sources = Sources {
        stream: &stream,
        places: &[stream.place()],
    };
    check_labels(&[all_labels], &sources)?;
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

/// Where each document came from.
struct Sources<'a> {
    stream: &'a DocumentStream,
    places: &'a [Place],
}

impl Sources<'_> {
    fn describe(&self, document: usize) -> String {
        self.stream.describe(self.places[document])
    }

    fn is_row(&self, document: usize) -> bool {
        self.places[document].line.is_some()
    }
}

/// A row with the id and text of an earlier one, as tagging programs export a passage for each tag.
struct Repeat {
    first: usize,
    again: usize,
}

fn find_repeats(documents: &[Document], sources: &Sources) -> Result<Vec<Repeat>, Error> {
    let mut firsts: HashMap<&str, usize> = HashMap::with_capacity(documents.len());
    let mut repeats = Vec::new();
    for (again, document) in documents.iter().enumerate() {
        let first = *firsts.entry(&document.id).or_insert(again);
        if first == again {
            continue;
        }
        let earlier = &documents[first];
        let is_same = earlier.text == document.text
            && earlier.date == document.date
            && earlier.origin == document.origin
            && !document.origin.is_old_bailey();
        if !is_same {
            return Err(Error::DuplicateId {
                id: document.id.clone(),
                first: sources.describe(first),
                second: sources.describe(again),
            });
        }
        if let ([one], [other]) = (&earlier.labels[..], &document.labels[..])
            && let (Some(this), Some(that)) = (yes_or_no(one), yes_or_no(other))
            && this != that
        {
            return Err(Error::OppositeLabels {
                id: document.id.clone(),
                first: format!("`{one}` in {}", sources.describe(first)),
                second: format!("`{other}` in {}", sources.describe(again)),
            });
        }
        repeats.push(Repeat { first, again });
    }
    Ok(repeats)
}

/// Folds each repeat into its first row, and says whether that gave any document several labels.
fn merge(documents: &mut Vec<Document>, repeats: &[Repeat]) -> bool {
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

/// A label, and the documents that have it.
struct Usage<'a> {
    label: &'a str,
    first: usize,
    count: usize,
}

/// Refuses a label that is probably not one: another spelling, several labels, or a header.
fn check_labels(documents: &[Document], sources: &Sources) -> Result<(), Error> {
    let mut usages: Vec<Usage> = Vec::new();
    let mut numbers: HashMap<&str, usize> = HashMap::new();
    for (first, document) in documents.iter().enumerate() {
        for label in &document.labels {
            let number = *numbers.entry(label).or_insert(usages.len());
            match usages.get_mut(number) {
                Some(usage) => usage.count += 1,
                None => usages.push(Usage {
                    label,
                    first,
                    count: 1,
                }),
            }
        }
    }

    if let Some([one, other]) = alike(&usages, str::to_lowercase) {
        return Err(Error::LabelCase {
            first: one.label.to_owned(),
            second: other.label.to_owned(),
            place: sources.describe(other.first),
        });
    }
    let reader = sources.stream.reader();
    if reader.labels_as_written {
        return Ok(());
    }
    usages.retain(|usage| sources.is_row(usage.first));
    if let Some([one, other]) = alike_in_meaning(&usages) {
        return Err(Error::LabelSpelling {
            first: one.label.to_owned(),
            second: other.label.to_owned(),
            place: sources.describe(other.first),
        });
    }
    for usage in &usages {
        if let Some(separator) = separator_in(usage.label, |part| numbers.contains_key(part)) {
            return Err(Error::JoinedLabels {
                label: usage.label.to_owned(),
                separator,
                place: sources.describe(usage.first),
            });
        }
    }
    if !reader.table.columns.is_empty()
        && let [top, others @ ..] = &usages[..]
        && (top.first, top.count) == (0, 1)
        && others.len() > 1
        && others.iter().all(|usage| usage.count > 1)
    {
        return Err(Error::HeaderAsRow {
            label: top.label.to_owned(),
            place: sources.describe(0),
        });
    }
    Ok(())
}

/// The first two labels that have the same `key`.
fn alike<'a, K: Eq + std::hash::Hash>(
    usages: &'a [Usage<'a>],
    key: impl Fn(&str) -> K,
) -> Option<[&'a Usage<'a>; 2]> {
    let mut seen = HashMap::new();
    usages
        .iter()
        .find_map(|usage| Some([seen.insert(key(usage.label), usage)?, usage]))
}

/// Two labels such as `1` and `TRUE` where all say yes or no, or `1` and `01` where all are numbers.
fn alike_in_meaning<'a>(usages: &'a [Usage<'a>]) -> Option<[&'a Usage<'a>; 2]> {
    let number = |label: &str| label.parse::<i64>().ok();
    if usages.iter().all(|usage| yes_or_no(usage.label).is_some()) {
        alike(usages, yes_or_no)
    } else if usages.iter().all(|usage| number(usage.label).is_some()) {
        alike(usages, number)
    } else {
        None
    }
}

/// The mark at which `label` splits into other labels, as `drink#poverty` does.
fn separator_in(label: &str, is_label: impl Fn(&str) -> bool) -> Option<char> {
    // The rest are common within names, as in `theft, petty`, so every part must be a label.
    const RARE_IN_NAMES: [char; 3] = ['#', ';', '|'];
    for separator in RARE_IN_NAMES.into_iter().chain([',', '/', '+', '&']) {
        let parts: Vec<&str> = label
            .split(separator)
            .map(str::trim)
            .filter(|part| !part.is_empty())
            .collect();
        let known = parts.iter().filter(|part| is_label(part)).count();
        let needed = if RARE_IN_NAMES.contains(&separator) {
            1
        } else {
            parts.len()
        };
        if parts.len() > 1 && known >= needed {
            return Some(separator);
        }
    }
    None
}

fn yes_or_no(label: &str) -> Option<bool> {
    match label.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" => Some(true),
        "no" | "n" | "false" | "0" => Some(false),
        _ => None,
    }
}
