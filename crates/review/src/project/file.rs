//! The project as a file on the disk: making one, copying it, and noticing that it has gone.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};
use std::thread;
use std::time::Duration;

use file_id::{FileId, get_file_id};

use crate::error::Error;

/// Every save shares this lock, so that [`finish_saving`] can wait for all of them.
static SAVES: RwLock<()> = RwLock::new(());

/// Waits for any save that is under way, and blocks every later one for good.
///
/// Call it just before the program exits, as on Ctrl-C. Each project is then one whole file, with
/// no journal beside it.
pub fn finish_saving() {
    std::mem::forget(SAVES.write());
}

/// Holds off [`finish_saving`] until it is dropped.
pub(super) fn begin_saving() -> RwLockReadGuard<'static, ()> {
    SAVES.read().unwrap_or_else(PoisonError::into_inner)
}

/// The file that was at a path when the project was opened.
pub(super) struct ProjectFile {
    path: PathBuf,
    id: FileId,
    /// Keeps the system from giving the id to another file. It is also the only way to read the
    /// bytes during a transaction: closing any handle would release SQLite's POSIX locks.
    handle: File,
}

impl ProjectFile {
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let handle = File::open(path)?;
        // Another server may be between the two steps of `create_whole`.
        if handle.metadata()?.len() == 0 {
            thread::sleep(Duration::from_millis(250));
        }
        Ok(Self {
            path: std::path::absolute(path)?,
            handle: File::open(path)?,
            id: get_file_id(path)?,
        })
    }

    /// The path, provided that it still leads to this file.
    pub(super) fn path(&self) -> Result<&Path, Error> {
        match get_file_id(&self.path) {
            Ok(id) if id == self.id => Ok(&self.path),
            Ok(_) => Err(Error::Replaced("replaced by another file")),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(Error::Replaced("moved or deleted"))
            }
            Err(error) => Err(Error::Storage(error.into())),
        }
    }

    /// Copies the file as [`write_beside`](Self::write_beside) does.
    pub(super) fn keep_copy(&mut self, label: &str) -> io::Result<PathBuf> {
        let mut bytes = Vec::new();
        self.handle.rewind()?;
        self.handle.read_to_end(&mut bytes)?;
        self.write_beside(label, &bytes)
    }

    /// Writes `drink.{label}.review` beside `drink.review`, with its permissions. If a file with
    /// other bytes has that name, the new one is numbered.
    pub(super) fn write_beside(&self, label: &str, bytes: &[u8]) -> io::Result<PathBuf> {
        let permissions = self.handle.metadata()?.permissions();
        let mut copy = self.path.with_extension(format!("{label}.review"));
        for number in 2.. {
            let is_made = create_whole(&copy, |draft| {
                fs::set_permissions(draft, permissions.clone())?;
                fs::write(draft, bytes)
            })?;
            if is_made || fs::read(&copy).is_ok_and(|existing| existing == bytes) {
                break;
            }
            copy = self.path.with_extension(format!("{label}.{number}.review"));
        }
        Ok(copy)
    }
}

/// Where a symbolic link leads, although no file is there yet. Any other path is itself.
pub(super) fn link_target(path: &Path) -> PathBuf {
    match (fs::read_link(path), path.parent()) {
        (Ok(target), Some(folder)) => folder.join(target),
        _ => path.to_owned(),
    }
}

/// Makes a file unless the name is taken, and says whether it did. `fill` writes a draft, which is
/// then moved into place, so that neither a crash nor a second server can meet half a file.
pub(super) fn create_whole(
    path: &Path,
    fill: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<bool> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    // Unlike an ordinary temporary file, this one follows the umask.
    let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    fill(draft.path())?;
    draft.as_file().sync_all()?;

    // A move that refuses to replace needs hard links, which network shares lack. So the name is
    // claimed with an empty file, and the draft replaces that.
    match File::create_new(&path) {
        Ok(claim) => drop(claim),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
        Err(error) => return Err(error),
    }
    draft.into_temp_path().persist(&path)?;
    // As in SQLite, it is no failure that some systems can't sync a folder.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(true)
}
