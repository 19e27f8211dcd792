//! The project file: a history of events that forgets nothing. It knows nothing of the documents.

mod export;
mod file;
mod header;
mod history;
mod rescue;
mod salvage;
mod samples;
pub(crate) mod schema;
mod state;
mod store;

use std::fs;
use std::path::Path;

use oldbailey_themes::LabelTable;

pub use self::export::ExportRow;
use self::export::export_rows;
pub(crate) use self::export::{export_csv, labels_of};
pub use self::file::finish_saving;
use self::header::Header;
pub use self::rescue::{Loss, Rescue};
pub use self::samples::RecordedSample;
pub(crate) use self::state::{Decision, Design, Draw, Mark, Record, State};
pub(crate) use self::store::Store;
use crate::error::Error;

/// A project file, without its documents: enough to export it. Nothing here changes the file.
pub struct Project {
    store: Store,
}

impl Project {
    /// Whether `path` is a review project, even a damaged, locked or newer one. It only reads the
    /// file's start, and is `false` for anything but a regular file.
    pub fn is_project(path: &Path) -> bool {
        path.is_file() && Header::read(path).is_ok_and(|header| header != Header::Foreign)
    }

    /// Opens a project that exists.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Ok(Self {
            store: Store::open(path)?,
        })
    }

    /// Reads every whole entry of a project for which [`open`](Self::open) gives
    /// [`Error::Damaged`], and says which are missing.
    pub fn rescue(path: &Path) -> Result<Rescue, Error> {
        let bytes = fs::read(path).map_err(|cause| Error::file(path, cause))?;
        Ok(rescue::rescue(&bytes))
    }

    /// A row for each document with a decision or a note, in the order of reading.
    pub fn rows(&mut self) -> Result<Vec<ExportRow>, Error> {
        Ok(export_rows(self.store.read()?))
    }

    /// The labels, marks and notes of its [`rows`](Self::rows), as a table that messages call `name`.
    pub fn labels(&mut self, name: &str) -> Result<LabelTable, Error> {
        Ok(labels_of(self.store.read()?, name))
    }

    /// The samples that it has drawn to estimate how common its theme is, oldest first.
    pub fn samples(&mut self) -> Result<Vec<RecordedSample>, Error> {
        Ok(RecordedSample::all(self.store.read()?))
    }

    /// The [`rows`](Self::rows) as a CSV file, safe to open in a spreadsheet.
    pub fn export(&mut self) -> Result<Vec<u8>, Error> {
        Ok(export_csv(self.store.read()?))
    }
}
