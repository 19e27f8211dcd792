//! Where the program keeps the little that it remembers from one run to the next.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The path for a file of that kind, if the user has a home folder.
pub(crate) fn file(name: &str) -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    let folder = folders.state_dir().unwrap_or_else(|| folders.data_dir());
    Some(folder.join("oldbailey").join(name))
}
