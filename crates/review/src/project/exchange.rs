//! Labels into and out of a project.

use std::collections::HashSet;
use std::io::{self, Write};

use oldbailey_corpus::{Document, spreadsheet_safe};
use oldbailey_themes::{Label, join_notes};

use super::event::{Chosen, Event, Verdict};
use super::{Ledger, Project, cite};
use crate::Error;

/// What became of the labels of an import.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// New to the project.
    pub added: usize,
    /// The project said the same already.
    pub known: usize,
    /// Imported before and changed by the reader since. The change stands.
    pub revised: usize,
}

impl Project {
    /// Adds all the labels, or none if one contradicts the project. Each document comes once.
    pub(crate) fn import(&mut self, labels: &[(&Document, &Label)]) -> Result<Imported, Error> {
        self.store.write(|ledger, events| {
            let mut imported = Imported::default();
            let mut seen = HashSet::new();
            for &(document, label) in labels {
                if !seen.insert(&label.id) {
                    return Err(Error::Refused(format!("{:?} is imported twice", label.id)));
                }
                let verdict = news(ledger, label, &mut imported)?;
                let note = join_notes(ledger.note(&label.id), &label.note);
                let note = (note != ledger.note(&label.id)).then_some(note);
                if verdict.is_some() || note.is_some() {
                    cite(ledger, document, events);
                }
                let id = || label.id.clone();
                events.extend(verdict.map(|verdict| Event::Decide {
                    document: id(),
                    verdict,
                    chosen: Chosen::Import,
                    query: None,
                }));
                events.extend(note.map(|text| Event::Note {
                    document: id(),
                    text,
                }));
            }
            Ok(imported)
        })
    }

    /// Every decision and note as CSV, in the order of reading, safe to open in a spreadsheet.
    pub fn export(&mut self) -> Result<Vec<u8>, Error> {
        let mut csv = Vec::new();
        write_csv(self.ledger()?, &mut csv).map_err(|error| Error::Storage(error.into()))?;
        Ok(csv)
    }
}

/// The verdict that `label` adds to the project, if it adds one.
fn news(ledger: &Ledger, label: &Label, tally: &mut Imported) -> Result<Option<Verdict>, Error> {
    let Some(relevant) = label.relevant else {
        return Ok(None);
    };
    let imported = if relevant {
        Verdict::Relevant
    } else {
        Verdict::Irrelevant
    };
    let decisions = ledger
        .record(&label.id)
        .map_or(&[][..], |record| &record.decisions);
    let came_before = decisions
        .iter()
        .any(|d| d.chosen == Chosen::Import && d.verdict == imported);
    match ledger.verdict(&label.id) {
        Some(standing) if standing == imported => tally.known += 1,
        Some(_) if came_before => tally.revised += 1,
        None | Some(Verdict::Skipped) => {
            tally.added += 1;
            return Ok(Some(imported));
        }
        Some(standing) => {
            return Err(Error::ImportConflict {
                id: label.id.clone(),
                standing,
                imported,
            });
        }
    }
    Ok(None)
}

fn write_csv(ledger: &Ledger, out: &mut impl Write) -> io::Result<()> {
    // Without a byte-order mark, Excel garbles every dash and pound sign.
    out.write_all("\u{feff}".as_bytes())?;
    // Some spreadsheets split bare cells at semicolons too, and would find a formula after one.
    let mut csv = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(out);
    let header = [
        "id", "relevant", "note", "date", "link", "opening", "skipped", "chosen", "time",
    ];
    csv.write_record(header)?;
    for (id, record) in ledger.in_reading_order() {
        let (citation, decision) = (&record.citation, record.decisions.last());
        let skipped = decision.is_some_and(|decision| decision.verdict == Verdict::Skipped);
        let row = [
            id,
            record
                .label()
                .map_or("", |relevant| if relevant { "yes" } else { "no" }),
            &record.note,
            &citation
                .date
                .as_ref()
                .map(|date| date.to_string())
                .unwrap_or_default(),
            citation.link.as_deref().unwrap_or_default(),
            &citation.opening,
            if skipped { "yes" } else { "" },
            decision.map_or("", |decision| decision.chosen.name()),
            &decision
                .map(|decision| format!("{:.0}", decision.time))
                .unwrap_or_default(),
        ];
        csv.write_record(row.map(|cell| spreadsheet_safe(cell).into_owned()))?;
    }
    csv.flush()
}
