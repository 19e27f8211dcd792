//! Keeps other runs out of a folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use same_file::Handle;

use crate::terminal;

const NAME: &str = ".oldbailey.lock";

/// Held until it is dropped. The system releases it if the program is killed.
pub(super) struct FolderLock {
    path: PathBuf,
    _locked: Handle,
}

impl FolderLock {
    /// Waits for any other run to release it.
    pub(super) fn take(folder: &Path) -> Result<Self> {
        let path = folder.join(NAME);
        loop {
            let locked = open_and_lock(&path, folder)
                .with_context(|| format!("cannot write in the folder {}", folder.display()))?;
            // The last holder removes the file, and a lock on a removed file keeps nobody out.
            if Handle::from_path(&path).is_ok_and(|current| current == locked) {
                return Ok(Self {
                    path,
                    _locked: locked,
                });
            }
        }
    }
}

fn open_and_lock(path: &Path, folder: &Path) -> io::Result<Handle> {
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            let folder = folder.display();
            terminal::note(format_args!(
                "note: waiting for another run to finish with {folder}"
            ));
            file.lock()?;
        }
        Err(TryLockError::Error(error)) => return Err(error),
    }
    Handle::from_file(file)
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // A file that is left behind does no harm: the next run locks it and removes it.
        let _ = fs::remove_file(&self.path);
    }
}
