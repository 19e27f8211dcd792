//! The file format. Each version has types of its own, which never change once released, so that
//! no change elsewhere in the program can alter a file.

pub(crate) mod v1;
pub(crate) mod v2;

use jiff::Timestamp;

/// A row of the table `history`, which has the same columns in every version.
#[derive(Clone, Debug)]
pub(super) struct HistoryRow {
    /// Counts from 1, without gaps.
    pub number: u32,
    pub time: String,
    /// JSON.
    pub event: String,
    pub checksum: u32,
}

/// A row that has been checked and understood.
pub(super) struct Entry {
    pub number: u32,
    pub time: Timestamp,
    pub event: v2::Event,
}

impl HistoryRow {
    pub(super) fn new(number: u32, time: String, event: &v2::Event) -> Self {
        let event = serde_json::to_string(event).expect("an event is plain data");
        Self {
            checksum: checksum(number, &time, &event),
            number,
            time,
            event,
        }
    }

    /// SQLite checks its own structure but not the values in it, where one flipped bit could move
    /// a label to another document.
    pub(super) fn is_whole(&self) -> bool {
        self.checksum == checksum(self.number, &self.time, &self.event)
    }

    pub(super) fn read_v1(&self, upgrader: &mut v1::Upgrader) -> Option<Entry> {
        let event = serde_json::from_str(&self.event).ok()?;
        self.entry(upgrader.upgrade(self.number, event))
    }

    pub(super) fn read_v2(&self) -> Option<Entry> {
        self.entry(serde_json::from_str(&self.event).ok()?)
    }

    fn entry(&self, event: v2::Event) -> Option<Entry> {
        Some(Entry {
            number: self.number,
            time: self.time.parse().ok()?,
            event,
        })
    }
}

fn checksum(number: u32, time: &str, event: &str) -> u32 {
    crc32fast::hash(format!("{number} {time} {event}").as_bytes())
}
