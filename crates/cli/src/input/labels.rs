//! `--labels`, which every command about a theme takes.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use oldbailey_corpus::{DocumentReader, Encoding, InputKind, Problem};
use oldbailey_index::Collection;
use oldbailey_review::Project;
use oldbailey_themes::{LabelError, LabelProblem, LabelTable, MatchedLabels};

use super::InputArgs;
use crate::context::Context;
use crate::flags::Job;
use crate::terminal;

#[derive(Args, Clone, Debug)]
pub(crate) struct LabelArgs {
    /// A table of id, relevant (yes or no; blank is unread) and optionally quote and note, or a
    /// review project; give it again for several
    #[arg(long = "labels", alias = "import", value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,

    /// The encoding of those tables [default: as --encoding]
    #[arg(long, value_name = "NAME")]
    labels_encoding: Option<Encoding>,
}

/// The tables of `--labels`. They are read before the documents, so that a bad one fails early.
pub(crate) struct LabelTables {
    pub(crate) tables: Vec<LabelTable>,
}

impl LabelArgs {
    /// Whether any of the files has an encoding to name.
    fn has_text_file(&self) -> bool {
        self.files.iter().any(|path| Self::is_text(path))
    }

    /// The job of a command that reads these labels and some documents.
    pub(crate) fn job(&self) -> Job {
        Job {
            has_text_labels: self.has_text_file(),
            ..Job::default()
        }
    }

    pub(crate) fn is_text(path: &Path) -> bool {
        !is_workbook(path) && !Project::is_project(path)
    }

    /// The documents' paths and these. No output may replace any of them.
    pub(crate) fn with_inputs(&self, input: &InputArgs, context: &Context) -> Result<Vec<PathBuf>> {
        Ok([input.paths(context)?, self.files.clone()].concat())
    }

    pub(crate) fn read(&self, input: &InputArgs) -> Result<LabelTables> {
        self.read_files(&self.files, input)
    }

    /// Reads other files as if `--labels` had named them.
    pub(crate) fn read_files(&self, files: &[PathBuf], input: &InputArgs) -> Result<LabelTables> {
        let encoding = self.labels_encoding.or(input.encoding).unwrap_or_default();
        let mut tables = Vec::new();
        for path in files {
            let table = if Project::is_project(path) {
                Project::open(path)?.labels(&path.display().to_string())?
            } else {
                LabelTable::read(path, encoding).map_err(advise)?
            };
            tables.push(table);
        }
        Ok(LabelTables { tables })
    }
}

impl LabelTables {
    /// Finds each label's document, and says if that took more, or had less, than an id to go on.
    pub(crate) fn match_to(&self, collection: &Collection) -> Result<MatchedLabels> {
        let matched = MatchedLabels::in_collection(&self.tables, collection).map_err(advise)?;
        if matched.followed() > 0 {
            terminal::note(format_args!(
                "note: {} of the labelled ids have changed, by sorting or in a spreadsheet; their \
                 documents were found by `opening`",
                matched.followed()
            ));
        }
        if matched.unchecked() > 0 {
            terminal::warn(format_args!(
                "{} of the labels go by row number alone, and are right only if no row has moved \
                 since; give the documents a column of ids, or name one with --id-column",
                matched.unchecked()
            ));
        }
        Ok(matched)
    }
}

/// A pipe is not looked into, since it can be read only once.
fn is_workbook(path: &Path) -> bool {
    path.is_file()
        && DocumentReader::default()
            .open(&[path])
            .is_ok_and(|inputs| inputs.kinds() == [InputKind::Workbook])
}

/// Adds the flag that helps. The usual hints are no use here, since they are for the documents.
fn advise(error: LabelError) -> anyhow::Error {
    let advice = match &error {
        LabelError::BadFile(bad) => match bad.problem {
            Problem::Encoding(_) => "; save it as UTF-8, or try --labels-encoding windows-1252",
            Problem::NoColumn { .. } => "; labels need the columns `id` and `relevant`",
            _ => "",
        },
        LabelError::BadRow {
            problem: LabelProblem::UnknownId { .. } | LabelProblem::LeftOut { .. },
            ..
        } => {
            "; check the spelling, and that INPUT and any --where, --decades, --from, --to or --offences \
             take it in"
        }
        _ => "",
    };
    anyhow!("{error}{advice}")
}
