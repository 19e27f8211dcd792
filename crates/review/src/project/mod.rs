//! The project file: a history of events that forgets nothing. It knows nothing of the documents.

mod export;
mod file;
mod header;
mod history;
mod rescue;
mod salvage;
pub(crate) mod schema;
mod state;
mod store;

use std::fs;
use std::path::Path;

pub use self::export::ExportRow;
pub(crate) use self::export::export_csv;
use self::export::export_rows;
pub use self::file::finish_saving;
use self::header::Header;
pub use self::rescue::{Loss, Rescue};
pub(crate) use self::state::{Decision, DrawnAudit, Mark, Record, State};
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

    /// The [`rows`](Self::rows) as a CSV file, safe to open in a spreadsheet.
    pub fn export(&mut self) -> Result<Vec<u8>, Error> {
        Ok(export_csv(self.store.read()?))
    }
}
