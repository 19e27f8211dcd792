//! Goes through the inputs in turn.

use std::collections::BTreeMap;
use std::path::Path;

use super::folder::Folder;
use super::input::{Contents, Input, InputKind};
use super::rows::{LabelsSeen, Rows};
use super::trials::Trials;
use super::{Document, DocumentReader, Origin};
use crate::bytes::is_bare_utf16;
use crate::feed::{Feed, name_of};
use crate::papers::Order;
use crate::problem::Fault;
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
    Single(Option<Box<Document>>),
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
        let Some(input) = self.waiting.next() else {
            return Ok(false);
        };
        self.started += 1;
        let name = input.name();
        self.check_choice(input.kind())
            .map_err(|problem| problem.in_file(&name))?;
        let Input { path, contents } = input;
        self.current = match contents {
            Contents::Papers { sources, unlisted } => {
                self.labels.has_sets = true;
                let trials = Trials::open(&self.reader, sources, unlisted, self.order)?;
                Current::Trials(Box::new(trials))
            }
            Contents::Folder { files, unlisted } => {
                for bad in unlisted {
                    self.skip(bad)?;
                }
                Current::Folder(Folder::new(path, files, self.id_prefix(&name, '/')))
            }
            Contents::File { format, pipe } => self
                .open_file(&path, format, pipe, self.id_prefix(&name, ':'))
                .map_err(|fault| fault.in_file(&name))?,
        };
        Ok(true)
    }

    /// Refuses to choose documents by something that this kind of input never has.
    fn check_choice(&self, kind: InputKind) -> Result<(), Problem> {
        if kind == InputKind::Papers {
            return Ok(());
        }
        if !self.reader.offences.is_empty() {
            return Err(Problem::CannotChoose("offence"));
        }
        if !kind.is_table() && !self.reader.dates.is_all() {
            return Err(Problem::CannotChoose("date"));
        }
        Ok(())
    }

    /// Row numbers and paths are unique only within one input, so with several they get its name.
    fn id_prefix(&self, name: &str, joint: char) -> String {
        if self.names.len() == 1 {
            return String::new();
        }
        let name = normalise(name.trim_end_matches(std::path::is_separator));
        format!("{name}{joint}")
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
                Current::Single(Some(Box::new(Document {
                    id,
                    text,
                    ..Document::default()
                })))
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
                Current::Single(document) => document.take().map(|boxed| *boxed),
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
            self.current = Current::Single(None);
            self.waiting = Vec::new().into_iter();
        }
        next
    }
}
