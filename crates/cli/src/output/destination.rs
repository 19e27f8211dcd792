//! Standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

/// Buffered output. A file is left as it was unless [`finish`](Self::finish) succeeds.
pub(crate) struct Destination {
    writer: BufWriter<Sink>,
    name: String,
}

enum Sink {
    Stdout(io::Stdout),
    /// A device or a pipe, which can be written to but not replaced.
    Device(File),
    File(AtomicWriteFile),
}

impl Destination {
    pub(crate) fn stdout() -> Self {
        Self::new(Sink::Stdout(io::stdout()), "standard output".to_owned())
    }

    /// Prepares to write `path`, unless that would replace one of `inputs`.
    pub(crate) fn file(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        refuse_to_replace(path, inputs)?;
        let open = || match fs::metadata(path) {
            Ok(found) if !found.is_file() => {
                File::options().write(true).open(path).map(Sink::Device)
            }
            Ok(found) if found.permissions().readonly() => Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the file is read-only",
            )),
            // Write through a symbolic link, not over it.
            Ok(_) => AtomicWriteFile::open(path.canonicalize()?).map(Sink::File),
            Err(_) => AtomicWriteFile::open(path).map(Sink::File),
        };
        let name = path.display().to_string();
        Ok(Self::new(
            open().with_context(|| format!("cannot write {name}"))?,
            name,
        ))
    }

    fn new(sink: Sink, name: String) -> Self {
        Self {
            writer: BufWriter::with_capacity(1 << 17, sink),
            name,
        }
    }

    /// Whether it is a file, and so is not on its way to a terminal.
    pub(super) fn is_file(&self) -> bool {
        matches!(self.writer.get_ref(), Sink::File(_))
    }

    /// The columns of the terminal, if it is one.
    pub(super) fn terminal_width(&self) -> Option<usize> {
        let Sink::Stdout(stdout) = self.writer.get_ref() else {
            return None;
        };
        let width = terminal_size::terminal_size().map_or(80, |(width, _)| width.0.into());
        stdout.is_terminal().then_some(width)
    }

    /// Gets all that is written onto the disk, so that [`finish`](Self::finish) only has to rename.
    pub(crate) fn sync(&mut self) -> io::Result<()> {
        self.flush()?;
        match self.writer.get_ref() {
            Sink::File(file) => file.sync_all().map_err(|error| self.named(error)),
            Sink::Stdout(_) | Sink::Device(_) => Ok(()),
        }
    }

    /// Flushes the output, and puts a file in its place.
    pub(crate) fn finish(mut self) -> Result<()> {
        self.flush()?;
        match self.writer.into_parts().0 {
            Sink::File(file) => file
                .commit()
                .with_context(|| format!("cannot write {}", self.name)),
            Sink::Stdout(_) | Sink::Device(_) => Ok(()),
        }
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))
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
            Self::Device(file) => file,
            Self::File(file) => file,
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

/// Fails if `output` is one of `inputs` under any name, or is a file that is read from one of them.
pub(crate) fn refuse_to_replace(output: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let (true, Ok(real_output)) = (output.is_file(), output.canonicalize()) else {
        return Ok(());
    };
    let is_output = |input: io::Result<Handle>| {
        input.is_ok_and(|input| Handle::from_path(output).is_ok_and(|output| input == output))
    };
    for input in inputs.iter().map(AsRef::as_ref) {
        let is_input = if input.as_os_str() == "-" {
            is_output(Handle::stdin())
        } else if input.is_dir() {
            let folder = input.canonicalize()?;
            // The second test finds a file that the folder holds by a symbolic link.
            let holds = real_output.starts_with(&folder)
                || output
                    .parent()
                    .and_then(|parent| parent.canonicalize().ok())
                    .is_some_and(|parent| parent.starts_with(&folder));
            holds && oldbailey_corpus::is_read_in_folders(output)
        } else {
            input.is_file() && is_output(Handle::from_path(input))
        };
        ensure!(
            !is_input,
            "{} is an input, and would be overwritten; write to another file",
            output.display()
        );
    }
    Ok(())
}
