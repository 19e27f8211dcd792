//! `oldbailey export`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::ValueEnum;
use oldbailey_report::theme::FindsExport;
use oldbailey_themes::Find;

use crate::context::Context;
use crate::failure::Usage;
use crate::flags::Job;
use crate::input::{DocumentArgs, LabelArgs, Selection};
use crate::output::{Content, Destination, Format, Output, extension};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  oldbailey export --labels drink.review --out drink.xlsx
  oldbailey export --labels drink.review --out drink.ris
  oldbailey export --labels drink.review --format texts --out drink";

/// Write your finds with their quotations, notes, outcomes and footnotes
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |labels| labels.required(true)))]
pub(crate) struct Args {
    #[command(flatten)]
    labels: LabelArgs,

    #[command(flatten)]
    documents: DocumentArgs,

    /// How to write them [default: table, or what the name of --out says]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Output")]
    format: Option<ExportFormat>,

    /// Write to this file instead of standard output: .csv, .xlsx, .tsv, .jsonl, .json, .txt or .ris;
    /// or to this new folder, for texts
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ExportFormat {
    Rows(Format),
    Ris,
    Texts,
}

impl ValueEnum for ExportFormat {
    fn value_variants<'a>() -> &'a [Self] {
        use Format::{Csv, Json, Jsonl, Table, Tsv, Xlsx};
        &[
            Self::Rows(Table),
            Self::Rows(Csv),
            Self::Rows(Tsv),
            Self::Rows(Xlsx),
            Self::Rows(Jsonl),
            Self::Rows(Json),
            Self::Ris,
            Self::Texts,
        ]
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        let value = clap::builder::PossibleValue::new;
        match self {
            Self::Rows(format) => format.to_possible_value(),
            Self::Ris => Some(value("ris").help("References, for Zotero and the like")),
            Self::Texts => Some(value("texts").help("A folder with a text file for each find")),
        }
    }
}

enum Target<'a> {
    Rows(Output),
    References(Destination),
    Folder(&'a Path),
}

impl Args {
    pub(crate) fn job(&self) -> Job {
        self.labels.job()
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let input = &self.documents.input;
        let target = self.target(&self.labels.with_inputs(input, context)?)?;
        let tables = self.labels.read(input)?;
        let selection = Selection::open(&self.documents, true, context)?;
        let labels = selection.labels(&tables)?;
        let finds = Find::all(&selection.collection, &labels.judgements(), |it| {
            labels.note_at(it)
        })?;

        let export = FindsExport(&finds);
        match target {
            Target::Rows(output) => output.write_sheet(&export.sheet())?,
            Target::References(mut destination) => {
                destination.write_all(export.ris().as_bytes())?;
                destination.finish()?;
            }
            Target::Folder(folder) => write_texts(export, folder)
                .with_context(|| format!("cannot write {}", folder.display()))?,
        }
        terminal::note(format_args!("finds exported: {}", finds.len()));
        Ok(())
    }

    fn target(&self, inputs: &[PathBuf]) -> Result<Target<'_>> {
        let path = self.out.as_deref().unwrap_or(Path::new("-"));
        let is_named_ris = extension(path).is_some_and(|it| it == "ris");
        match self.format.or(is_named_ris.then_some(ExportFormat::Ris)) {
            None => Ok(Target::Rows(Output::open(path, None, inputs)?)),
            Some(ExportFormat::Rows(format)) => {
                Ok(Target::Rows(Output::open(path, Some(format), inputs)?))
            }
            Some(ExportFormat::Ris) => Ok(Target::References(Destination::open(
                path,
                Content::References,
                inputs,
            )?)),
            Some(ExportFormat::Texts) => {
                let needs_folder = "--format texts writes a folder; name a new one with --out";
                ensure!(path.as_os_str() != "-", Usage(needs_folder.to_owned()));
                let is_empty = fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
                ensure!(
                    is_empty || !path.exists(),
                    "{} is there already, and is not an empty folder; name a new one",
                    path.display()
                );
                Ok(Target::Folder(path))
            }
        }
    }
}

fn write_texts(export: FindsExport, folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    for file in export.text_files() {
        File::create_new(folder.join(file.name))?.write_all(file.text.as_bytes())?;
    }
    Ok(())
}
