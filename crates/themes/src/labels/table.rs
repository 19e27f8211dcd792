//! One table of labels, before its rows are matched to documents.

use std::path::Path;

use oldbailey_corpus::{Encoding, Table, TableOptions, normalise};

use super::error::{LabelError, LabelPlace, LabelProblem};
use crate::label::Label;
use crate::quote::Quote;

const REQUIRED: [&str; 2] = ["id", "relevant"];
const OPTIONAL: [&str; 7] = [
    "note",
    "notes",
    "opening",
    "deciding_words",
    "quote",
    "quotes",
    "design",
];
const ID: usize = 0;
const RELEVANT: usize = 1;
const NOTE: usize = 2;
const NOTES: usize = 3;
const OPENING: usize = 4;
const DECIDING_WORDS: usize = 5;
const QUOTE: usize = 6;
const QUOTES: usize = 7;
const DESIGN: usize = 8;

/// The rows of a filled-in ranking, an export, a reader's own list or a project.
#[derive(Clone, Debug)]
pub struct LabelTable {
    name: String,
    /// Unread rows are kept too, since their openings show whether the documents have moved.
    pub(crate) rows: Vec<LabelRow>,
    /// Whether it has never been through a spreadsheet.
    pub(crate) has_exact_ids: bool,
    is_ranking: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct LabelRow {
    pub(crate) label: Label,
    /// The document's first words, or nothing.
    pub(super) opening: String,
    /// The words that show the theme, as they were typed, or nothing.
    pub(super) typed_quote: String,
    /// The marks of a project, which are not refused if the text has changed under them.
    pub(super) marks: Vec<Quote>,
    /// Its part of a sample's design, or nothing.
    pub(crate) design: String,
    line: Option<u64>,
}

impl LabelTable {
    /// Reads a table with the columns `id` and `relevant`, and optionally `quote`, `note` and `opening`.
    ///
    /// # Errors
    /// If it is no such table, `relevant` is neither yes nor no, or a label has no id.
    pub fn read(path: &Path, encoding: Encoding) -> Result<Self, LabelError> {
        let options = TableOptions {
            encoding,
            ..TableOptions::default()
        };
        let mut file = Table::open(path, &REQUIRED, &OPTIONAL, &options)?;
        let mut table = Self {
            has_exact_ids: false,
            ..Self::new(&path.display().to_string())
        };
        while let Some(cells) = file.next_row()? {
            table.is_ranking |= !cells.get(DECIDING_WORDS).is_empty();
            let notes = [
                unless_missing(cells.get(NOTE)),
                unless_missing(cells.get(NOTES)),
            ];
            let mut row = LabelRow {
                label: Label {
                    id: normalise(cells.get(ID)),
                    relevant: None,
                    note: notes.join("\n").trim().to_owned(),
                },
                opening: unless_missing(cells.get(OPENING)).to_owned(),
                typed_quote: [QUOTE, QUOTES]
                    .map(|it| unless_missing(cells.get(it)))
                    .join("\n")
                    .trim()
                    .to_owned(),
                marks: Vec::new(),
                design: cells.get(DESIGN).to_owned(),
                line: Some(cells.line()),
            };
            row.label.relevant =
                yes_or_no(cells.get(RELEVANT)).map_err(|problem| table.error(&row, problem))?;
            // To quote a document is to say that it is relevant.
            if !row.typed_quote.is_empty() {
                row.label.relevant.get_or_insert(true);
            }
            if row.label.id.is_empty() && !row.is_blank() {
                return Err(table.error(&row, LabelProblem::NoId));
            }
            table.rows.push(row);
        }
        Ok(table)
    }

    /// An empty table, for labels whose ids are surely as the documents gave them. Messages call
    /// it `name`.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            rows: Vec::new(),
            has_exact_ids: true,
            is_ranking: false,
        }
    }

    /// Adds a label, with the first words of its document if they are known.
    pub fn push(&mut self, label: Label, opening: &str) {
        self.push_marked(label, opening, Vec::new());
    }

    /// The same, with the passages that are marked in the document.
    pub fn push_marked(&mut self, label: Label, opening: &str, marks: Vec<Quote>) {
        self.rows.push(LabelRow {
            label,
            opening: opening.to_owned(),
            typed_quote: String::new(),
            marks,
            design: String::new(),
            line: None,
        });
    }

    /// Whether any row says yes.
    pub fn has_relevant(&self) -> bool {
        self.rows.iter().any(|row| row.label.relevant == Some(true))
    }

    /// Whether it is a filled-in ranking, and so lacks the labels from which it was made.
    pub fn is_ranking(&self) -> bool {
        self.is_ranking
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same table, for messages to call by another name.
    pub fn named(self, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..self
        }
    }

    /// The same table, with only the rows whose ids pass a test.
    pub fn about(mut self, is_wanted: impl Fn(&str) -> bool) -> Self {
        self.rows.retain(|row| is_wanted(&row.label.id));
        self
    }

    pub(crate) fn place(&self, row: &LabelRow) -> LabelPlace {
        LabelPlace {
            table: self.name.clone(),
            line: row.line,
        }
    }

    pub(super) fn error(&self, row: &LabelRow, problem: LabelProblem) -> LabelError {
        LabelError::BadRow {
            place: self.place(row),
            problem,
        }
    }
}

impl LabelRow {
    /// Whether the reader has said nothing in it.
    pub(super) fn is_blank(&self) -> bool {
        self.label.relevant.is_none() && self.label.note.is_empty()
    }
}

/// R saves every blank cell as `NA`.
fn unless_missing(cell: &str) -> &str {
    if cell == "NA" { "" } else { cell }
}

fn yes_or_no(cell: &str) -> Result<Option<bool>, LabelProblem> {
    match cell.to_lowercase().as_str() {
        "" | "na" | "n/a" | "#n/a" | "<na>" | "nan" | "null" => Ok(None),
        // A column of numbers with blanks in it comes back from pandas as decimals.
        "yes" | "y" | "true" | "1" | "1.0" => Ok(Some(true)),
        "no" | "n" | "false" | "0" | "0.0" => Ok(Some(false)),
        _ => Err(LabelProblem::NeitherYesNorNo(cell.to_owned())),
    }
}
