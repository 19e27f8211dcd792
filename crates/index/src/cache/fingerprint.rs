//! A digest of some files' contents, without reading those that can't have changed.
//!
//! A file's size and modification time can be kept through an edit, but the time at which its inode
//! last changed can't be set by any program. So the cache remembers each file's digest under a
//! *stamp* that includes that time, as git's index does.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::folder::{Cache, Kind};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stamp {
    device: u64,
    inode: u64,
    bytes: u64,
    changed_seconds: i64,
    changed_nanoseconds: i64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Known {
    /// `None` if the file must be read every time.
    stamp: Option<Stamp>,
    digest: u128,
}

/// A digest of the files' names, contents and order.
pub(crate) fn fingerprint(files: &[&Path], cache: &Cache) -> io::Result<u128> {
    let mut paths = Xxh3::new();
    for file in files {
        paths.update(std::path::absolute(file)?.as_os_str().as_encoded_bytes());
        paths.update(&[0]);
    }
    let stamps_key = paths.digest128();
    let remembered: Vec<Known> = cache
        .open(stamps_key, Kind::Stamps)
        .and_then(|blocks| blocks.last())
        .unwrap_or_default();

    let check = |(place, file): (usize, &&Path)| identify(file, remembered.get(place));
    let known: Vec<Known> = files
        .par_iter()
        .enumerate()
        .map(check)
        .collect::<io::Result<_>>()?;
    if known != remembered {
        // Without its stamps the cache is slower, but still right.
        let _ = remember(&known, stamps_key, cache);
    }

    let mut contents = Xxh3::new();
    for (file, known) in files.iter().zip(&known) {
        contents.update(file.file_name().unwrap_or_default().as_encoded_bytes());
        contents.update(&known.digest.to_le_bytes());
    }
    Ok(contents.digest128())
}

fn identify(path: &Path, remembered: Option<&Known>) -> io::Result<Known> {
    // Opening the file makes a network file system ask its server, and shows that it can be read.
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    let stamp = stamp(&metadata);
    if let Some(known) = remembered
        && stamp.is_some()
        && known.stamp == stamp
    {
        return Ok(*known);
    }
    // A program that has the file mapped can change a page that it has written to already, and leave
    // the stamp as it is. Writing such pages out ends that, as Linux does anyway within a minute.
    let is_recent = metadata.modified()?.elapsed().unwrap_or_default().as_secs() < 120;
    if cfg!(target_os = "linux") && stamp.is_some() && is_recent {
        file.sync_data()?;
    }
    let digest = digest(file)?;
    Ok(Known { stamp, digest })
}

fn digest(mut file: File) -> io::Result<u128> {
    let mut hasher = Xxh3::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hasher.digest128()),
            length => hasher.update(&buffer[..length]),
        }
    }
}

fn remember(known: &[Known], key: u128, cache: &Cache) -> io::Result<()> {
    let (writer, draft) = cache.begin(key, Kind::Stamps)?;
    writer.finish(&known)?;
    cache.keep(draft)
}

/// The file's stamp, if any later edit is sure to change it.
#[cfg(unix)]
fn stamp(metadata: &Metadata) -> Option<Stamp> {
    use std::os::unix::fs::MetadataExt;
    use std::time::SystemTime;

    /// A second edit within the same tick of the file system's clock would leave the same time.
    const SETTLED_SECONDS: i64 = 2;
    /// FAT and its like keep no time of change, and show a coarse one that a program can set.
    const COARSE_NANOSECONDS: i64 = 10_000_000;

    let now = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs() as i64;
    let is_settled = now - metadata.ctime() >= SETTLED_SECONDS;
    let is_fine = metadata.ctime_nsec() % COARSE_NANOSECONDS != 0;
    (is_settled && is_fine).then(|| Stamp {
        device: metadata.dev(),
        inode: metadata.ino(),
        bytes: metadata.size(),
        changed_seconds: metadata.ctime(),
        changed_nanoseconds: metadata.ctime_nsec(),
    })
}

/// Other systems give no time that a program can't set.
#[cfg(not(unix))]
fn stamp(_: &Metadata) -> Option<Stamp> {
    None
}
