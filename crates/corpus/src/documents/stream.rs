//! Goes through the inputs in turn.

use std::collections::BTreeMap;
use std::path::Path;

use super::folder::Folder;
use super::plan::{Contents, Input};
use super::rows::{LabelsSeen, Rows};
use super::trials::Trials;
use super::{Document, DocumentReader, Origin};
use crate::error::Fault;
use crate::feed::{Feed, is_bare_utf16, name_of};
use crate::papers::Order;
use crate::text::tidy;
use crate::{BadFile, Error, InputFormat, Problem, normalise};

/// Documents as they are read, from [`DocumentReader::stream`]. It ends after an error.
pub struct DocumentStream {
    reader: DocumentReader,
    order: Order,
    /// The inputs' names, for messages, and how many have been started.
    names: Vec<String>,
    started: usize,
    waiting: std::vec::IntoIter<Input>,
    current: Current,
    skipped: Vec<BadFile>,
    labels: LabelsSeen,
    invented: bool,
}

enum Current {
    Trials(Box<Trials>),
    Folder(Folder),
    Rows(Box<Rows>),
    Lines {
        feed: Feed,
        prefix: String,
    },
    /// A file that is one document, until that has been handed over.
    Single(Option<Document>),
}

/// Where a document came from.
#[derive(Clone, Copy)]
pub(super) struct Place {
    input: usize,
    /// For a row of a table.
    pub(super) line: Option<u64>,
}

impl DocumentStream {
    pub(super) fn new(
        reader: DocumentReader,
        inputs: Vec<Input>,
        order: Order,
    ) -> Result<Self, Error> {
        let mut stream = Self {
            reader,
            order,
            names: inputs.iter().map(Input::name).collect(),
            started: 0,
            waiting: inputs.into_iter(),
            current: Current::Single(None),
            skipped: Vec::new(),
            labels: LabelsSeen::default(),
            invented: false,
        };
        // A missing column is then reported before the caller has written anything.
        stream.start_next()?;
        Ok(stream)
    }

    /// Whether the labels so far are sets rather than one class a document.
    pub fn label_sets(&self) -> bool {
        self.labels.has_sets
    }

    /// Whether any document so far is a made-up trial.
    pub fn invented(&self) -> bool {
        self.invented
    }

    /// Hands over the bad files that have been passed over so far.
    pub fn take_skipped(&mut self) -> Vec<BadFile> {
        std::mem::take(&mut self.skipped)
    }

    pub(super) fn take_missing_labels(&mut self) -> BTreeMap<String, usize> {
        std::mem::take(&mut self.labels.missing)
    }

    pub(super) fn reader(&self) -> &DocumentReader {
        &self.reader
    }

    /// Where the last document came from.
    pub(super) fn place(&self) -> Place {
        let line = if let Current::Rows(rows) = &self.current {
            Some(rows.line)
        } else {
            None
        };
        Place {
            input: self.started - 1,
            line,
        }
    }

    pub(super) fn describe(&self, Place { input, line }: Place) -> String {
        let name = &self.names[input];
        line.map_or_else(|| name.clone(), |line| format!("{name}, line {line}"))
    }

    /// Moves on to the next input; `false` if there is none.
    fn start_next(&mut self) -> Result<bool, Error> {
        let Some(Input { path, contents }) = self.waiting.next() else {
            return Ok(false);
        };
        self.started += 1;
        let name = name_of(&path);
        // Row numbers and paths are unique only within one input.
        let prefix = |joint: char| match self.names.len() {
            1 => String::new(),
            _ => format!(
                "{}{joint}",
                normalise(name.trim_end_matches(std::path::is_separator))
            ),
        };
        let has_no = |what| Err(Problem::CannotChoose(what).in_file(&name).into());
        self.current = match contents {
            Contents::Papers { sources, unlisted } => {
                self.labels.has_sets = true;
                let trials = Trials::open(&self.reader, sources, unlisted, self.order)?;
                Current::Trials(Box::new(trials))
            }
            _ if !self.reader.offences.is_empty() => return has_no("offence"),
            Contents::Folder { .. }
            | Contents::File {
                format: Some(InputFormat::Lines | InputFormat::Text),
                ..
            } if !self.reader.dates.is_all() => {
                return has_no("date");
            }
            Contents::Folder { files, unlisted } => {
                let folder = Folder::new(path, files, prefix('/'));
                unlisted.into_iter().try_for_each(|bad| self.skip(bad))?;
                Current::Folder(folder)
            }
            Contents::File { format, pipe } => self
                .open_file(&path, format, pipe, prefix(':'))
                .map_err(|fault| fault.in_file(&name))?,
        };
        Ok(true)
    }

    fn open_file(
        &self,
        path: &Path,
        format: Option<InputFormat>,
        pipe: Option<Feed>,
        prefix: String,
    ) -> Result<Current, Fault> {
        let mut feed = pipe.map_or_else(|| Feed::open(path, self.reader.table.encoding), Ok)?;
        Ok(match format {
            Some(InputFormat::Lines | InputFormat::Text) if is_bare_utf16(feed.head()) => {
                return Err(Problem::Encoding("UTF-8").into());
            }
            Some(InputFormat::Lines) => Current::Lines { feed, prefix },
            Some(InputFormat::Text) => {
                let (id, text) = (normalise(&name_of(path)), tidy(feed.rest()?));
                Current::Single(Some(Document {
                    id,
                    text,
                    ..Document::default()
                }))
            }
            _ => Current::Rows(Box::new(Rows::open(
                &self.reader,
                path,
                feed,
                format,
                prefix,
            )?)),
        })
    }

    fn skip(&mut self, bad: BadFile) -> Result<(), BadFile> {
        if !self.reader.skip_bad_files {
            return Err(bad);
        }
        self.skipped.push(bad);
        Ok(())
    }

    fn advance(&mut self) -> Result<Option<Document>, Error> {
        loop {
            let document = match &mut self.current {
                Current::Trials(trials) => trials.next(&mut self.skipped)?,
                Current::Folder(folder) => match folder.next(&self.reader).transpose() {
                    Ok(document) => document,
                    Err(bad) => {
                        self.skip(bad)?;
                        continue;
                    }
                },
                Current::Rows(rows) => rows.next(&self.reader, &mut self.labels)?,
                Current::Lines { feed, prefix } => {
                    let line = feed
                        .next_line()
                        .map_err(|fault| fault.in_file(&self.names[self.started - 1]))?;
                    line.map(|(number, text)| Document {
                        id: format!("{prefix}{number}"),
                        text: tidy(text),
                        origin: Origin::Numbered,
                        ..Document::default()
                    })
                }
                Current::Single(document) => document.take(),
            };
            if let Some(document) = document {
                self.invented |= document.invented;
                return Ok(Some(document));
            }
            if !self.start_next()? {
                return Ok(None);
            }
        }
    }
}

impl Iterator for DocumentStream {
    type Item = Result<Document, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.advance().transpose();
        if !matches!(next, Some(Ok(_))) {
            (self.current, self.waiting) = (Current::Single(None), Vec::new().into_iter());
        }
        next
    }
}
