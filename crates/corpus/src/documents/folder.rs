//! A folder's text files as documents.

use std::fs::File;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Document, DocumentReader};
use crate::error::Fault;
use crate::text::{read_within, tidy};
use crate::{BadFile, limits, normalise};

/// A batch aims at this many bytes, judging by the one before, and has at most this many files.
const BATCH: (usize, usize) = (16 << 20, 1024);

pub(super) struct Folder {
    root: PathBuf,
    files: Vec<PathBuf>,
    /// Goes before a file's path within the folder to make an id.
    prefix: String,
    next: usize,
    batch: usize,
    ready: std::vec::IntoIter<Result<Document, BadFile>>,
}

impl Folder {
    pub(super) fn new(root: PathBuf, files: Vec<PathBuf>, prefix: String) -> Self {
        Self {
            root,
            files,
            prefix,
            next: 0,
            batch: 8,
            ready: Vec::new().into_iter(),
        }
    }

    pub(super) fn next(&mut self, reader: &DocumentReader) -> Option<Result<Document, BadFile>> {
        if self.ready.len() == 0 && self.next < self.files.len() {
            let files = &self.files[self.next..self.files.len().min(self.next + self.batch)];
            let read = |buffer: &mut Vec<u8>, path: &PathBuf| {
                self.read(reader, path, buffer)
                    .map_err(|fault| fault.in_file(path.display()))
            };
            let documents: Vec<_> = files.par_iter().map_init(Vec::new, read).collect();
            let bytes: usize = documents
                .iter()
                .flatten()
                .map(|document| document.text.len())
                .sum();
            self.next += files.len();
            self.batch =
                (BATCH.0 / (bytes / files.len()).max(1)).clamp(2, BATCH.1.min(2 * self.batch));
            self.ready = documents.into_iter();
            reader.progress.report(self.next, self.files.len());
        }
        self.ready.next()
    }

    fn read(
        &self,
        reader: &DocumentReader,
        path: &Path,
        buffer: &mut Vec<u8>,
    ) -> Result<Document, Fault> {
        let file = File::open(path)?;
        read_within(
            limits::DOCUMENT_BYTES,
            &file,
            file.metadata()?.len(),
            buffer,
        )?;
        let text = tidy(&reader.table.encoding.decode(buffer)?);
        let within = path.strip_prefix(&self.root).unwrap_or(path);
        let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
        let label = (reader.label.is_some() && parts.len() > 1).then(|| normalise(&parts[0]));
        let id = normalise(&(self.prefix.clone() + &parts.join("/")));
        Ok(Document {
            id,
            text,
            is_labelled: label.is_some(),
            labels: label.into_iter().collect(),
            ..Document::default()
        })
    }
}
