//! Finds labels that are probably slips, which shows only when all of them are known.

use foldhash::{HashMap, HashMapExt, HashSet};
use unicode_normalization::UnicodeNormalization;

use super::document::Document;
use super::labels::yes_or_no;
use super::places::Places;
use crate::Error;

/// A label, and the documents that have it.
struct Usage<'a> {
    label: &'a str,
    first: usize,
    count: usize,
}

/// Refuses a label that is probably not one: another spelling, several labels, or a header.
pub(super) fn check_labels(documents: &[Document], places: &Places) -> Result<(), Error> {
    let mut usages = count_labels(documents);
    if let Some([one, other]) = alike(&usages, str::to_lowercase) {
        return Err(Error::LabelCase {
            first: one.label.to_owned(),
            second: other.label.to_owned(),
            place: places.describe(other.first),
        });
    }
    let reader = places.stream.reader();
    if reader.labels_as_written {
        return Ok(());
    }
    let labels: HashSet<&str> = usages.iter().map(|usage| usage.label).collect();
    usages.retain(|usage| places.is_row(usage.first));
    if let Some([one, other]) = alike(&usages, plain_spelling).or_else(|| alike_in_meaning(&usages))
    {
        return Err(Error::LabelSpelling {
            first: one.label.to_owned(),
            second: other.label.to_owned(),
            place: places.describe(other.first),
        });
    }
    for usage in &usages {
        if let Some(separator) = separator_in(usage.label, |part| labels.contains(part)) {
            return Err(Error::JoinedLabels {
                label: usage.label.to_owned(),
                separator,
                place: places.describe(usage.first),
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
            place: places.describe(0),
        });
    }
    Ok(())
}

/// The labels in the order of their first use.
fn count_labels(documents: &[Document]) -> Vec<Usage<'_>> {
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
    usages
}

/// A label without what typing and pasting add to it: a final stop, wide or invisible characters,
/// and one way or another of joining its words.
fn plain_spelling(label: &str) -> String {
    let is_visible = |c: &char| !matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}');
    let narrow: String = label.nfkc().filter(is_visible).collect();
    let bare = narrow.trim_end_matches(['.', ',', ';', ':', '。', ' ']);
    if bare.is_empty() {
        return narrow;
    }
    bare.to_lowercase()
        .replace(['_', '-'], " ")
        .replace("  ", " ")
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
