//! The cache's files: finding, adding and evicting them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{fmt, io};

use tempfile::TempPath;

use crate::store::{BlockReader, BlockWriter, Damage};

/// Every file of ours starts with this many hexadecimal digits.
const KEY_DIGITS: usize = 32;
const DRAFT_EXTENSION: &str = "draft";
/// A draft that has not grown for this long was left by a run that was stopped.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

/// A folder that keeps parsed sessions papers, so that only the first use pays for reading them.
///
/// Users' own tables and text files are never copied into it. No answer depends on it: if it is
/// damaged or can't be written, the input is read afresh.
#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    limit: u64,
    observer: Arc<dyn Fn(CacheEvent) + Send + Sync>,
}

/// Something that a user would want to be told.
#[derive(Debug)]
pub enum CacheEvent {
    /// An input has been added.
    Added(CacheUsage),
    /// Nothing could be added, for this reason.
    Unwritable {
        /// The cache's folder.
        folder: PathBuf,
        /// What the system said.
        cause: String,
    },
}

/// How much a cache holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CacheUsage {
    /// Its folder.
    pub folder: PathBuf,
    /// The size of its files.
    pub bytes: u64,
    /// The size past which the files that were used longest ago are deleted.
    pub limit: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Store,
    Derived,
    Stamps,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Store, Self::Derived, Self::Stamps];

    fn extension(self) -> &'static str {
        match self {
            Self::Store => "corpus",
            Self::Derived => "derived",
            Self::Stamps => "stamps",
        }
    }
}

/// An entry that is being written. Dropping it deletes it.
pub(crate) struct Draft {
    temporary: TempPath,
    destination: PathBuf,
    kind: Kind,
}

struct CacheFile {
    path: PathBuf,
    bytes: u64,
    last_used: SystemTime,
}

impl Cache {
    /// Room for the whole corpus, and for the features of several views of it.
    const DEFAULT_LIMIT: u64 = 5_000_000_000;

    /// The cache in `folder`, which is made when it is first needed.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            limit: Self::DEFAULT_LIMIT,
            observer: Arc::new(drop),
        }
    }

    /// The same cache, with another limit on its size in bytes.
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// The same cache, which tells `observer` what it does.
    pub fn with_observer(self, observer: impl Fn(CacheEvent) + Send + Sync + 'static) -> Self {
        let observer = Arc::new(observer);
        Self { observer, ..self }
    }

    /// Where it is, and how large.
    pub fn usage(&self) -> io::Result<CacheUsage> {
        Ok(CacheUsage {
            folder: self.folder.clone(),
            bytes: self.files()?.iter().map(|file| file.bytes).sum(),
            limit: self.limit,
        })
    }

    /// Deletes its files, and leaves any others in its folder.
    pub fn clear(&self) -> io::Result<()> {
        for file in self.files()? {
            fs::remove_file(file.path)?;
        }
        Ok(())
    }

    /// A missing entry is as good as a damaged one.
    pub(crate) fn open(&self, key: u128, kind: Kind) -> Result<BlockReader, Damage> {
        let path = self.path(key, kind);
        // Opening a pipe would wait for ever.
        if !path.is_file() {
            return Err(Damage);
        }
        // This only guides eviction, and a read-only cache is still worth reading.
        let _ = File::options()
            .write(true)
            .open(&path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        BlockReader::of_file(File::open(path).or(Err(Damage))?, key as u64)
    }

    pub(crate) fn begin(&self, key: u128, kind: Kind) -> io::Result<(BlockWriter, Draft)> {
        fs::create_dir_all(&self.folder)?;
        let (file, temporary) = tempfile::Builder::new()
            .prefix(&format!("{key:0KEY_DIGITS$x}-"))
            .suffix(&format!(".{DRAFT_EXTENSION}"))
            .tempfile_in(&self.folder)?
            .into_parts();
        let draft = Draft {
            temporary,
            destination: self.path(key, kind),
            kind,
        };
        Ok((BlockWriter::to_file(file, key as u64), draft))
    }

    /// There is no need to wait for the disk, since every block is checked when it is read.
    pub(crate) fn keep(&self, draft: Draft) -> io::Result<()> {
        if fs::metadata(&draft.temporary)?.len() > self.limit {
            return Err(io::Error::other("the input is larger than its limit"));
        }
        draft.temporary.persist(&draft.destination)?;
        self.evict(&draft.destination)?;
        if draft.kind == Kind::Store {
            (self.observer)(CacheEvent::Added(self.usage()?));
        }
        Ok(())
    }

    pub(crate) fn report_failure(&self, cause: &io::Error) {
        (self.observer)(CacheEvent::Unwritable {
            folder: self.folder.clone(),
            cause: cause.to_string(),
        });
    }

    fn evict(&self, newest: &Path) -> io::Result<()> {
        let mut files = self.files()?;
        files.sort_by_key(|file| file.last_used);
        let mut total: u64 = files.iter().map(|file| file.bytes).sum();
        for file in files {
            let must_go = if file.path.extension() == Some(DRAFT_EXTENSION.as_ref()) {
                let idle = file.last_used.elapsed().unwrap_or_default();
                idle > ABANDONED_AFTER || total > self.limit
            } else {
                total > self.limit && file.path != newest
            };
            // Another process may have deleted it already.
            if must_go && fs::remove_file(&file.path).is_ok() {
                total -= file.bytes;
            }
        }
        Ok(())
    }

    fn path(&self, key: u128, kind: Kind) -> PathBuf {
        let extension = kind.extension();
        self.folder.join(format!("{key:0KEY_DIGITS$x}.{extension}"))
    }

    fn files(&self) -> io::Result<Vec<CacheFile>> {
        let mut files = Vec::new();
        if !self.folder.exists() {
            return Ok(files);
        }
        for entry in fs::read_dir(&self.folder)? {
            let path = entry?.path();
            if is_ours(&path)
                && let Ok(metadata) = path.symlink_metadata()
            {
                files.push(CacheFile {
                    path,
                    bytes: metadata.len(),
                    last_used: metadata.modified()?,
                });
            }
        }
        Ok(files)
    }
}

/// The user may have chosen a folder that has other files in it.
fn is_ours(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let has_key = name
        .get(..KEY_DIGITS)
        .is_some_and(|key| key.iter().all(u8::is_ascii_hexdigit));
    let extension = path.extension().unwrap_or_default();
    let is_entry = Kind::ALL.iter().any(|kind| extension == kind.extension());
    has_key && (is_entry || extension == DRAFT_EXTENSION)
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache")
            .field("folder", &self.folder)
            .field("limit", &self.limit)
            .finish_non_exhaustive()
    }
}
