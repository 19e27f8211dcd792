//! Labels and notes from a table. Importing the same table again never undoes the reader's changes.

use std::collections::HashSet;

use oldbailey_themes::{Label, join_notes};

use super::view::View;
use crate::error::Error;
use crate::project::Record;
use crate::project::schema::v2::{Chosen, Event};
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

/// Adds the events for all the labels, or fails if one contradicts the project.
pub(super) fn import(
    view: View,
    labels: &[Label],
    events: &mut Vec<Event>,
) -> Result<Imported, Error> {
    let blank = Record::default();
    let mut imported = Imported::default();
    let mut seen = HashSet::new();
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
        events.extend(label_event(record, &key, label, &mut imported)?);

        let text = join_notes(&record.note, &unseen_lines(record, &label.note));
        if text != record.note {
            events.push(Event::Note {
                document: key,
                text,
            });
        }
    }
    Ok(imported)
}

/// The event that the label calls for, if any. It is counted in `imported`.
fn label_event(
    record: &Record,
    key: &str,
    label: &Label,
    imported: &mut Imported,
) -> Result<Option<Event>, Error> {
    let verdict = match label.relevant {
        Some(true) => Verdict::Relevant,
        Some(false) => Verdict::Irrelevant,
        None => return Ok(None),
    };
    let was_imported_before = record.imported.contains(&verdict);
    match record.verdict() {
        Some(standing) if standing == verdict => {
            imported.known += 1;
            Ok((!was_imported_before).then(|| Event::Agree {
                document: key.to_owned(),
                verdict: verdict.into(),
            }))
        }
        _ if was_imported_before => {
            imported.revised += 1;
            Ok(None)
        }
        None | Some(Verdict::Skipped) => {
            imported.added += 1;
            Ok(Some(Event::Decide {
                document: key.to_owned(),
                verdict: verdict.into(),
                chosen: Chosen::Import,
                query: None,
                imported: true,
            }))
        }
        Some(standing) => Err(Error::ImportConflict {
            id: label.id.clone(),
            standing,
            imported: verdict,
        }),
    }
}

/// `note` without the lines that the record's note has, or had until the reader changed it.
fn unseen_lines(record: &Record, note: &str) -> String {
    let has_been_seen = |line: &str| {
        let mut notes = record.earlier_notes.iter().chain([&record.note]);
        !line.is_empty() && notes.any(|seen| seen.contains(line))
    };
    let unseen: Vec<&str> = note
        .split('\n')
        .filter(|line| !has_been_seen(line.trim()))
        .collect();
    unseen.join("\n").trim_matches('\n').to_owned()
}
