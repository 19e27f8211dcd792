//! Why tables of labels could not be read, or could not be matched to documents.

use std::fmt;

use oldbailey_corpus::BadFile;

use crate::agreement::Agreement;

/// The row that a label comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelPlace {
    /// The name of the table or project.
    pub table: String,
    /// Its line, counted from 1, if it is in a file that has lines.
    pub line: Option<u64>,
}

impl fmt::Display for LabelPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}", self.table),
            None => f.write_str(&self.table),
        }
    }
}

/// Why labels could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabelError {
    /// The file is not a readable table with the columns `id` and `relevant`.
    #[error(transparent)]
    BadFile(#[from] BadFile),
    /// The documents could no longer be read.
    #[error(transparent)]
    Collection(#[from] oldbailey_index::Error),
    /// Something is wrong with one row.
    #[error("{place}: {problem}")]
    BadRow {
        /// The row.
        place: LabelPlace,
        /// What is wrong with it.
        problem: LabelProblem,
    },
    /// Some documents are labelled both ways.
    #[error("conflicting labels: {}", list_conflicts(conflicts, agreement))]
    Conflicts {
        /// All of them, in the order of the tables.
        conflicts: Vec<LabelConflict>,
        /// How far later tables agree with earlier ones, where both have a label.
        agreement: Agreement,
    },
}

/// A document that is labelled both ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelConflict {
    /// The document's id.
    pub id: String,
    /// The row that says yes.
    pub relevant: LabelPlace,
    /// The row that says no.
    pub irrelevant: LabelPlace,
}

fn list_conflicts(conflicts: &[LabelConflict], agreement: &Agreement) -> String {
    let mut lines = Vec::new();
    for conflict in conflicts {
        lines.push(format!(
            "`{}` is relevant in {} but not relevant in {}",
            conflict.id, conflict.relevant, conflict.irrelevant
        ));
    }
    if agreement.documents() > 1 {
        lines.push(agreement.to_string());
    }
    lines.join("\n  ")
}

/// What is wrong with a row of labels.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "the messages say what the variants and fields are"
)]
pub enum LabelProblem {
    #[error("`relevant` is `{0}`; write yes/no, y/n, 1/0 or true/false, or leave it blank")]
    NeitherYesNorNo(String),
    #[error("this label has no id")]
    NoId,
    #[error("no document has the id `{id}`{}", nor_more(*others))]
    UnknownId { id: String, others: usize },
    #[error("`{id}` is in the input, but not among the documents that were chosen from it")]
    LeftOut { id: String },
    #[error(
        "this row's quotation is not in `{id}`; copy the words as they stand, with … where you leave \
         some out, and check that it is in the right row"
    )]
    UnknownQuote { id: String },
    #[error(
        "no document has the id `{id}`, but it is probably {}; spreadsheets change ids that look \
         like numbers or dates, so correct it and keep the column as text",
        either(likely)
    )]
    ChangedId { id: String, likely: Vec<String> },
    #[error(
        "the id `{id}` may also be what a spreadsheet made of {}; give each document's first \
         words in a column `opening`, or keep the ids as text in an xlsx ranking",
        either(others)
    )]
    AmbiguousId { id: String, others: Vec<String> },
    #[error("the id is `{id}`, but the opening is that of `{owner}`; correct one of them")]
    OpeningOfAnother { id: String, owner: String },
    #[error(
        "`{id}` does not start with this row's opening, and nor does any other document; check \
         that these are the documents that were labelled, or correct or clear the opening"
    )]
    UnknownOpening { id: String },
    #[error(
        "`{id}` is only a row number, the documents' rows have moved, and no opening tells which \
         one is meant; put them in their earlier order, and give them a column of ids"
    )]
    RowsMoved { id: String },
}

fn nor_more(others: usize) -> String {
    match others {
        0 => String::new(),
        _ => format!(", nor {others} more of the labelled ids"),
    }
}

fn either(ids: &[String]) -> String {
    const MOST_SHOWN: usize = 4;
    let mut shown: Vec<String> = ids
        .iter()
        .take(MOST_SHOWN)
        .map(|id| format!("`{id}`"))
        .collect();
    if ids.len() > MOST_SHOWN {
        shown.push(format!("one of {} more", ids.len() - MOST_SHOWN));
    }
    shown.join(" or ")
}
