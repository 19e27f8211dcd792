//! The secret part of the page's address.

use std::io::{self, Write};
use std::path::Path;
use std::{fmt, fs};

use tempfile::NamedTempFile;

/// In hexadecimal, so 96 bits.
const DIGITS: usize = 24;

/// Every account on a computer can reach its loopback address, so the server answers only those who
/// know this.
#[derive(Clone)]
pub struct Key(String);

impl Key {
    /// One that nobody can guess.
    pub fn random() -> io::Result<Self> {
        let mut bytes = [0; size_of::<u128>()];
        getrandom::fill(&mut bytes[..DIGITS / 2]).map_err(io::Error::other)?;
        Ok(Self(format!("{:0DIGITS$x}", u128::from_le_bytes(bytes))))
    }

    /// The one in this file, so that an address outlasts a restart. If there is no such file, it is
    /// made, and only its owner can read it.
    pub fn kept_in(path: &Path) -> io::Result<Self> {
        if !path.exists() {
            let folder = path.with_file_name("");
            fs::create_dir_all(&folder)?;
            let mut draft = NamedTempFile::new_in(folder)?;
            draft.write_all(Self::random()?.0.as_bytes())?;
            draft.as_file().sync_all()?;
            // If another server has just made the file, its key serves both.
            _ = draft.persist_noclobber(path);
        }
        let key = fs::read_to_string(path)?;
        if key.len() != DIGITS || !key.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(io::Error::other("the file holds no key"));
        }
        Ok(Self(key))
    }

    /// How the path of everything that is served starts.
    pub(super) fn path(&self) -> String {
        format!("/{}/", self.0)
    }
}

/// It stays out of logs.
impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Key").finish_non_exhaustive()
    }
}
