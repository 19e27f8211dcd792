//! Opens inputs, and reads them whole, in batches or a document at a time.

use std::path::{Path, PathBuf};

use super::document::{Document, Documents};
use super::input::{Input, InputKind};
use super::reader::DocumentReader;
use super::stream::DocumentStream;
use super::{checks, plan, trials};
use crate::Error;
use crate::papers::Order;

impl DocumentReader {
    /// Every document; there may be none. Rows with one id and one text are one document. Any
    /// other repeated id is refused, and so is a label that seems to be a slip.
    pub fn read(&self, paths: &[impl AsRef<Path>]) -> Result<Documents, Error> {
        self.open(paths)?.read()
    }

    /// The documents one by one, in input order and without the checks of [`read`](Self::read).
    /// Memory does not grow with the text, except that a workbook's sheet is held whole.
    pub fn stream(&self, paths: &[impl AsRef<Path>]) -> Result<DocumentStream, Error> {
        self.open(paths)?.stream()
    }

    /// Finds out what each input is, so that a caller can check that before reading them.
    pub fn open(&self, paths: &[impl AsRef<Path>]) -> Result<Inputs, Error> {
        Ok(Inputs {
            reader: self.clone(),
            paths: paths.iter().map(|path| path.as_ref().to_owned()).collect(),
            inputs: plan::plan(self, paths)?,
        })
    }
}

/// Inputs whose kinds are known and whose documents, even those in a pipe, are still to be read.
pub struct Inputs {
    reader: DocumentReader,
    paths: Vec<PathBuf>,
    inputs: Vec<Input>,
}

impl Inputs {
    /// Each input, with its name and kind.
    pub fn iter(&self) -> impl Iterator<Item = &Input> {
        self.inputs.iter()
    }

    /// The paths that were opened.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// The settings with which they will be read.
    pub fn reader(&self) -> &DocumentReader {
        &self.reader
    }

    /// The same inputs, to be read with other settings. What each input is has been settled.
    #[must_use]
    pub fn with_reader(self, reader: DocumentReader) -> Self {
        Self { reader, ..self }
    }

    /// The kind of each input.
    pub fn kinds(&self) -> Vec<InputKind> {
        self.iter().map(Input::kind).collect()
    }

    /// Does the rest of [`DocumentReader::read`].
    pub fn read(self) -> Result<Documents, Error> {
        let stream = DocumentStream::new(self.reader, self.inputs, Order::DateAtOnce)?;
        let (documents, _) = checks::collect(stream, |_| ())?;
        Ok(documents)
    }

    /// Hands `take` the documents of [`read`](Self::read), in the same order, a batch at a time.
    /// The collection that is returned has everything but its documents.
    ///
    /// Sessions papers come a few at a time, so their whole text is never in memory. Any other
    /// input is checked as a whole, and comes as one batch.
    pub fn read_in_batches<E: From<Error>>(
        self,
        mut take: impl FnMut(Vec<Document>) -> Result<(), E>,
    ) -> Result<Documents, E> {
        if self.has_only_papers_to_stream() {
            return checks::hand_over_trials(self.stream_in_order()?, take);
        }
        let mut collection = self.read()?;
        take(std::mem::take(&mut collection.documents))?;
        Ok(collection)
    }

    fn has_only_papers_to_stream(&self) -> bool {
        self.kinds() == [InputKind::Papers] && trials::names_known_offences(&self.reader)
    }

    /// The rows of [`read`](Self::read) before its checks, holding as few at a time as may be.
    pub(super) fn stream_in_order(self) -> Result<DocumentStream, Error> {
        let order = if self.has_only_papers_to_stream() {
            Order::Date
        } else {
            Order::DateAtOnce
        };
        DocumentStream::new(self.reader, self.inputs, order)
    }

    /// Does the rest of [`DocumentReader::stream`].
    pub fn stream(self) -> Result<DocumentStream, Error> {
        DocumentStream::new(self.reader, self.inputs, Order::Input)
    }
}
