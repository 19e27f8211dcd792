//! The formats of rows, and what a file's name says about its format.

use std::fmt;
use std::path::Path;

use clap::ValueEnum;
use oldbailey_report::rows::FileFormat;

use crate::failure::Usage;

/// Extensions that promise a kind of file which no command writes as its rows.
const OTHER_KINDS: [&str; 38] = [
    "7z", "bib", "bz2", "db", "doc", "docx", "dta", "enw", "feather", "gz", "htm", "html", "jpg",
    "md", "model", "numbers", "ods", "odt", "parquet", "pdf", "png", "rdf", "rds", "review", "ris",
    "rtf", "sav", "sqlite", "svg", "tex", "xls", "xlsb", "xlsm", "xml", "xz", "yaml", "zip", "zst",
];

/// Anything longer, such as the end of a name from `mktemp`, is no extension.
const LONGEST_EXTENSION: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// Aligned columns, for reading
    Table,
    /// Comma-separated values, safe to open in a spreadsheet
    Csv,
    /// The same, separated by tabs
    Tsv,
    /// An Excel workbook, which keeps ids and long texts whole
    Xlsx,
    /// One JSON object a line
    Jsonl,
    /// One JSON array of objects
    Json,
}

impl Format {
    /// The format in which to write `path`, given what `--format` asks for.
    pub(super) fn for_file(path: &Path, asked: Option<Self>) -> Result<Self, Usage> {
        let Some(extension) = extension(path) else {
            return Ok(asked.unwrap_or(Self::Csv));
        };
        let name = path.display();
        match (Self::of_extension(&extension), asked) {
            (Some(named), None) => Ok(named),
            (Some(named), Some(asked)) if named.name_also_suits(asked) => Ok(asked),
            (Some(named), Some(asked)) => Err(Usage(format!(
                "the name {name} means {named}, but --format is {asked}; change one of them"
            ))),
            (None, Some(asked)) if !OTHER_KINDS.contains(&extension.as_str()) => Ok(asked),
            (None, _) => Err(Usage(format!(
                "cannot write {name}: .{extension} files are not written; end the name with .csv, \
                 .xlsx, .tsv, .jsonl, .json or .txt"
            ))),
        }
    }

    /// `None` for aligned columns, which are only for reading.
    pub(crate) fn of_file(self) -> Option<FileFormat> {
        match self {
            Self::Table => None,
            Self::Csv => Some(FileFormat::Csv),
            Self::Tsv => Some(FileFormat::Tsv),
            Self::Xlsx => Some(FileFormat::Xlsx),
            Self::Jsonl => Some(FileFormat::Jsonl),
            Self::Json => Some(FileFormat::Json),
        }
    }

    /// Whether a value can be an array or an object.
    pub(crate) fn is_json(self) -> bool {
        matches!(self, Self::Jsonl | Self::Json)
    }

    fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "txt" | "text" => Some(Self::Table),
            "csv" => Some(Self::Csv),
            "tsv" | "tab" => Some(Self::Tsv),
            "xlsx" => Some(Self::Xlsx),
            "jsonl" | "ndjson" => Some(Self::Jsonl),
            "json" => Some(Self::Json),
            _ => None,
        }
    }

    /// `.txt` promises only text, and JSON Lines is often called `.json`.
    fn name_also_suits(self, other: Self) -> bool {
        match self {
            Self::Table => other != Self::Xlsx,
            Self::Json => other.is_json(),
            _ => other == self,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.to_possible_value().ok_or(fmt::Error)?;
        f.write_str(value.get_name())
    }
}

/// Fails if `path` is named as some kind of file other than `own`, such as a model called `a.csv`.
pub(super) fn check_extension(path: &Path, own: &str) -> Result<(), Usage> {
    let Some(extension) = extension(path).filter(|extension| extension != own) else {
        return Ok(());
    };
    if Format::of_extension(&extension).is_none() && !OTHER_KINDS.contains(&extension.as_str()) {
        return Ok(());
    }
    Err(Usage(format!(
        "cannot write {}: it would not be a .{extension} file; end the name with .{own}",
        path.display()
    )))
}

/// The extension in lower case. The number that ends `round.2` is not one.
pub(crate) fn extension(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_string_lossy().to_lowercase();
    let is_extension =
        extension.len() <= LONGEST_EXTENSION && extension.contains(char::is_alphabetic);
    is_extension.then_some(extension)
}
