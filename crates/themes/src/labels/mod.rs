//! Tables of labels, and the rules by which a label reaches its document or is refused.

mod error;
mod finder;
mod index;
mod openings;
mod spreadsheet;
mod table;

use std::collections::HashMap;
use std::ops::Range;

use oldbailey_corpus::{Document, Hide};
use oldbailey_index::Collection;

pub use self::error::{LabelConflict, LabelError, LabelPlace, LabelProblem};
use self::finder::Finder;
use self::index::DocumentIndex;
pub use self::openings::opening;
pub(crate) use self::spreadsheet::may_have_become;
pub(crate) use self::table::LabelRow;
pub use self::table::LabelTable;
use crate::agreement::Agreement;
use crate::judgement::Judgement;
use crate::label::Label;
use crate::quote::Quote;

/// What some tables say about some documents: one label for each that they say anything about.
///
/// ```
/// use oldbailey_corpus::{Document, Origin};
/// use oldbailey_themes::{Label, LabelTable, MatchedLabels};
///
/// let documents = [("1", "Canal shares"), ("2", "Gin shops")].map(|(id, text)| Document {
///     id: id.into(),
///     text: text.into(),
///     origin: Origin::Numbered,
///     ..Document::default()
/// });
/// // This label was given before the documents were sorted.
/// let mut table = LabelTable::new("round 1");
/// table.push(Label { id: "1".into(), relevant: Some(true), ..Label::default() }, "Gin shops");
/// assert_eq!(MatchedLabels::new(&[table], &documents)?.labels()[0].id, "2");
/// # Ok::<(), oldbailey_themes::LabelError>(())
/// ```
#[derive(Debug, Default)]
pub struct MatchedLabels {
    labels: Vec<Label>,
    /// The row that gave each label its yes or no.
    places: Vec<LabelPlace>,
    /// For a labelled document's position, its place in `labels`.
    by_position: HashMap<usize, usize>,
    /// By position: the bytes that are quoted.
    marks: HashMap<usize, Vec<Range<usize>>>,
    followed: usize,
    unchecked: usize,
    conflicts: Vec<LabelConflict>,
    agreement: Agreement,
}

impl MatchedLabels {
    /// Finds each label's document.
    ///
    /// # Errors
    /// If a label's document is missing or in doubt, or a document is labelled both ways.
    pub fn new(tables: &[LabelTable], documents: &[Document]) -> Result<Self, LabelError> {
        Self::among(tables, documents, documents.len(), |position, row| {
            Ok(find_marks(row, &documents[position].text))
        })
    }

    /// The same, in a collection. If that is a subset of a table, rows are looked for in the whole
    /// of it, so that a label never goes to a twin of a document that has been left out.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if a label's document has been left out.
    pub fn in_collection(
        tables: &[LabelTable],
        collection: &Collection,
    ) -> Result<Self, LabelError> {
        if tables.is_empty() {
            return Ok(Self::default());
        }
        let mut documents = collection.previews()?;
        documents.extend(collection.own_documents_left_out()?);
        let whole = collection.hiding(Hide::default());
        Self::among(tables, &documents, collection.len(), |position, row| {
            let text = collection.text(position)?;
            if let Some(marks) = find_marks(row, &text) {
                return Ok(Some(marks));
            }
            // It may have been copied from the trial's own page, where nothing is hidden.
            let whole_text = whole.text(position)?;
            let Some(marks) = find_marks(row, &whole_text) else {
                return Ok(None);
            };
            let shown = |span| Quote::of(&whole_text, span).locate(&text);
            Ok(Some(marks.into_iter().filter_map(shown).collect()))
        })
    }

    /// Only the first `in_view` documents may have labels. `marks_of` finds a row's quotations in
    /// the document at a position.
    fn among(
        tables: &[LabelTable],
        documents: &[Document],
        in_view: usize,
        marks_of: impl Fn(usize, &LabelRow) -> Result<Option<Vec<Range<usize>>>, LabelError>,
    ) -> Result<Self, LabelError> {
        let mut matched = Self::default();
        if tables.is_empty() {
            return Ok(matched);
        }
        let index = DocumentIndex::new(documents);
        let finders: Vec<Finder> = tables
            .iter()
            .map(|table| Finder::new(&index, table))
            .collect();
        let have_rows_moved = finders.iter().any(|finder| finder.have_rows_moved);

        for (table, mut finder) in tables.iter().zip(finders) {
            for row in table.rows.iter().filter(|row| !row.is_blank()) {
                let found = finder.find(row).map_err(|mut problem| {
                    if let LabelProblem::UnknownId { others, .. } = &mut problem {
                        *others = count_unknown_ids(tables, &index) - 1;
                    }
                    table.error(row, problem)
                })?;
                if found.is_unchecked && have_rows_moved {
                    let id = row.label.id.clone();
                    return Err(table.error(row, LabelProblem::RowsMoved { id }));
                }
                let id = &documents[found.position].id;
                if found.position >= in_view {
                    return Err(table.error(row, LabelProblem::LeftOut { id: id.clone() }));
                }
                if !row.typed_quote.is_empty() || !row.marks.is_empty() {
                    let not_found =
                        || table.error(row, LabelProblem::UnknownQuote { id: id.clone() });
                    let marks = marks_of(found.position, row)?.ok_or_else(not_found)?;
                    matched
                        .marks
                        .entry(found.position)
                        .or_default()
                        .extend(marks);
                }
                matched.unchecked += usize::from(found.is_unchecked);
                matched.followed += usize::from(*id != row.label.id);
                matched.add(found.position, id, row, table.place(row));
            }
        }
        if !matched.conflicts.is_empty() {
            return Err(LabelError::Conflicts {
                conflicts: matched.conflicts,
                agreement: matched.agreement,
            });
        }
        Ok(matched)
    }

    /// The labels in the tables' order, each with the id that its document has today.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// What is said of each document that has been read, in order of position.
    pub fn judgements(&self) -> Vec<Judgement> {
        let mut judgements = Vec::new();
        for (&document, &label) in &self.by_position {
            if let Some(is_relevant) = self.labels[label].relevant {
                let marks = self.marks.get(&document).cloned().unwrap_or_default();
                judgements.push(Judgement {
                    document,
                    is_relevant,
                    marks,
                });
            }
        }
        judgements.sort_unstable_by_key(|judgement| judgement.document);
        judgements
    }

    /// The note on the document at a position, or nothing.
    pub fn note_at(&self, position: usize) -> String {
        let label = self.by_position.get(&position);
        label.map_or_else(String::new, |&it| self.labels[it].note.clone())
    }

    /// The labels of the documents at these `positions`, which must rise, for the collection that has
    /// only those.
    pub fn narrowed_to(&self, positions: &[usize]) -> Self {
        let mut narrowed = Self::default();
        for (new_position, position) in positions.iter().enumerate() {
            if let Some(&label) = self.by_position.get(position) {
                narrowed.insert(
                    new_position,
                    self.labels[label].clone(),
                    self.places[label].clone(),
                );
            }
            if let Some(marks) = self.marks.get(position) {
                narrowed.marks.insert(new_position, marks.clone());
            }
        }
        narrowed
    }

    /// How many rows had an id that has changed, and were matched by their opening.
    pub fn followed(&self) -> usize {
        self.followed
    }

    /// How many rows are tied to their documents by nothing but a row number.
    pub fn unchecked(&self) -> usize {
        self.unchecked
    }

    fn insert(&mut self, position: usize, label: Label, place: LabelPlace) {
        self.by_position.insert(position, self.labels.len());
        self.labels.push(label);
        self.places.push(place);
    }

    fn add(&mut self, position: usize, id: &str, row: &LabelRow, place: LabelPlace) {
        let id = id.to_owned();
        let Some(&known) = self.by_position.get(&position) else {
            return self.insert(
                position,
                Label {
                    id,
                    ..row.label.clone()
                },
                place,
            );
        };
        let (earlier, earlier_place) = (&mut self.labels[known], &mut self.places[known]);
        earlier.add_note(&row.label.note);
        let Some(later) = row.label.relevant else {
            return;
        };
        let Some(first) = earlier.relevant else {
            (earlier.relevant, *earlier_place) = (Some(later), place);
            return;
        };
        if earlier_place.table != place.table {
            self.agreement.add(first, later);
        }
        if first != later {
            let [relevant, irrelevant] = if first {
                [earlier_place.clone(), place]
            } else {
                [place, earlier_place.clone()]
            };
            self.conflicts.push(LabelConflict {
                id,
                relevant,
                irrelevant,
            });
        }
    }
}

/// The bytes that a row quotes, unless something that was typed in it is not in the text.
fn find_marks(row: &LabelRow, text: &str) -> Option<Vec<Range<usize>>> {
    if row.typed_quote.is_empty() {
        return Some(
            Quote::locate_all(&row.marks, text)
                .into_iter()
                .flatten()
                .collect(),
        );
    }
    Quote::find_typed(&row.typed_quote, text)
}

fn count_unknown_ids(tables: &[LabelTable], index: &DocumentIndex) -> usize {
    let rows = tables.iter().flat_map(|table| &table.rows);
    let mut unknown: Vec<&str> = rows
        .filter(|row| !row.is_blank())
        .map(|row| row.label.id.as_str())
        .filter(|id| index.with_id(id).is_none())
        .collect();
    unknown.sort_unstable();
    unknown.dedup();
    unknown.len()
}
