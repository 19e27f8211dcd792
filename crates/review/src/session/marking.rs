//! The rules for marks. Each belongs to a decision that its document is relevant, so that undoing
//! the decision takes its marks back too.

use super::Session;
use super::view::View;
use crate::error::Error;
use crate::project::schema::v2::Event;
use crate::project::{Mark, Record};

/// How the page names a mark.
#[derive(serde::Deserialize)]
pub(crate) struct MarkName {
    pub id: String,
    /// The number of the mark's entry.
    pub mark: u32,
}

impl Session {
    /// Removes a mark. The document's decision stands.
    pub(crate) fn unmark(&mut self, name: &MarkName) -> Result<(), Error> {
        self.write(|view, events| {
            let (record, mark) = find_mark(view, name)?;
            if !mark.is_removed {
                events.push(Event::Unmark {
                    document: record.key.clone(),
                    mark: mark.number,
                });
            }
            Ok(())
        })
    }

    /// Puts back a mark that was removed, unless its words have been marked again since.
    pub(crate) fn restore(&mut self, name: &MarkName) -> Result<(), Error> {
        self.write(|view, events| {
            let (record, mark) = find_mark(view, name)?;
            if !record.has_marked(&mark.quote) {
                events.push(Event::Restore {
                    document: record.key.clone(),
                    mark: mark.number,
                });
            }
            Ok(())
        })
    }
}

/// The named mark and its record, provided that its decision has not been undone.
fn find_mark<'a>(view: View<'a>, name: &MarkName) -> Result<(&'a Record, &'a Mark), Error> {
    for record in &view.state.records {
        if let Some(mark) = record.all_marks.iter().find(|it| it.number == name.mark)
            && view.id(record) == name.id
            && !record.has_undone(mark.decision)
        {
            return Ok((record, mark));
        }
    }
    Err(Error::changed_in_another_tab(&name.id))
}
