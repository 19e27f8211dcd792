//! A folder's text files as documents.

use std::fs::File;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Document, DocumentReader};
use crate::bytes::read_within;
use crate::problem::Fault;
use crate::text::tidy;
use crate::{BadFile, limits, normalise};

/// A batch aims at this many bytes, judging by the one before, and has at most this many files.
const BATCH_BYTES: usize = 16 << 20;
const BATCH_FILES: usize = 1024;

pub(super) struct Folder {
    root: PathBuf,
    files: Vec<PathBuf>,
    /// Goes before a file's path within the folder to make an id.
    prefix: String,
    files_read: usize,
    batch_size: usize,
    ready: std::vec::IntoIter<Result<Document, BadFile>>,
}

impl Folder {
    pub(super) fn new(root: PathBuf, files: Vec<PathBuf>, prefix: String) -> Self {
        Self {
            root,
            files,
            prefix,
            files_read: 0,
            batch_size: 8,
            ready: Vec::new().into_iter(),
        }
    }

    pub(super) fn next(&mut self, reader: &DocumentReader) -> Option<Result<Document, BadFile>> {
        if self.ready.len() == 0 && self.files_read < self.files.len() {
            self.read_batch(reader);
            reader.progress.report(self.files_read, self.files.len());
        }
        self.ready.next()
    }

    fn read_batch(&mut self, reader: &DocumentReader) {
        let unread = &self.files[self.files_read..];
        let files = &unread[..unread.len().min(self.batch_size)];
        let read = |buffer: &mut Vec<u8>, path: &PathBuf| {
            self.read(reader, path, buffer)
                .map_err(|fault| fault.in_file(path.display()))
        };
        let documents: Vec<_> = files.par_iter().map_init(Vec::new, read).collect();

        let bytes: usize = documents.iter().flatten().map(|it| it.text.len()).sum();
        let mean_bytes = (bytes / files.len()).max(1);
        let most_files = BATCH_FILES.min(2 * self.batch_size);
        self.batch_size = (BATCH_BYTES / mean_bytes).clamp(2, most_files);
        self.files_read += files.len();
        self.ready = documents.into_iter();
    }

    fn read(
        &self,
        reader: &DocumentReader,
        path: &Path,
        buffer: &mut Vec<u8>,
    ) -> Result<Document, Fault> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        read_within(limits::DOCUMENT_BYTES, &file, size, buffer)?;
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
