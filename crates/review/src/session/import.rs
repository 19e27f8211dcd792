//! Labels, marks and notes from a table. Importing the same table again never undoes the reader's
//! changes.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use oldbailey_themes::{Agreement, Judgement, Label, Quote, join_notes};

use super::view::View;
use crate::error::{Disagreement, Error};
use crate::project::Record;
use crate::project::schema::v2::{Chosen, Event};
use crate::quoting::{mark_event, quote_at, with_signs};
use crate::verdict::Verdict;

/// What became of the labels of an import.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// New to the project.
    pub added: usize,
    /// The project said the same already.
    pub known: usize,
    /// Imported before, and changed or withdrawn by the reader since. The change stands.
    pub revised: usize,
}

/// Whose label is to stand, where an import disagrees with the project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Settlement {
    Mine,
    Theirs,
}

/// By the document's id.
pub(crate) type Settlements = HashMap<String, Settlement>;

/// Adds the events for all the labels, or fails with all that contradict the project and are not settled.
pub(super) fn import(
    view: View,
    labels: &[Label],
    judgements: &[Judgement],
    settlements: &Settlements,
    events: &mut Vec<Event>,
) -> Result<Imported, Error> {
    let quoted: HashMap<usize, &Judgement> =
        judgements.iter().map(|it| (it.document, it)).collect();
    let blank = Record::default();
    let mut imported = Imported::default();
    let mut seen = HashSet::new();
    let (mut disagreements, mut agreement) = (Vec::new(), Agreement::default());
    for label in labels {
        let position = view.catalogue.position(&label.id)?;
        if !seen.insert(position) {
            return Err(Error::Refused(format!("{:?} is imported twice", label.id)));
        }
        if label.relevant.is_none() && label.note.trim().is_empty() {
            continue;
        }
        let record = view.record(position).unwrap_or(&blank);
        let key = view.key(position, events);
        let added_before = imported.added;
        let mut standing = record
            .decision()
            .filter(|it| it.verdict == Verdict::Relevant)
            .map(|it| it.number);
        if let Some((own, theirs)) = record.label().zip(label.relevant) {
            agreement.add(own, theirs);
        }
        let settlement = settlements.get(&label.id).copied();
        match label_event(record, &key, label, settlement, &mut imported) {
            Ok(event) => events.extend(event),
            Err(disagreement) => disagreements.push(disagreement),
        }
        if imported.added > added_before {
            standing = Some(view.number_of_last(events));
        }

        if label.relevant == Some(true)
            && let Some(decision) = standing
            && let Some(judgement) = quoted.get(&position).filter(|it| !it.marks.is_empty())
        {
            let text = view.catalogue.collection.text(position)?;
            for quote in unseen_quotes(record, &text, &judgement.marks)? {
                events.push(mark_event(&key, decision, quote));
            }
        }

        let text = join_notes(&record.note, &unseen_lines(record, &label.note));
        if text != record.note {
            events.push(Event::Note {
                document: key,
                text,
            });
        }
    }
    if !disagreements.is_empty() {
        return Err(Error::ImportConflict {
            disagreements,
            agreement,
        });
    }
    Ok(imported)
}

/// The event that the label calls for, if any. It is counted in `imported`.
fn label_event(
    record: &Record,
    key: &str,
    label: &Label,
    settlement: Option<Settlement>,
    imported: &mut Imported,
) -> Result<Option<Event>, Disagreement> {
    let verdict = match label.relevant {
        Some(true) => Verdict::Relevant,
        Some(false) => Verdict::Irrelevant,
        None => return Ok(None),
    };
    let was_imported_before = record.imported.contains(&verdict);
    // This records the table's verdict without letting it stand, so that it is not brought again.
    let agree = || Event::Agree {
        document: key.to_owned(),
        verdict: verdict.into(),
    };
    match (record.verdict(), settlement) {
        (Some(standing), _) if standing == verdict => {
            imported.known += 1;
            Ok((!was_imported_before).then(agree))
        }
        (_, None | Some(Settlement::Mine)) if was_imported_before => {
            imported.revised += 1;
            Ok(None)
        }
        (None | Some(Verdict::Skipped), _) | (_, Some(Settlement::Theirs)) => {
            imported.added += 1;
            Ok(Some(Event::Decide {
                document: key.to_owned(),
                verdict: verdict.into(),
                chosen: Chosen::Import,
                query: None,
                imported: true,
            }))
        }
        (Some(_), Some(Settlement::Mine)) => {
            imported.revised += 1;
            Ok(Some(agree()))
        }
        (Some(standing), None) => Err(Disagreement {
            id: label.id.clone(),
            standing,
            imported: verdict,
        }),
    }
}

/// The quotations at these bytes, without those that the record has, or had until the reader
/// removed them.
fn unseen_quotes(record: &Record, text: &str, spans: &[Range<usize>]) -> Result<Vec<Quote>, Error> {
    let seen: Vec<&Quote> = record.all_marks.iter().map(|mark| &*mark.quote).collect();
    let seen_letters: HashSet<String> = seen.iter().map(|it| letters(&it.words)).collect();
    let places = Quote::locate_all(seen, text).into_iter().flatten();
    let places: Vec<Range<usize>> = places.map(|words| with_signs(text, words)).collect();

    let mut unseen = Vec::new();
    for span in spans {
        if text.get(span.clone()).is_none() {
            let message = "an imported mark lies outside its document's text";
            return Err(Error::Refused(message.to_owned()));
        }
        let span = with_signs(text, span.clone());
        // Other words may have been hidden when it was marked, and a cell runs neighbours together.
        let has_seen_place = places.iter().any(|place| place.start == span.start)
            && places.iter().any(|place| place.end == span.end);
        let quote = quote_at(text, span);
        // A cell can't say which occurrence of its words is meant.
        let has_seen_words = seen_letters.contains(&letters(&quote.words));
        if !has_seen_place && !has_seen_words && !unseen.contains(&quote) {
            unseen.push(quote);
        }
    }
    Ok(unseen)
}

fn letters(words: &str) -> String {
    words
        .to_lowercase()
        .replace(|it: char| !it.is_alphanumeric(), "")
}

/// `note` without the lines that the record's note has, or had until the reader changed it.
fn unseen_lines(record: &Record, note: &str) -> String {
    let has_been_seen = |line: &str| !line.is_empty() && record.lines_noted.contains(line);
    let unseen: Vec<&str> = note
        .split('\n')
        .filter(|line| !has_been_seen(line.trim()))
        .collect();
    unseen.join("\n").trim_matches('\n').to_owned()
}
