//! Tables of `id` and `relevant`, which `rank` and `review` both take.

use std::collections::hash_map::{Entry, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use oldbailey_corpus::{BadFile, Document, Encoding, Problem, Table, TableOptions, normalise};
use oldbailey_review::Label;

use super::InputArgs;

const ID: usize = 0;
const RELEVANT: usize = 1;
const NOTE: usize = 2;
const NOTES: usize = 3;

#[derive(Args, Clone, Debug)]
pub(crate) struct LabelArgs {
    /// A table of id, relevant (yes or no; blank is unread) and optionally note; give it again for
    /// several
    #[arg(long = "labels", alias = "import", value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,

    /// The encoding of those tables [default: as --encoding]
    #[arg(long, value_name = "NAME")]
    labels_encoding: Option<Encoding>,
}

/// One label for each document that the tables say anything about.
#[derive(Default)]
pub(crate) struct Labels {
    pub(crate) all: Vec<Label>,
    /// The file and line of each, for messages.
    places: Vec<String>,
    by_id: HashMap<String, usize>,
}

impl LabelArgs {
    pub(crate) fn read(&self, input: &InputArgs) -> Result<Labels> {
        let encoding = self.labels_encoding.or(input.encoding).unwrap_or_default();
        let mut labels = Labels::default();
        for path in &self.files {
            let mut table = open(path, encoding).map_err(explain)?;
            while let Some(row) = table.next_row().map_err(explain)? {
                let place = || format!("{}, line {}", path.display(), row.line());
                let label = Label {
                    id: normalise(row.get(ID)),
                    relevant: yes_or_no(row.get(RELEVANT)).with_context(place)?,
                    note: [row.get(NOTE), row.get(NOTES)].join("\n").trim().to_owned(),
                };
                if label.relevant.is_some() || !label.note.is_empty() {
                    labels.add(label, place())?;
                }
            }
        }
        Ok(labels)
    }
}

impl Labels {
    fn add(&mut self, label: Label, place: String) -> Result<()> {
        ensure!(!label.id.is_empty(), "{place}: this label has no id");
        let index = match self.by_id.entry(label.id.clone()) {
            Entry::Occupied(earlier) => *earlier.get(),
            Entry::Vacant(new) => {
                new.insert(self.all.len());
                self.all.push(label);
                self.places.push(place);
                return Ok(());
            }
        };
        let (earlier, earlier_place) = (&mut self.all[index], &mut self.places[index]);
        match (earlier.relevant, label.relevant) {
            (Some(one), Some(other)) if one != other => bail!(
                "conflicting labels: `{}` is {} in {earlier_place} but {} in {place}",
                label.id,
                if one { "relevant" } else { "not relevant" },
                if other { "relevant" } else { "not relevant" },
            ),
            (None, Some(_)) => (earlier.relevant, *earlier_place) = (label.relevant, place),
            _ => {}
        }
        earlier.add_note(&label.note);
        Ok(())
    }

    /// The labelled documents' positions, in order, or the place of an id that no document has.
    pub(crate) fn locate(&self, documents: &[Document]) -> Result<Vec<(usize, bool)>> {
        let mut is_known = vec![false; self.all.len()];
        let mut located = Vec::new();
        for (position, document) in documents.iter().enumerate() {
            if let Some(&index) = self.by_id.get(&document.id) {
                is_known[index] = true;
                located.extend(
                    self.all[index]
                        .relevant
                        .map(|relevant| (position, relevant)),
                );
            }
        }
        let mut unknown = (0..self.all.len()).filter(|&index| !is_known[index]);
        let Some(first) = unknown.next() else {
            return Ok(located);
        };
        let others = match unknown.count() {
            0 => String::new(),
            more => format!(", nor {more} more of the labelled ids"),
        };
        bail!(
            "{}: no document has the id `{}`{others}; check the spelling, and that INPUT and any \
             --decades, --from, --to or --offences take it in",
            self.places[first],
            self.all[first].id
        )
    }
}

fn open(path: &Path, encoding: Encoding) -> Result<Table, BadFile> {
    let options = TableOptions {
        encoding,
        ..TableOptions::default()
    };
    Table::open(path, &["id", "relevant"], &["note", "notes"], &options)
}

/// The usual hints name flags that are for the documents, so these are given instead.
fn explain(bad: BadFile) -> anyhow::Error {
    match bad.problem {
        Problem::Encoding(_) => {
            anyhow!("{bad}; save it as UTF-8, or try --labels-encoding windows-1252")
        }
        Problem::NoColumn { .. } => anyhow!("{bad}; labels need the columns `id` and `relevant`"),
        _ => anyhow!("{bad}"),
    }
}

fn yes_or_no(cell: &str) -> Result<Option<bool>> {
    match cell.to_lowercase().as_str() {
        "" => Ok(None),
        // A column of numbers with blanks in it comes back from pandas as decimals.
        "yes" | "y" | "true" | "1" | "1.0" => Ok(Some(true)),
        "no" | "n" | "false" | "0" | "0.0" => Ok(Some(false)),
        _ => {
            bail!("`relevant` is `{cell}`; write yes/no, y/n, 1/0 or true/false, or leave it blank")
        }
    }
}

/// Whether the table is a filled-in ranking, and so lacks the labels from which it was made.
pub(crate) fn is_ranking(path: &Path) -> bool {
    path.is_file() && Table::open(path, &["deciding_words"], &[], &TableOptions::default()).is_ok()
}
