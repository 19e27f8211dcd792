//! The table `history`: its rows, checked one by one and added up into a [`State`].

use rusqlite::{Connection, OptionalExtension};

use super::schema::{HistoryRow, v1, v2};
use super::state::State;
use crate::error::Error;

/// The rows that have been read so far.
#[derive(Default)]
pub(super) struct History {
    pub state: State,
    /// In the present schema. They are all that is left if another program writes over the file.
    pub rows: Vec<HistoryRow>,
    /// That of the last row as it is in the file.
    last_checksum: u32,
    /// Present while the file has schema 1.
    upgrader: Option<v1::Upgrader>,
}

impl History {
    pub(super) fn read(connection: &Connection) -> Result<Self, Error> {
        let mut history = Self::default();
        match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
            v1::VERSION => history.upgrader = Some(v1::Upgrader::default()),
            v2::VERSION => {}
            other => return Err(Error::Version(other)),
        }
        for_each_row(connection, 0, |row| history.add(row))?;
        if history.state.corpora.is_empty() {
            return Err(Error::Damaged("its history is empty".to_owned()));
        }
        Ok(history)
    }

    pub(super) fn has_old_schema(&self) -> bool {
        self.upgrader.is_some()
    }

    /// Reads the rows that other servers have added, provided that the file still continues this
    /// history. An older copy of the project does not, nor one that has gone its own way.
    pub(super) fn catch_up(&mut self, connection: &Connection) -> Result<(), Error> {
        let last = self.state.entries;
        let checksum: Option<u32> = connection
            .query_row(
                "SELECT checksum FROM history WHERE number = ?",
                [last],
                |row| row.get(0),
            )
            .optional()
            .map_err(|error| Error::from(error).blame_overwriting())?;
        if checksum != Some(self.last_checksum) {
            return Err(Error::Replaced(
                "replaced by an older or different copy (perhaps by a sync program)",
            ));
        }
        for_each_row(connection, last, |row| self.add(row))
    }

    /// Takes in rows that have just been committed, after which the file has the present schema.
    pub(super) fn add_written(&mut self, rows: Vec<HistoryRow>) -> Result<(), Error> {
        self.upgrader = None;
        for row in rows {
            self.add(row)?;
        }
        Ok(())
    }

    fn add(&mut self, mut row: HistoryRow) -> Result<(), Error> {
        let expected = self.state.entries + 1;
        if row.number != expected || !row.is_whole() {
            return Err(altered(expected));
        }
        let entry = match &mut self.upgrader {
            Some(upgrader) => row.read_v1(upgrader),
            None => row.read_v2(),
        };
        let entry = entry.ok_or_else(|| altered(expected))?;
        self.last_checksum = row.checksum;
        if self.has_old_schema() {
            row = HistoryRow::new(row.number, row.time, &entry.event);
        }
        self.rows.push(row);
        self.state.apply(entry);
        Ok(())
    }
}

fn altered(number: u32) -> Error {
    Error::Damaged(format!("entry {number} is altered or missing"))
}

fn for_each_row(
    connection: &Connection,
    after: u32,
    mut visit: impl FnMut(HistoryRow) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut statement = connection.prepare(
        "SELECT number, time, event, checksum FROM history WHERE number > ? ORDER BY number",
    )?;
    let mut rows = statement.query([after])?;
    while let Some(row) = rows.next()? {
        visit(HistoryRow {
            number: row.get(0)?,
            time: row.get(1)?,
            event: row.get(2)?,
            checksum: row.get(3)?,
        })?;
    }
    Ok(())
}

pub(super) fn insert(connection: &Connection, rows: &[HistoryRow]) -> rusqlite::Result<()> {
    let mut statement = connection.prepare("INSERT INTO history VALUES (?, ?, ?, ?)")?;
    for row in rows {
        statement.execute((row.number, &row.time, &row.event, row.checksum))?;
    }
    Ok(())
}
