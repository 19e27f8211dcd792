//! What a file's first bytes say about it, read without SQLite.
//!
//! Merely opening another program's database with SQLite can rewrite it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memchr::memmem;

use super::salvage::SEAM;

/// SQLite's `application_id` for a review project.
pub(super) const APPLICATION_ID: [u8; 4] = *b"OBrv";

// The offsets are those of https://sqlite.org/fileformat.html#the_database_header
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
const USER_VERSION_OFFSET: usize = 60;
const APPLICATION_ID_OFFSET: usize = 68;

/// How far to look for entries when the header has been lost.
const SEARCHED_BYTES: u64 = 1 << 20;

/// What kind of file this is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Header {
    /// A project with this schema version.
    Project { version: u32 },
    /// The header is gone, but a project's entries follow it.
    Damaged,
    /// Anything else.
    Foreign,
}

impl Header {
    pub(super) fn read(path: &Path) -> io::Result<Self> {
        let mut start = Vec::new();
        File::open(path)?
            .take(SEARCHED_BYTES)
            .read_to_end(&mut start)?;

        let field = |offset: usize| start.get(offset..)?.first_chunk::<4>().copied();
        let has_our_id = field(APPLICATION_ID_OFFSET) == Some(APPLICATION_ID);
        if has_our_id && start.starts_with(SQLITE_MAGIC) {
            let version = field(USER_VERSION_OFFSET).map_or(0, u32::from_be_bytes);
            return Ok(Self::Project { version });
        }
        // A text file may quote a project's entries, but it has no zero bytes.
        if start.contains(&0) && (has_our_id || memmem::find(&start, SEAM).is_some()) {
            return Ok(Self::Damaged);
        }
        Ok(Self::Foreign)
    }
}
