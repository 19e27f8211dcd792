//! `oldbailey review`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow};
use oldbailey_corpus::Collection;
use oldbailey_corpus::download::CREDIT;
use oldbailey_review::{Desk, Error, Imported, Material, Port, Project, Server};

use crate::input::{DocumentArgs, InputArgs, LabelArgs};
use crate::output::{Content, Destination};
use crate::{Context, terminal};

const EXAMPLES: &str = "\
Examples:
  oldbailey review --decades 1830 --project drink.review
  oldbailey review letters.csv --project famine.review --labels examples.csv
  oldbailey review --project drink.review --export drink.csv";

/// The same port each time lets an open tab carry on after a restart.
const USUAL_PORT: u16 = 1674;

/// Read documents in the browser, while a learner looks ahead for more like those you mark
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The file that keeps your decisions; it is begun if it does not exist
    #[arg(long, value_name = "FILE")]
    project: PathBuf,

    /// The port on 127.0.0.1; 0 is any free one [default: 1674, if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    #[command(flatten)]
    labels: LabelArgs,

    /// Write the project's decisions and notes as CSV, and stop; needs no INPUT
    #[arg(long, value_name = "FILE", conflicts_with_all = ["files", "port"])]
    export: Option<PathBuf>,

    /// The seed of the ranker's random choices
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    documents: DocumentArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match &self.export {
            Some(path) => self.export(path),
            None => self.serve(context),
        }
    }

    fn export(&self, path: &Path) -> Result<()> {
        let csv = String::from_utf8(Project::open(&self.project)?.export()?)?;
        let (mut out, csv) = if path.as_os_str() == "-" {
            (Destination::stdout(), terminal::printable(&csv))
        } else {
            (
                Destination::open(path, Content::Rows, &self.documents.input.inputs)?,
                csv.as_str().into(),
            )
        };
        out.write_all(csv.as_bytes())?;
        out.finish()
    }

    fn serve(&self, context: &Context) -> Result<()> {
        // Whatever can fail quickly comes before the corpus is read.
        if self.project.exists() {
            Project::open(&self.project)?;
        }
        let port = match self.port {
            Some(port) => Port::bind(port)
                .with_context(|| format!("cannot use port {port}; choose another with --port"))?,
            None => Port::bind(USUAL_PORT).or_else(|_| Port::bind(0))?,
        };
        let labels = self.labels.read(&self.documents.input)?;
        let collection = self.documents.load(context, None)?;
        let labels = labels.match_to(&collection.documents)?;

        let material = Material {
            description: describe(&self.documents.input, context)?,
            credit: credit(&collection),
            documents: collection.documents,
        };
        terminal::note(format_args!(
            "Indexing {} documents...",
            material.documents.len()
        ));
        let desk = Desk::open(&self.project, material, self.seed).map_err(advise)?;
        if !self.labels.files.is_empty() {
            let Imported {
                added,
                known,
                revised,
            } = desk.import(labels.labels())?;
            terminal::note(format_args!(
                "labels imported: {added} new, {known} known already"
            ));
            if revised > 0 {
                terminal::warn(format_args!(
                    "since their first import you have changed {revised} on the page; the changes stand"
                ));
            }
        }

        let server = Server::start(desk, port)?;
        terminal::note(
            "Open this address in your browser. Decisions are saved as you go; Ctrl-C stops.",
        );
        let mut out = Destination::stdout();
        writeln!(out, "{}", server.url())?;
        out.finish()?;
        server.wait();
        Ok(())
    }
}

/// The input's names, without their folders since a project may be shared, and what narrowed it.
fn describe(input: &InputArgs, context: &Context) -> Result<String> {
    const MOST_NAMES: usize = 3;
    let (paths, dates) = (input.paths(context)?, input.dates()?);
    let name = |path: &PathBuf| {
        path.file_name()
            .unwrap_or(path.as_os_str())
            .display()
            .to_string()
    };
    let mut parts: Vec<String> = paths.iter().take(MOST_NAMES).map(name).collect();
    parts.extend((paths.len() > MOST_NAMES).then(|| format!("{} more", paths.len() - MOST_NAMES)));
    parts.extend((!dates.is_all()).then(|| dates.to_string()));
    parts.extend(
        (!input.offences.is_empty()).then(|| format!("--offences {}", input.offences.join(","))),
    );
    parts.extend(input.hide.map(|hide| format!("--hide {hide}")));
    Ok(parts.join(", "))
}

/// Goes by the links, so that trials keep their credit when they come as a table.
fn credit(collection: &Collection) -> Option<String> {
    let mut links = collection
        .documents
        .iter()
        .filter_map(|document| document.link.as_deref());
    if collection.invented {
        Some("These trials are invented: they are a sample to try the program on.".to_owned())
    } else {
        links
            .any(|link| link.contains("oldbaileyonline.org/"))
            .then(|| CREDIT.to_owned())
    }
}

fn advise(error: Error) -> anyhow::Error {
    match error {
        Error::OtherCorpus { .. } => anyhow!(
            "{error}; give the INPUT and flags that it was begun with, or carry its labels to a new \
             project with --export and then --labels"
        ),
        other => other.into(),
    }
}
