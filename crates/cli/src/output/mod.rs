//! The arguments that say where results go, and the writing of them.

mod aligned;
mod destination;
mod existing;
mod figure;
mod format;
mod guard;
pub(crate) mod layouts;
mod place;
mod receipts;
pub(crate) mod replays;
mod rows;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
pub(crate) use oldbailey_report::rows::Cell;
use oldbailey_report::rows::Sheet;

pub(crate) use self::destination::Destination;
pub(crate) use self::figure::FigureArgs;
pub(crate) use self::format::{Format, extension};
pub(crate) use self::guard::Content;
pub(crate) use self::rows::RowWriter;

/// `--format` and `--out`.
#[derive(Args, Clone, Debug, Default)]
pub(crate) struct OutputArgs {
    /// How to write the results [default: table, or what the name of --out says]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Output")]
    pub(crate) format: Option<Format>,

    /// Write to this file instead of standard output: .csv, .xlsx, .tsv, .jsonl, .json or .txt
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    pub(crate) out: Option<PathBuf>,
}

impl OutputArgs {
    /// Opens the output. `inputs` are all the paths that the command reads.
    pub(crate) fn open(&self, inputs: &[impl AsRef<Path>]) -> Result<Output> {
        self.open_for(Content::Rows, inputs)
    }

    /// The same, for another kind of table.
    pub(crate) fn open_for(&self, content: Content, inputs: &[impl AsRef<Path>]) -> Result<Output> {
        let path = self.out.as_deref().unwrap_or(Path::new("-"));
        Output::open_for(content, path, self.format, inputs)
    }

    /// Opens the output for rows with these columns.
    pub(crate) fn rows(&self, columns: &[&str], inputs: &[impl AsRef<Path>]) -> Result<RowWriter> {
        Ok(self.open(inputs)?.rows(columns))
    }
}

/// A place for results, and the format in which to write them there.
pub(crate) struct Output {
    pub(crate) format: Format,
    pub(crate) destination: Destination,
}

impl Output {
    /// Opens `path`, or standard output for `-`, in the format that is asked for or that its name
    /// says. Call it before slow work, so that a bad path fails early.
    pub(crate) fn open(
        path: &Path,
        asked: Option<Format>,
        inputs: &[impl AsRef<Path>],
    ) -> Result<Self> {
        Self::open_for(Content::Rows, path, asked, inputs)
    }

    fn open_for(
        content: Content,
        path: &Path,
        asked: Option<Format>,
        inputs: &[impl AsRef<Path>],
    ) -> Result<Self> {
        let destination = Destination::open(path, content, inputs)?;
        let format = if path.as_os_str() == "-" {
            asked.unwrap_or(Format::Table)
        } else {
            Format::for_file(path, asked)?
        };
        if format == Format::Xlsx {
            destination.refuse_terminal("a workbook")?;
        }
        Ok(Self {
            format,
            destination,
        })
    }

    pub(crate) fn rows(self, columns: &[&str]) -> RowWriter {
        RowWriter::new(self.format, columns, self.destination)
    }

    pub(crate) fn write_sheet(self, sheet: &Sheet) -> Result<()> {
        RowWriter::write_sheet(self.format, sheet, self.destination)
    }

    pub(crate) fn is_for_a_screen(&self) -> bool {
        self.format == Format::Table && self.destination.terminal_width().is_some()
    }

    /// Whether one of the two would replace or garble the other. Aligned tables can follow one
    /// another on a stream, since they are only for reading.
    pub(crate) fn clashes_with(&self, other: &Self) -> bool {
        let can_share = |it: &Self| it.format == Format::Table && !it.destination.is_file();
        self.destination.is_same_as(&other.destination) && !(can_share(self) && can_share(other))
    }
}
