//! An input whose kind is known, and whose documents are still to be read.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::feed::{Feed, name_of};
use crate::papers::source::Source;
use crate::text::keep_distinct;
use crate::{BadFile, InputFormat};

/// What an input is taken to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// Sessions papers, in files, folders or zips.
    Papers,
    /// CSV or TSV.
    Delimited,
    /// An Excel workbook.
    Workbook,
    /// JSON objects.
    Json,
    /// Plain text with a document on each line.
    Lines,
    /// Plain text that is one document.
    TextFile,
    /// A folder with a document in each file.
    TextFolder,
}

impl InputKind {
    /// Whether its documents are rows with named columns.
    pub fn is_table(self) -> bool {
        matches!(self, Self::Delimited | Self::Workbook | Self::Json)
    }
}

/// Reads on from "it was read as".
impl fmt::Display for InputKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Papers => "sessions papers",
            Self::Delimited => "a CSV or TSV table",
            Self::Workbook => "a workbook",
            Self::Json => "JSON",
            Self::Lines => "plain text with a document on each line",
            Self::TextFile => "one document of plain text",
            Self::TextFolder => "a folder of text files",
        })
    }
}

/// An input whose kind is known. All the sessions papers are one input, named after the first.
pub struct Input {
    pub(super) path: PathBuf,
    pub(super) contents: Contents,
}

/// A file is opened again when its turn comes, but a pipe stays open.
pub(super) enum Contents {
    /// The papers of every path together, so that a trial given twice counts once.
    Papers {
        sources: Vec<Source>,
        unlisted: Vec<BadFile>,
    },
    Folder {
        files: Vec<PathBuf>,
        unlisted: Vec<BadFile>,
    },
    File {
        /// `None` is a table whose separator is still to be found.
        format: Option<InputFormat>,
        pipe: Option<Feed>,
    },
}

impl Input {
    /// Its path, or `standard input`.
    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    /// For sessions papers, the distinct files (XML or zip) that will be read, in order. There is no
    /// list for any other input, or if a paper comes from a pipe or some could not be listed.
    pub fn paper_files(&self) -> Option<Vec<&Path>> {
        let Contents::Papers { sources, unlisted } = &self.contents else {
            return None;
        };
        let mut files = sources.iter().map(Source::path).collect::<Option<_>>()?;
        keep_distinct(&mut files);
        unlisted.is_empty().then_some(files)
    }

    /// Whether any of its files is in a folder of the Ordinary's Accounts.
    pub fn has_accounts_folder(&self) -> bool {
        match &self.contents {
            Contents::Papers { sources, .. } => sources.iter().any(Source::is_in_accounts_folder),
            Contents::Folder { .. } | Contents::File { .. } => false,
        }
    }

    /// What it is taken to be.
    pub fn kind(&self) -> InputKind {
        match &self.contents {
            Contents::Papers { .. } => InputKind::Papers,
            Contents::Folder { .. } => InputKind::TextFolder,
            Contents::File { format, .. } => match format {
                None | Some(InputFormat::Csv | InputFormat::Tsv) => InputKind::Delimited,
                Some(InputFormat::Xml) => InputKind::Papers,
                Some(InputFormat::Xlsx) => InputKind::Workbook,
                Some(InputFormat::Jsonl) => InputKind::Json,
                Some(InputFormat::Lines) => InputKind::Lines,
                Some(InputFormat::Text) => InputKind::TextFile,
            },
        }
    }
}
