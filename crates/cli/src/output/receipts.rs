//! Remembers the digest of each table of answers that was written.
//!
//! A label that someone has corrected looks just like one that a model gave. Only a record of the file
//! as it was can tell that it has become her work.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use crate::state;

/// Records the file as it is now. Without a record it is judged by its contents alone, so a home
/// that can't be written to is no failure.
pub(super) fn keep(path: &Path) {
    let write = |receipt: PathBuf| {
        fs::create_dir_all(receipt.with_file_name(""))?;
        fs::write(receipt, digest(path)?)
    };
    if let Some(Err(error)) = receipt_for(path).map(write) {
        tracing::debug!("cannot record the digest of {}: {error}", path.display());
        discard(path);
    }
}

/// Forgets whatever was at this path before.
pub(super) fn discard(path: &Path) {
    _ = receipt_for(path).map(fs::remove_file);
}

/// Whether the file has a record, and is no longer as that says.
pub(super) fn has_changed(path: &Path) -> io::Result<bool> {
    match receipt_for(path).map(fs::read_to_string) {
        Some(Ok(recorded)) => Ok(recorded != digest(path)?),
        _ => Ok(false),
    }
}

/// It is named after a digest too, so that it gives nothing away.
fn receipt_for(path: &Path) -> Option<PathBuf> {
    let name = xxh3_128(path.canonicalize().ok()?.as_os_str().as_encoded_bytes());
    state::file(&format!("{name:032x}.receipt"))
}

fn digest(path: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(1 << 17, File::open(path)?);
    let mut hasher = Xxh3::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        let length = bytes.len();
        hasher.update(bytes);
        file.consume(length);
    }
    Ok(format!("{:032x}", hasher.digest128()))
}
