//! Finds the sessions papers in files, folders and zips, and fetches their bytes.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::bytes::read_within;
use crate::feed::{is_stdin, name_of};
use crate::walk::{self, Accounts, has_extension, is_clutter, is_passed_over};
use crate::xml::{self, Options, Parsed};
use crate::{BadFile, Encoding, Error, InputFormat, Problem, limits};

/// Where one paper is.
pub(crate) enum Source {
    File(PathBuf),
    Piped {
        name: String,
        bytes: Vec<u8>,
    },
    Member {
        zip: Arc<Zip>,
        index: usize,
        name: String,
    },
}

/// The papers in `input`, in order of path. Parts that can't be listed go to `bad`.
pub(crate) fn find(
    input: &Path,
    accounts: Accounts,
    bad: &mut Vec<BadFile>,
) -> Result<Vec<Source>, Error> {
    let in_input = |problem: Problem| problem.in_file(name_of(input));
    if is_stdin(input) {
        return Ok(vec![Source::piped(input, io::stdin()).map_err(in_input)?]);
    }
    let known_bad = bad.len();
    let mut files = vec![input.to_owned()];
    // A mistyped path is never a file to skip.
    let metadata = input.metadata().map_err(|cause| in_input(cause.into()))?;
    if metadata.is_dir() {
        let unlisted;
        (files, unlisted) = walk::files(input, accounts);
        files.retain(|path| walk::may_hold_papers(path));
        bad.extend(unlisted);
    } else {
        InputFormat::of_name(input).map_err(in_input)?;
        if !metadata.is_file() && !has_extension(input, "zip") {
            let pipe = File::open(input).map_err(|cause| in_input(cause.into()))?;
            return Ok(vec![Source::piped(input, pipe).map_err(in_input)?]);
        }
    }
    let mut sources = Vec::new();
    for path in &files {
        if has_extension(path, "zip") {
            match Zip::members(path, accounts) {
                Ok(members) => sources.extend(members),
                Err(problem) => bad.push(problem.in_file(path.display())),
            }
        } else {
            sources.push(Source::File(path.clone()));
        }
    }
    if sources.is_empty() && bad.len() == known_bad {
        for zip in &files {
            if let Some(inner) = Zip::inner_zip(zip) {
                return Err(Problem::InnerZip(inner).in_file(zip.display()).into());
            }
        }
        let path = input.display().to_string();
        return Err(Error::NothingToRead {
            path,
            wanted: "sessions papers (.xml files)",
        });
    }
    Ok(sources)
}

impl Source {
    /// A paper that can be read only once.
    pub(crate) fn piped(path: &Path, pipe: impl Read) -> Result<Self, Problem> {
        let mut bytes = Vec::new();
        read_within(limits::PAPER_BYTES, pipe, 0, &mut bytes)?;
        Ok(Self::Piped {
            name: name_of(path),
            bytes,
        })
    }

    /// The name without its folders, which is the same in a zip and out of it.
    pub(crate) fn file_name(&self) -> &[u8] {
        match self {
            Self::File(path) => path.file_name().unwrap_or_default().as_encoded_bytes(),
            Self::Piped { .. } => b"",
            Self::Member { name, .. } => base_name(name).as_bytes(),
        }
    }

    pub(crate) fn is_in_accounts_folder(&self) -> bool {
        let path = match self {
            Self::File(path) => path.to_string_lossy(),
            Self::Piped { name, .. } | Self::Member { name, .. } => name.into(),
        };
        path.split(SEPARATORS).any(walk::is_accounts_folder)
    }

    /// The file on disk that holds it: its own, or a zip.
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Piped { .. } => None,
            Self::Member { zip, .. } => Some(&zip.path),
        }
    }

    /// Its first bytes, up to `length` of them.
    pub(crate) fn head(&self, length: usize) -> Result<Vec<u8>, Problem> {
        let read_head = |paper: &mut dyn Read| {
            let mut head = Vec::with_capacity(length);
            paper.take(length as u64).read_to_end(&mut head)?;
            Ok(head)
        };
        match self {
            Self::File(path) => read_head(&mut File::open(path)?),
            Self::Piped { bytes, .. } => read_head(&mut bytes.as_slice()),
            Self::Member { zip, index, .. } => zip.with_member(*index, |it, _| read_head(it)),
        }
    }

    /// All its trials, whatever their dates.
    pub(crate) fn parse(
        &self,
        encoding: Encoding,
        options: Options,
    ) -> Result<Vec<Parsed>, BadFile> {
        let mut bytes = Vec::new();
        self.read_into(&mut bytes)
            .map_err(|problem| problem.in_file(self))?;
        xml::parse(&bytes, encoding, options).map_err(|fault| fault.in_file(self))
    }

    pub(crate) fn read_into(&self, buffer: &mut Vec<u8>) -> Result<(), Problem> {
        match self {
            Self::File(path) => {
                let file = File::open(path)?;
                read_within(limits::PAPER_BYTES, &file, file.metadata()?.len(), buffer)
            }
            Self::Piped { bytes, .. } => {
                bytes.clone_into(buffer);
                Ok(())
            }
            Self::Member { zip, index, .. } => zip.with_member(*index, |member, size| {
                // Reading to the end checks the member's CRC.
                read_within(limits::PAPER_BYTES, member, size, buffer)
            }),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Piped { name, .. } => name.fmt(f),
            Self::Member { zip, name, .. } => write!(f, "{}: {name}", zip.path.display()),
        }
    }
}

/// Some Windows programs write backslashes into zips.
const SEPARATORS: [char; 2] = ['/', '\\'];

pub(crate) fn base_name(member: &str) -> &str {
    member.rsplit(SEPARATORS).next().unwrap_or(member)
}

/// The name and index of each member that is a sessions paper, by name.
pub(crate) fn papers_in(
    archive: &mut ZipArchive<impl Read + Seek>,
    accounts: Accounts,
) -> Result<Vec<(String, usize)>, Problem> {
    // Otherwise a damaged name in the directory would make a paper vanish.
    archive.validate_header_consistency()?;
    let mut papers = Vec::new();
    for index in 0..archive.len() {
        let Some(name) = archive.name_for_index(index).transpose()? else {
            continue;
        };
        let is_unwanted = name
            .split(SEPARATORS)
            .any(|part| part != "." && is_passed_over(part, accounts));
        if has_extension(Path::new(&*name), "xml") && !is_unwanted {
            papers.push((name.into_owned(), index));
        }
    }
    papers.sort_unstable();
    Ok(papers)
}

/// A zip that several threads can read at once, each through a handle of its own.
pub(crate) struct Zip {
    path: PathBuf,
    idle: Mutex<Vec<ZipArchive<BufReader<File>>>>,
}

impl Zip {
    fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>, Problem> {
        Ok(ZipArchive::new(BufReader::with_capacity(
            1 << 16,
            File::open(path)?,
        ))?)
    }

    pub(crate) fn members(path: &Path, accounts: Accounts) -> Result<Vec<Source>, Problem> {
        let papers = papers_in(&mut Self::open(path)?, accounts)?;
        let zip = Arc::new(Self {
            path: path.to_owned(),
            idle: Mutex::default(),
        });
        let member = |(name, index)| Source::Member {
            zip: Arc::clone(&zip),
            index,
            name,
        };
        Ok(papers.into_iter().map(member).collect())
    }

    /// The name of a zip within this one, as a repository's "download all" gives.
    fn inner_zip(path: &Path) -> Option<String> {
        let archive = Self::open(path).ok()?;
        let mut names = (0..archive.len()).filter_map(|index| archive.name_for_index(index)?.ok());
        let inner = names.find(|name| {
            has_extension(Path::new(&**name), "zip") && !is_clutter(base_name(name))
        })?;
        Some(inner.into_owned())
    }

    /// Calls `read` with a member and the size that it claims.
    fn with_member<T>(
        &self,
        index: usize,
        read: impl FnOnce(&mut dyn Read, u64) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let handle = idle().pop();
        let mut archive = handle.map_or_else(|| Self::open(&self.path), Ok)?;
        let mut member = archive.by_index(index)?;
        let size = member.size();
        let outcome = read(&mut member, size);
        drop(member);
        idle().push(archive);
        outcome.map_err(|problem| match problem {
            Problem::Unreadable(cause) => Problem::Zip(cause.to_string()),
            other => other,
        })
    }
}

impl From<ZipError> for Problem {
    fn from(error: ZipError) -> Self {
        Self::Zip(error.to_string())
    }
}
