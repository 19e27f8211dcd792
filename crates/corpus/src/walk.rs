//! Lists the files in a folder, passing over what is never input.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{BadFile, Problem};

/// Hidden files, a Mac's resource forks, and Office's lock files.
pub(crate) fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini" | "Icon\r")
}

/// Whether to look in an `ordinarysAccounts` folder that lies within the folder or zip given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Accounts {
    Listed,
    PassedOver,
}

/// Whether a file or folder of this name is left out of a listing.
pub(crate) fn is_passed_over(name: &str, accounts: Accounts) -> bool {
    is_clutter(name) || (is_accounts_folder(name) && accounts == Accounts::PassedOver)
}

pub(crate) fn is_accounts_folder(name: &str) -> bool {
    name.eq_ignore_ascii_case("ordinarysAccounts")
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Every file under `folder`, in order of path, and whatever could not be listed.
pub(crate) fn files(folder: &Path, accounts: Accounts) -> (Vec<PathBuf>, Vec<BadFile>) {
    let is_wanted = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        !is_passed_over(&name.to_string_lossy(), accounts)
    };
    let (mut files, mut unlisted) = (Vec::new(), Vec::new());
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .into_iter();
    for entry in walk.filter_entry(|entry| is_wanted(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // A link back to a parent has no I/O error, and leads to nothing new.
                if let Some(cause) = error.into_io_error()
                    && (path == folder || is_wanted(&path))
                {
                    unlisted.push(Problem::from(cause).in_file(path.display()));
                }
            }
        }
    }
    files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    unlisted.sort_by(|a, b| a.path.cmp(&b.path));
    (files, unlisted)
}

/// Sessions papers, and zips that may hold some.
pub(crate) fn may_hold_papers(path: &Path) -> bool {
    has_extension(path, "xml") || has_extension(path, "zip")
}

/// Mail and news archives name their files with a number, or a number and a checksum.
pub(crate) fn is_text_file(path: &Path) -> bool {
    let Some(extension) = path.extension() else {
        return true;
    };
    let bytes = extension.as_encoded_bytes();
    let is_serial = bytes.iter().all(u8::is_ascii_hexdigit) && bytes.iter().any(u8::is_ascii_digit);
    let usual = ["txt", "text", "md", "eml"];
    is_serial || usual.iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// Whether a file of this name counts as input when the folder that holds it is given.
pub fn is_read_in_folders(path: &Path) -> bool {
    may_hold_papers(path) || is_text_file(path)
}
