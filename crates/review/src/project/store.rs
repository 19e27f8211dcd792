//! The SQLite database: one table of events, only ever added to.
//!
//! Each reading or writing has a connection of its own. One that stayed open would go on trusting
//! its cached pages after a sync client had written another copy over the file, and ruin it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};
use tempfile::NamedTempFile;

use super::file::{ProjectFile, begin_saving, create_whole, link_target};
use super::header::{APPLICATION_ID, Header};
use super::history::{History, insert};
use super::schema::v2::{self, Event};
use super::schema::{HistoryRow, v1};
use super::state::State;
use crate::error::Error;

/// How long to wait for another server that is writing to the same project.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// The file, and what its history adds up to.
pub(crate) struct Store {
    file: ProjectFile,
    history: History,
    /// Where the file was copied before it was upgraded.
    pub old_copy: Option<PathBuf>,
}

impl Store {
    /// Makes a project with its first event, unless the file exists.
    pub(crate) fn create(path: &Path, first: &Event) -> Result<(), Error> {
        let _saving = begin_saving();
        let rows = to_rows(1, vec![first.clone()]);
        create_whole(&link_target(path), |draft| {
            initialise(draft, &rows).map_err(io::Error::other)
        })
        .map_err(|cause| Error::file(path, cause))?;
        Ok(())
    }

    /// Reads a whole project of any schema, and changes nothing.
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let file = ProjectFile::open(path).map_err(|cause| Error::file(path, cause))?;
        match Header::read(path).map_err(|cause| Error::file(path, cause))? {
            Header::Project {
                version: v1::VERSION | v2::VERSION,
            } => {}
            Header::Project { version: 0 } | Header::Damaged => {
                return Err(Error::Damaged("its header is lost".to_owned()));
            }
            Header::Project { version } => return Err(Error::Version(version)),
            Header::Foreign => return Err(Error::NotAProject(path.to_owned())),
        }

        let mut connection = connect(file.path()?)?;
        let transaction = connection.transaction()?;
        let health: String =
            transaction.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if health != "ok" {
            return Err(Error::Damaged(health.replace('\n', " ")));
        }
        let history = History::read(&transaction)?;
        Ok(Self {
            file,
            history,
            old_copy: None,
        })
    }

    /// Whether the next [`write`](Self::write) will upgrade the file.
    pub(crate) fn has_old_schema(&self) -> bool {
        self.history.has_old_schema()
    }

    /// The present state, with whatever other servers have added.
    ///
    /// If the file has been replaced, this is the state as it last was, so that the reader can
    /// still export her work. The next write reports the cause.
    pub(crate) fn read(&mut self) -> Result<&State, Error> {
        match self.catch_up() {
            Ok(()) | Err(Error::Replaced(_)) => Ok(&self.history.state),
            Err(error) => Err(error),
        }
    }

    fn catch_up(&mut self) -> Result<(), Error> {
        let mut connection = connect(self.file.path()?).map_err(Error::blame_overwriting)?;
        let transaction = connection.transaction()?;
        self.history.catch_up(&transaction)
    }

    /// Adds the events that `change` asks for, all or none. No other server can write between
    /// its look at the state and the commit, and they are on the disk when this returns.
    ///
    /// A file with an old schema is copied, and then upgraded in the same transaction. If the file
    /// has been replaced, what it held is written to a new project beside it.
    pub(crate) fn write<T>(
        &mut self,
        change: impl FnOnce(&State, &mut Vec<Event>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let _saving = begin_saving();
        match self.try_to_write(change) {
            Err(Error::Replaced(cause)) => match self.write_recovered_copy() {
                Ok(copy) => Err(Error::Recovered { cause, copy }),
                Err(error) => {
                    tracing::warn!("cannot write a copy of the project: {error}");
                    Err(Error::Replaced(cause))
                }
            },
            outcome => outcome,
        }
    }

    fn write_recovered_copy(&self) -> io::Result<PathBuf> {
        let draft = NamedTempFile::new()?;
        initialise(draft.path(), &self.history.rows).map_err(io::Error::other)?;
        self.file
            .write_beside("recovered", &fs::read(draft.path())?)
    }

    fn try_to_write<T>(
        &mut self,
        change: impl FnOnce(&State, &mut Vec<Event>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut connection = connect(self.file.path()?).map_err(Error::blame_overwriting)?;
        let transaction = connection
            .transaction_with_behavior(TransactionBehavior::Immediate)
            .map_err(|error| Error::from(error).blame_overwriting())?;
        if self.has_old_schema() {
            // Another server may have upgraded it meanwhile.
            self.history = History::read(&transaction)?;
        } else {
            self.history.catch_up(&transaction)?;
        }

        let mut events = Vec::new();
        let outcome = change(&self.history.state, &mut events)?;
        if self.has_old_schema() {
            transaction.execute("DELETE FROM history", [])?;
            insert(&transaction, &self.history.rows)?;
            mark_as_current(&transaction)?;
            // The file itself is untouched until the commit.
            let copy = self.file.keep_copy("schema-1");
            self.old_copy = Some(copy.map_err(|error| Error::Storage(error.into()))?);
        }
        let rows = to_rows(self.history.state.entries + 1, events);
        insert(&transaction, &rows)?;
        transaction.commit()?;

        // A save to a file that lost its name meanwhile is no save.
        self.file.path()?;
        self.history.add_written(rows)?;
        Ok(outcome)
    }
}

/// Keeps SQLite's rollback journal rather than a write-ahead log, so that between two saves the
/// project is one file.
fn connect(path: &Path) -> Result<Connection, Error> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // On macOS only `fullfsync` gets past the disk's own cache. Without `cache_spill`, no part of
    // a large import reaches the file before its commit.
    connection.execute_batch(
        "PRAGMA trusted_schema = OFF;
         PRAGMA synchronous = EXTRA;
         PRAGMA fullfsync = ON;
         PRAGMA cache_spill = OFF;",
    )?;
    Ok(connection)
}

fn initialise(draft: &Path, rows: &[HistoryRow]) -> Result<(), Error> {
    let mut connection = connect(draft)?;
    let transaction = connection.transaction()?;
    transaction.pragma_update(None, "application_id", i32::from_be_bytes(APPLICATION_ID))?;
    transaction.execute_batch(v2::TABLE)?;
    mark_as_current(&transaction)?;
    insert(&transaction, rows)?;
    Ok(transaction.commit()?)
}

fn mark_as_current(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch(v2::VIEW)?;
    connection.pragma_update(None, "user_version", v2::VERSION)
}

fn to_rows(first_number: u32, events: Vec<Event>) -> Vec<HistoryRow> {
    let time = format!("{:.3}", Timestamp::now());
    let mut rows = Vec::with_capacity(events.len());
    for (number, event) in (first_number..).zip(events) {
        rows.push(HistoryRow::new(number, time.clone(), &event));
    }
    rows
}

#[cfg(test)]
mod tests {
    /// Only a power cut on a Mac would show this from outside.
    #[test]
    fn a_commit_waits_for_the_disk_itself() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let connection = super::connect(file.path()).unwrap();
        let setting = |name| connection.pragma_query_value(None, name, |row| row.get::<_, u32>(0));
        assert_eq!(setting("fullfsync"), Ok(1));
        assert_eq!(setting("synchronous"), Ok(3));
    }
}
