//! The SQLite file: one table of events, only ever added to.

use std::io;
use std::path::Path;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::event::{Entry, Event};
use super::header::{APPLICATION_ID, Header};
use super::ledger::Ledger;
use crate::Error;

const SCHEMA_VERSION: u32 = 1;
const SCHEMA: &str = "
    CREATE TABLE history (
        number   INTEGER PRIMARY KEY,
        time     TEXT NOT NULL,
        event    TEXT NOT NULL,
        checksum INTEGER NOT NULL
    ) STRICT;
    CREATE VIEW decisions AS
        SELECT number, time, event ->> 'document' AS document,
               coalesce(event ->> 'verdict', 'undo') AS verdict, event ->> 'chosen' AS chosen
        FROM history WHERE event ->> 'action' IN ('decide', 'undo');";

/// How long to wait for another server that is writing to the same project.
const PATIENCE: Duration = Duration::from_secs(5);

/// The file, and what its history adds up to.
pub(super) struct Store {
    connection: Connection,
    ledger: Ledger,
}

impl Store {
    /// Makes a project unless the file exists. It is built aside and then moved into place, so
    /// that neither a crash nor a second server can meet half of one.
    pub(super) fn create(path: &Path, first: &Event) -> Result<(), Error> {
        let failed = |cause| Error::File {
            path: path.to_owned(),
            cause,
        };
        let path = std::path::absolute(path).map_err(failed)?;
        let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path));
        let draft = draft
            .map_err(|error| failed(error.kind().into()))?
            .into_temp_path();

        let connection = connect(&draft)?;
        connection.pragma_update(None, "application_id", i32::from_be_bytes(APPLICATION_ID))?;
        connection.pragma_update(None, "user_version", SCHEMA_VERSION)?;
        connection.execute_batch(SCHEMA)?;
        insert(&connection, 1, first)?;
        drop(connection);
        match draft.persist_noclobber(&path) {
            Err(lost) if lost.error.kind() != io::ErrorKind::AlreadyExists => {
                Err(failed(lost.error))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        check_header(path)?;
        let mut store = Self {
            connection: connect(path)?,
            ledger: Ledger::default(),
        };
        let health: String =
            store
                .connection
                .query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if health != "ok" {
            return Err(Error::Damaged(health.replace('\n', " ")));
        }
        if store.read()?.entries() == 0 {
            return Err(Error::Damaged("its history is empty".to_owned()));
        }
        Ok(store)
    }

    /// The present state, with whatever other servers have added.
    pub(super) fn read(&mut self) -> Result<&Ledger, Error> {
        catch_up(&self.connection, &mut self.ledger)?;
        Ok(&self.ledger)
    }

    /// Adds the events that `change` asks for, all or none. No other server can write between
    /// its look at the ledger and the commit, and they are on the disk when this returns.
    pub(super) fn write<T>(
        &mut self,
        change: impl FnOnce(&Ledger, &mut Vec<Event>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let transaction = self
            .connection
            .transaction_with_behavior(TransactionBehavior::Immediate)?;
        catch_up(&transaction, &mut self.ledger)?;
        let mut events = Vec::new();
        let outcome = change(&self.ledger, &mut events)?;
        for (number, event) in (self.ledger.entries() + 1..).zip(&events) {
            insert(&transaction, number, event)?;
        }
        transaction.commit()?;
        Ok(outcome)
    }
}

fn check_header(path: &Path) -> Result<(), Error> {
    let header = Header::read(path).map_err(|cause| Error::File {
        path: path.to_owned(),
        cause,
    })?;
    match header {
        Header::Project { version } if version == SCHEMA_VERSION => Ok(()),
        Header::Project { version } => Err(Error::Version(version)),
        Header::Damaged => Err(Error::Damaged("its header is lost".to_owned())),
        Header::Foreign => Err(Error::NotAProject(path.to_owned())),
    }
}

/// Keeps SQLite's rollback journal rather than a write-ahead log: the project stays one file,
/// which can be copied whole even after a crash between two saves.
fn connect(path: &Path) -> Result<Connection, Error> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(PATIENCE)?;
    connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA trusted_schema = OFF;")?;
    Ok(connection)
}

fn insert(connection: &Connection, number: u32, event: &Event) -> Result<(), Error> {
    let time = format!("{:.3}", Timestamp::now());
    let event = serde_json::to_string(event).map_err(|error| Error::Storage(error.into()))?;
    let row = (number, &time, &event, checksum(number, &time, &event));
    connection.execute("INSERT INTO history VALUES (?, ?, ?, ?)", row)?;
    Ok(())
}

fn catch_up(connection: &Connection, ledger: &mut Ledger) -> Result<(), Error> {
    let mut newer = connection
        .prepare("SELECT time, event, checksum FROM history WHERE number > ? ORDER BY number")?;
    let mut rows = newer.query([ledger.entries()])?;
    while let Some(row) = rows.next()? {
        let number = ledger.entries() + 1;
        let (time, event, sum): (String, String, u32) = row.try_into()?;
        match (time.parse(), serde_json::from_str(&event)) {
            (Ok(parsed), Ok(happened)) if sum == checksum(number, &time, &event) => {
                ledger.apply(Entry {
                    number,
                    time: parsed,
                    event: happened,
                });
            }
            _ => {
                return Err(Error::Damaged(format!(
                    "entry {number} is altered or missing"
                )));
            }
        }
    }
    Ok(())
}

/// SQLite checks its own structure but not the values in it, where one flipped bit could move a
/// label to another document.
fn checksum(number: u32, time: &str, event: &str) -> u32 {
    crc32fast::hash(format!("{number} {time} {event}").as_bytes())
}
