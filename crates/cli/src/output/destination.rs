//! Standard output, a stream, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::format::check_extension;
use super::guard::{self, Content};
use super::place::Place;
use super::receipts;
use crate::failure::Usage;

const USUAL_TERMINAL_WIDTH: usize = 80;
const LONGEST_HEADER: u64 = 4096;

/// Buffered output. A file is left as it was unless [`finish`](Self::finish) succeeds.
pub(crate) struct Destination {
    writer: BufWriter<Sink>,
    name: String,
}

enum Sink {
    Stdout(io::Stdout),
    Stderr(io::Stderr),
    Stream(File),
    File(Replacement),
}

/// A new file, and what it is to replace.
struct Replacement {
    draft: AtomicWriteFile,
    /// The path as the user gave it.
    given: PathBuf,
    real: PathBuf,
    content: Content,
}

impl Destination {
    pub(crate) fn stdout() -> Self {
        Self::new(Sink::Stdout(io::stdout()), "standard output".to_owned())
    }

    /// Prepares to write a file in the folder of results.
    pub(crate) fn file(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        Self::open(path, Content::Results, inputs)
    }

    /// Prepares to write `path`, or standard output for `-`, unless that would destroy one of
    /// `inputs` or someone's work. Call it before slow work, so that a bad path fails early.
    pub(crate) fn open(path: &Path, content: Content, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        let cannot_write = || format!("cannot write {}", path.display());
        let sink = match Place::of(path).with_context(cannot_write)? {
            Place::Stdout => return Self::stdout().suited_to(&content),
            Place::Stderr => Sink::Stderr(io::stderr()),
            Place::Stream => {
                guard::check_is_no_input(path, inputs)?;
                guard::check_is_no_project(path)?;
                let stream = File::options().append(true).open(path);
                Sink::Stream(stream.with_context(cannot_write)?)
            }
            Place::File(real) => {
                guard::check_is_no_input(path, inputs)?;
                guard::check_replaceable(path, &content, None)?;
                guard::check_is_no_project(&real)?;
                Sink::File(Replacement {
                    draft: open_draft(&real).with_context(cannot_write)?,
                    given: path.to_owned(),
                    real,
                    content: content.clone(),
                })
            }
        };
        match content {
            Content::Model => check_extension(path, "model")?,
            Content::Corpus => check_extension(path, "zip")?,
            Content::Figure => check_extension(path, "svg")?,
            Content::References => check_extension(path, "ris")?,
            Content::Rows
            | Content::Answers
            | Content::Counts(_)
            | Content::Results
            | Content::DefaultCorpus => {}
        }
        Self::new(sink, path.display().to_string()).suited_to(&content)
    }

    fn new(sink: Sink, name: String) -> Self {
        Self {
            writer: BufWriter::with_capacity(1 << 17, sink),
            name,
        }
    }

    fn suited_to(self, content: &Content) -> Result<Self> {
        if *content == Content::Model {
            self.refuse_terminal("a model")?;
        }
        Ok(self)
    }

    /// Fails if `what`, which is not text, would be shown on a terminal.
    pub(super) fn refuse_terminal(&self, what: &str) -> Result<()> {
        ensure!(
            !self.is_terminal(),
            Usage(format!(
                "{what} cannot be shown in a terminal; write it to a file"
            ))
        );
        Ok(())
    }

    /// What to call it in a message.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a file of our making, and so is not on its way to a terminal or a program.
    pub(crate) fn is_file(&self) -> bool {
        self.draft().is_some()
    }

    /// The new file, to write and read directly.
    pub(crate) fn draft(&self) -> Option<&File> {
        match self.writer.get_ref() {
            Sink::File(file) => Some(file.draft.as_file()),
            _ => None,
        }
    }

    fn is_terminal(&self) -> bool {
        match self.writer.get_ref() {
            Sink::Stdout(stdout) => stdout.is_terminal(),
            Sink::Stderr(stderr) => stderr.is_terminal(),
            Sink::Stream(stream) => stream.is_terminal(),
            Sink::File(_) => false,
        }
    }

    /// The columns of the terminal, if it is one.
    pub(super) fn terminal_width(&self) -> Option<usize> {
        if !self.is_terminal() {
            return None;
        }
        let size = terminal_size::terminal_size();
        Some(size.map_or(USUAL_TERMINAL_WIDTH, |(width, _)| width.0.into()))
    }

    /// Whether both lead to one file or pipe, by whatever names. Devices may be shared.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        let (one, other) = (self.writer.get_ref(), other.writer.get_ref());
        // Letter case tells two names apart on some disks only.
        if let (Sink::File(one), Sink::File(other)) = (one, other)
            && one.real.as_os_str().eq_ignore_ascii_case(&other.real)
        {
            return true;
        }
        let is_null = guard::is_same_file(one.handle(), Handle::from_path("/dev/null"));
        !is_null && guard::is_same_file(one.handle(), other.handle())
    }

    /// Does all that can fail short of the rename, for files that should appear together.
    pub(crate) fn sync(&mut self) -> Result<()> {
        self.flush()?;
        if let Sink::File(file) = self.writer.get_ref() {
            file.draft.sync_all().map_err(|error| self.named(error))?;
            // The reader may have saved a spreadsheet there while the command was running.
            let first_line = file.first_line().map_err(|error| self.named(error))?;
            guard::check_replaceable(&file.given, &file.content, Some(&first_line))?;
        }
        Ok(())
    }

    /// Flushes the output, and puts a file in its place.
    pub(crate) fn finish(mut self) -> Result<()> {
        self.sync()?;
        let (Sink::File(file), _) = self.writer.into_parts() else {
            return Ok(());
        };
        file.draft
            .commit()
            .with_context(|| format!("cannot write {}", self.name))?;
        match file.content {
            Content::Answers => receipts::keep(&file.real),
            _ => receipts::discard(&file.real),
        }
        Ok(())
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))
    }
}

fn open_draft(path: &Path) -> io::Result<AtomicWriteFile> {
    if fs::metadata(path).is_ok_and(|found| found.permissions().readonly()) {
        let kind = io::ErrorKind::PermissionDenied;
        return Err(io::Error::new(kind, "the file is read-only"));
    }
    AtomicWriteFile::options().read(true).open(path)
}

impl Replacement {
    fn first_line(&self) -> io::Result<String> {
        let mut draft = self.draft.as_file();
        draft.rewind()?;
        let mut line = Vec::new();
        BufReader::new(draft.take(LONGEST_HEADER)).read_until(b'\n', &mut line)?;
        draft.seek(io::SeekFrom::End(0))?;
        Ok(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}

impl Sink {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Stderr(stderr) => stderr,
            Self::Stream(stream) => stream,
            Self::File(file) => &mut file.draft,
        }
    }

    fn handle(&self) -> io::Result<Handle> {
        match self {
            Self::Stdout(_) => Handle::stdout(),
            Self::Stderr(_) => Handle::stderr(),
            Self::Stream(stream) => Handle::from_file(stream.try_clone()?),
            Self::File(file) => Handle::from_path(&file.real),
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
