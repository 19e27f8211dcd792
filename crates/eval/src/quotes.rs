//! The passages that a labelled document says show its labels, for a simulated reader to mark.

use std::collections::BTreeMap;
use std::ops::Range;

use oldbailey_corpus::{Document, Field};
use oldbailey_themes::Quote;
use serde::Deserialize;

use crate::error::Error;

#[derive(Deserialize)]
#[serde(untagged)]
enum Quotations {
    One(String),
    Several(Vec<String>),
}

fn quotes_of(document: &Document) -> Option<&Field> {
    let is_quotes =
        |name: &str| name.eq_ignore_ascii_case("quotes") || name.eq_ignore_ascii_case("quote");
    document.fields.iter().find(|cell| is_quotes(&cell.name))
}

/// Whether any of the documents has `quotes` for a simulated reader to mark.
pub fn has_quotes(documents: &[Document]) -> bool {
    documents
        .iter()
        .any(|document| quotes_of(document).is_some())
}

/// The bytes of the first quotation for each of a document's labels that has any.
///
/// Its `quotes` are a JSON object with a list for each label, or else plain text with a quotation on
/// each line, which serves for all its labels.
pub(crate) fn first_quotes(
    document: &Document,
) -> Result<BTreeMap<String, Vec<Range<usize>>>, Error> {
    let Some(cell) = quotes_of(document) else {
        return Ok(BTreeMap::new());
    };
    let by_label: BTreeMap<String, Quotations> = if cell.value.starts_with('{') {
        serde_json::from_str(&cell.value).map_err(|_| Error::BadQuotes(document.id.clone()))?
    } else {
        let lines = || Quotations::Several(cell.value.lines().map(str::to_owned).collect());
        document
            .labels
            .iter()
            .map(|label| (label.clone(), lines()))
            .collect()
    };

    let mut marks = BTreeMap::new();
    for (label, quotations) in by_label {
        let first = match &quotations {
            Quotations::One(only) => Some(only),
            Quotations::Several(all) => all.first(),
        };
        let Some(first) = first.filter(|it| it.contains(char::is_alphanumeric)) else {
            continue;
        };
        let spans = match document.text.find(first) {
            Some(start) => Some(vec![Range {
                start,
                end: start + first.len(),
            }]),
            None => Quote::find_typed(first, &document.text),
        };
        let not_found = || Error::UnknownQuote {
            id: document.id.clone(),
            label: label.clone(),
        };
        marks.insert(
            oldbailey_corpus::normalise(&label),
            spans.ok_or_else(not_found)?,
        );
    }
    Ok(marks)
}
