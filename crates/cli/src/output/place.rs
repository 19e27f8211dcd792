//! What a path that is given for output leads to.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// As many symbolic links as Linux will follow.
const MOST_LINKS: usize = 40;

pub(super) enum Place {
    Stdout,
    Stderr,
    /// A device, a pipe or a file that the shell has opened: to be added to, and never replaced.
    Stream,
    /// The real path of a file, which need not exist yet.
    File(PathBuf),
}

impl Place {
    /// Follows symbolic links one at a time, since the last may lead to a file that is still to be
    /// made, and `/dev/stdout` leads on to the file behind it.
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == "-" {
            return Ok(Self::Stdout);
        }
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let ends_with_slash = path.to_string_lossy().ends_with(std::path::is_separator);
            let (Some(folder), Some(name), false) =
                (path.parent(), path.file_name(), ends_with_slash)
            else {
                return Err(io::ErrorKind::IsADirectory.into());
            };
            let folder = folder.canonicalize()?;
            if holds_descriptors(&folder) {
                return match name.to_str() {
                    Some("0") => Err(io::Error::other("it is standard input")),
                    Some("1") => Ok(Self::Stdout),
                    Some("2") => Ok(Self::Stderr),
                    _ => Ok(Self::Stream),
                };
            }
            let real = folder.join(name);
            match fs::read_link(&real) {
                Ok(target) => path = folder.join(target),
                Err(_) if real.exists() && !real.is_file() => return Ok(Self::Stream),
                Err(_) => return Ok(Self::File(real)),
            }
        }
        Err(io::Error::other("its symbolic links go round in a circle"))
    }
}

fn holds_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}
