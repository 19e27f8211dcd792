//! A document, and what comes of reading many.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::trial::RECORDS_ADDRESS;
use crate::{BadFile, Case, DocumentDate, Span, Trial};

/// A text to learn from or to classify: a trial, a row of a table or a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    /// Its own id, or else its row number or path; [normalised](crate::normalise).
    pub id: String,
    /// Its words, with `\n` for every line break.
    pub text: String,
    /// Its distinct labels, [normalised](crate::normalise).
    pub labels: Vec<String>,
    /// Whether its labels are known, even if it has none. A blank cell leaves them unknown, but an
    /// empty array, a bare separator or a trial with no offence says that none applies.
    pub is_labelled: bool,
    /// A trial's date, or what a `date` column gives.
    pub date: Option<DocumentDate>,
    /// A trial's page, or a web address from a `link` or `url` column.
    pub link: Option<String>,
    /// The name of the file that a trial or an account was read from.
    pub file: Option<String>,
    /// What it is, and so how far its id can be trusted.
    pub origin: Origin,
    /// A row's cells that are not blank, if the reader [keeps them](crate::DocumentReader::keep_fields).
    pub fields: Vec<Field>,
    /// A trial's charges and people, if the reader keeps fields.
    pub case: Option<Case>,
    /// Where the charge and the names are in the text of a trial or an account, in order of their
    /// starts, if the reader keeps fields and hides nothing.
    pub spans: Vec<Span>,
    /// Whether it is a made-up trial, as the sample's are.
    pub invented: bool,
}

impl Document {
    /// The trial that it is, if it is one and was read with its fields.
    pub fn into_trial(self) -> Option<Trial> {
        let case = self.case?;
        Some(Trial {
            record: self.link?.strip_prefix(RECORDS_ADDRESS)?.to_owned(),
            id: self.id,
            file: self.file?,
            date: self.date?.days()?.first,
            text: self.text,
            spans: self.spans,
            gaps: Vec::new(),
            offences: case.offences,
            verdicts: case.verdicts,
            sentences: case.sentences,
            defendants: case.defendants,
            victims: case.victims,
            charges: case.charges,
            invented: self.invented,
        })
    }
}

/// A cell of a user's table, with the name of its column.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// As the header spells it, [normalised](crate::normalise).
    pub name: String,
    /// The cell. The items of a JSON array come one a line.
    pub value: String,
    /// Whether it was a JSON array. In any other cell, a line break is only wrapping.
    pub is_list: bool,
}

impl Field {
    /// Each item of a list, or else the whole cell.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.value.split(|it: char| self.is_list && it == '\n')
    }
}

/// Where a document and its id come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// A trial, with the id that the Proceedings give it.
    Trial,
    /// One of the Ordinary of Newgate's Accounts, with the id that its file gives it.
    Account,
    /// A user's document with an id of its own, or a file, whose id is its path.
    #[default]
    Named,
    /// A user's document whose id is only its row or line number, which sorting would change.
    Numbered,
}

impl Origin {
    /// Whether it is a trial or an account, and not one of the user's own documents.
    pub fn is_old_bailey(self) -> bool {
        matches!(self, Self::Trial | Self::Account)
    }
}

/// All the documents of some inputs, with distinct ids.
#[derive(Debug, Default)]
pub struct Documents {
    /// In the order of the inputs; trials are in the order of [`Corpus`](crate::Corpus).
    pub documents: Vec<Document>,
    /// Whether a document has a set of labels (offences, JSON arrays) rather than one class.
    pub label_sets: bool,
    /// Whether any document is a made-up trial, as the sample's are.
    pub invented: bool,
    /// The bad papers and text files that were passed over.
    pub skipped: Vec<BadFile>,
    /// How many label cells held each [word for a blank](crate::is_missing_value), such as `NA`.
    pub missing_labels: BTreeMap<String, usize>,
    /// How many rows had the id and text of an earlier row, and only added their labels to it.
    pub merged_rows: usize,
}
