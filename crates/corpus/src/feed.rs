//! A file or standard input as UTF-8 bytes, through a window that holds at least one row.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::bytes::utf8;
use crate::problem::Fault;
use crate::{Encoding, Problem, limits};

const CHUNK: usize = 1 << 17;

/// The head is what decides a format and a header: this many lines, or this many bytes.
const HEAD_LINES: usize = 100;
const HEAD_BYTES: usize = 1 << 20;

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call an input in a message.
pub(crate) fn name_of(path: &Path) -> String {
    if is_stdin(path) {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

pub(crate) struct Feed {
    source: Box<dyn Read + Send>,
    /// How to read it again from the start, unless it is a pipe.
    origin: Option<(PathBuf, Encoding)>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// The line on which the pending bytes start.
    pub(crate) line: u64,
}

impl Feed {
    /// Opens `path`, or standard input for `-`, and reads its head.
    pub(crate) fn open(path: &Path, encoding: Encoding) -> Result<Self, Fault> {
        let bytes: Box<dyn Read + Send> = if is_stdin(path) {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        // UTF-8 passes through as it is, so that a bad byte is found along with its line.
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(encoding.other_than_utf8())
            .utf8_passthru(true)
            .strip_bom(true)
            .bom_override(true)
            .build(bytes);
        let origin = (!is_stdin(path) && path.is_file()).then(|| (path.to_owned(), encoding));
        let mut feed = Self {
            origin,
            ..Self::new(Box::new(decoded))
        };
        while !feed.ended && !feed.has_whole_head() {
            feed.fill()?;
        }
        Ok(feed)
    }

    fn new(source: Box<dyn Read + Send>) -> Self {
        Self {
            source,
            origin: None,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            ended: false,
            line: 1,
        }
    }

    fn has_whole_head(&self) -> bool {
        let lines = memchr::memchr_iter(b'\n', self.pending()).count();
        self.end >= HEAD_BYTES || lines >= HEAD_LINES
    }

    /// The bytes that have been read but not yet consumed.
    pub(crate) fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The first lines, the same however the bytes arrived.
    pub(crate) fn head(&self) -> &[u8] {
        let pending = self.pending();
        let bytes = &pending[..pending.len().min(HEAD_BYTES)];
        match memchr::memchr_iter(b'\n', bytes).nth(HEAD_LINES - 1) {
            Some(line_break) => &bytes[..=line_break],
            None => bytes,
        }
    }

    /// Whether the pending bytes are all that is left.
    pub(crate) fn ended(&self) -> bool {
        self.ended
    }

    pub(crate) fn consume(&mut self, bytes: usize, lines: u64) {
        self.start += bytes;
        self.line += lines;
    }

    /// Adds to the pending bytes, or finds that there are no more.
    pub(crate) fn fill(&mut self) -> Result<(), Fault> {
        let pending = self.end - self.start;
        let limit = limits::DOCUMENT_BYTES;
        if pending as u64 > limit {
            return Err(Problem::TooLarge {
                what: "the row",
                limit,
            }
            .on_line(self.line));
        }
        self.buffer.copy_within(self.start..self.end, 0);
        self.start = 0;
        self.end = pending;
        // A long row is scanned again after each fill, so each fill must double it.
        let wanted = if pending < CHUNK {
            pending + 1
        } else {
            (2 * pending).min(limit as usize + 1)
        };
        self.buffer
            .resize(self.buffer.len().max(wanted).max(2 * CHUNK), 0);
        while self.end < wanted && !self.ended {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.ended = true,
                Ok(read) => self.end += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// The next line that is not blank, with its number.
    pub(crate) fn next_line(&mut self) -> Result<Option<(u64, &str)>, Fault> {
        loop {
            let Some(length) = line_length(self.pending(), self.ended) else {
                self.fill()?;
                continue;
            };
            if length.with_ending == 0 {
                return Ok(None);
            }
            let line = self.line;
            let range = self.start..self.start + length.text;
            self.consume(length.with_ending, 1);
            if !self.buffer[range.clone()].trim_ascii().is_empty() {
                return Ok(Some((line, utf8(&self.buffer[range], line)?)));
            }
        }
    }

    /// Everything that is left, as one text.
    pub(crate) fn rest(&mut self) -> Result<&str, Fault> {
        while !self.ended {
            self.fill()?;
        }
        utf8(self.pending(), self.line)
    }

    /// Hands over everything that is left.
    pub(crate) fn into_reader(self) -> impl Read {
        io::Cursor::new(self.pending().to_vec()).chain(self.source)
    }

    fn copy_to(&mut self, file: &mut File) -> io::Result<()> {
        file.write_all(self.pending())?;
        io::copy(&mut self.source, file)?;
        self.start = self.end;
        file.rewind()
    }

    /// The whole input as a file in which one can seek.
    pub(crate) fn into_file(mut self) -> io::Result<File> {
        if let Some((path, _)) = &self.origin {
            return File::open(path);
        }
        let mut spool = tempfile::tempfile()?;
        self.copy_to(&mut spool)?;
        Ok(spool)
    }

    /// Lets `dry_run` read what is left without using it up. A pipe is kept in a temporary file.
    pub(crate) fn rehearse<T>(&mut self, dry_run: impl FnOnce(Self) -> T) -> Result<T, Fault> {
        if self.ended {
            let copy = io::Cursor::new(self.pending().to_vec());
            return Ok(dry_run(Self::new(Box::new(copy))));
        }
        if let Some((path, encoding)) = &self.origin {
            let mut again = Self::open(path, *encoding)?;
            again.consume(self.start.min(again.end), 0);
            return Ok(dry_run(again));
        }
        let mut spool = tempfile::tempfile()?;
        self.copy_to(&mut spool)?;
        let outcome = dry_run(Self::new(Box::new(spool.try_clone()?)));
        spool.rewind()?;
        self.source = Box::new(spool);
        Ok(outcome)
    }
}

/// A line's length in bytes.
pub(crate) struct LineLength {
    pub(crate) text: usize,
    /// With its LF, CRLF or CR.
    pub(crate) with_ending: usize,
}

/// The length of the first line, unless more must be read to know it.
pub(crate) fn line_length(bytes: &[u8], ended: bool) -> Option<LineLength> {
    let text = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
    let ending = match bytes[text..] {
        [] | [b'\r'] if !ended => return None,
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        _ => 1,
    };
    Some(LineLength {
        text,
        with_ending: text + ending,
    })
}
