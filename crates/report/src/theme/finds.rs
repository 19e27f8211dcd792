//! The finds as a table, as references, and as files of text.

use std::collections::HashSet;

use oldbailey_corpus::{Document, Person, Term, normalise};
use oldbailey_themes::{Find, opening};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::citation::{footnote, ris};
use crate::rows::{Cell, Sheet};

/// Every system allows these in a file's name.
const UNSAFE_IN_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'~');
const LONGEST_NAME: usize = 180;
/// Windows has no files of these names, with or without a digit after them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// The finds, to be written in any format.
#[derive(Clone, Copy, Debug)]
pub struct FindsExport<'a>(pub &'a [Find]);

/// A document's text, and a name for its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextFile<'a> {
    /// Its id and `.txt`. Anything but letters, digits, `-`, `_` and `~` is written as in a web address.
    pub name: String,
    /// Its whole text.
    pub text: &'a str,
}

impl<'a> FindsExport<'a> {
    /// The columns that every export has. A user's own follow them.
    pub const COLUMNS: [&'static str; 12] = [
        "id",
        "relevant",
        "date",
        "defendants",
        "offences",
        "verdicts",
        "sentences",
        "quote",
        "note",
        "footnote",
        "link",
        "opening",
    ];

    /// A row for each find. The table can also serve as a table of labels.
    pub fn sheet(self) -> Sheet<'a> {
        let own_columns = self.own_columns();
        let mut sheet = Sheet::new(&Self::COLUMNS);
        sheet
            .columns
            .extend(own_columns.iter().map(|name| heading(name)));
        for Find {
            document,
            quotations,
            note,
        } in self.0
        {
            let case = document.case.as_ref();
            let terms = |terms: Option<&'a Vec<Term>>| {
                Cell::list(terms.into_iter().flatten().map(Term::as_str))
            };
            let mut row = vec![
                (&document.id).into(),
                "yes".into(),
                document.date.as_ref().map(ToString::to_string).into(),
                Cell::list(
                    case.iter()
                        .flat_map(|it| &it.defendants)
                        .map(Person::to_string),
                ),
                terms(case.map(|it| &it.offences)),
                terms(case.map(|it| &it.verdicts)),
                terms(case.map(|it| &it.sentences)),
                (!quotations.is_empty())
                    .then(|| quotations.join("\n"))
                    .into(),
                (!note.is_empty()).then_some(note).into(),
                footnote(document).into(),
                document.link.as_ref().into(),
                opening(&document.text).into(),
            ];
            for name in &own_columns {
                let cell = document
                    .fields
                    .iter()
                    .find(|cell| cell.name.to_lowercase() == name.to_lowercase());
                row.push(cell.map(|cell| &cell.value).into());
            }
            sheet.rows.push(row);
        }
        sheet
    }

    /// The user's columns, each once whatever its letter case, but for those that ours repeat.
    fn own_columns(self) -> Vec<&'a str> {
        let mut taken = HashSet::new();
        let mut names = Vec::new();
        for Find { document, .. } in self.0 {
            for cell in &document.fields {
                let name = cell.name.to_lowercase();
                let is_repeated = match name.as_str() {
                    "id" => normalise(&cell.value) == document.id,
                    "date" => document.date.is_some(),
                    "link" => document.link.is_some(),
                    _ => false,
                };
                if !is_repeated && taken.insert(name) {
                    names.push(cell.name.as_str());
                }
            }
        }
        names
    }

    /// The text of an RIS file, which Zotero and other reference managers import.
    pub fn ris(self) -> String {
        self.0.iter().map(ris).collect()
    }

    /// A file for each find. No two have the same name, in any letter case.
    pub fn text_files(self) -> Vec<TextFile<'a>> {
        let mut taken = HashSet::new();
        let mut files = Vec::new();
        for Find { document, .. } in self.0 {
            let stem = file_stem(document);
            let mut name = format!("{stem}.txt");
            let mut copies = 1;
            while !taken.insert(name.to_lowercase()) {
                copies += 1;
                name = format!("{stem}~{copies}.txt");
            }
            let text = &document.text;
            files.push(TextFile { name, text });
        }
        files
    }
}

/// A user's column must not pass for one of ours, nor for the reader's own when the table is read again.
fn heading(name: &str) -> String {
    let lower = name.to_lowercase();
    let mut reserved = FindsExport::COLUMNS.iter().chain(&["notes", "quotes"]);
    if reserved.any(|ours| *ours == lower) {
        return format!("{name} (document)");
    }
    name.to_owned()
}

fn file_stem(document: &Document) -> String {
    let id = document.id.strip_suffix(".txt").unwrap_or(&document.id);
    let mut stem = utf8_percent_encode(id, UNSAFE_IN_NAMES).to_string();
    stem.truncate(LONGEST_NAME);
    let letters = stem.trim_end_matches(|it: char| it.is_ascii_digit());
    if stem.is_empty() || DEVICES.contains(&letters.to_lowercase().as_str()) {
        stem.push('_');
    }
    stem
}
