//! The arguments that say where results go, and the writing of them.

mod aligned;
mod cell;
mod destination;
pub(crate) mod replays;
mod rows;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

pub(crate) use self::cell::Cell;
pub(crate) use self::destination::Destination;
pub(crate) use self::rows::RowWriter;
use crate::failure::Usage;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// Aligned columns, for reading
    Table,
    /// Comma-separated values, safe to open in a spreadsheet
    Csv,
    /// One JSON object a line
    Jsonl,
}

/// `--format` and `--out`.
#[derive(Args, Clone, Debug, Default)]
pub(crate) struct OutputArgs {
    /// How to write the results [default: table, or what the name of --out suggests]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Output")]
    pub(crate) format: Option<Format>,

    /// Write to this file instead of standard output
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    pub(crate) out: Option<PathBuf>,
}

impl OutputArgs {
    /// `--format`; else what the extension of `--out` says, CSV if nothing; else a table.
    pub(crate) fn format(&self) -> Result<Format> {
        let (None, Some(path)) = (self.format, self.path()) else {
            return Ok(self.format.unwrap_or(Format::Table));
        };
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        Ok(match extension.as_str() {
            "jsonl" | "ndjson" | "json" => Format::Jsonl,
            "txt" => Format::Table,
            "tsv" | "xlsx" | "xls" | "ods" => {
                bail!(Usage(format!(
                    "{extension} files are not written; a .csv file opens in any spreadsheet"
                )))
            }
            _ => Format::Csv,
        })
    }

    /// Where to write anything that is not rows. `inputs` are all the paths that the command reads.
    pub(crate) fn open(&self, inputs: &[impl AsRef<Path>]) -> Result<Destination> {
        self.path().map_or_else(
            || Ok(Destination::stdout()),
            |path| Destination::file(path, inputs),
        )
    }

    /// A writer of rows with these columns. Open it before slow work, so that a bad path fails early.
    pub(crate) fn rows(&self, columns: &[&str], inputs: &[impl AsRef<Path>]) -> Result<RowWriter> {
        Ok(RowWriter::new(self.format()?, columns, self.open(inputs)?))
    }

    fn path(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| path.as_os_str() != "-")
    }
}
