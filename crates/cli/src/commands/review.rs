//! `oldbailey review`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow, ensure};
use oldbailey_review::{
    Desk, Error, ExportRow, Imported, Key, Opened, Port, Project, Server, finish_saving,
};

use crate::context::Context;
use crate::flags::Job;
use crate::input::{DocumentArgs, LabelArgs, material};
use crate::output::{Cell, Destination, Format, Output};
use crate::{state, terminal};

const EXAMPLES: &str = "\
Examples:
  oldbailey review --decades 1830 --project drink.review
  oldbailey review letters.csv --project famine.review --labels examples.csv
  oldbailey review --project drink.review --export drink.csv";

/// The same port each time lets an open tab carry on after a restart.
const USUAL_PORT: u16 = 1674;
/// The exit code that shells give a program which Ctrl-C has stopped.
const INTERRUPTED: i32 = 130;
const MOST_IDS_LISTED: usize = 20;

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

    /// Write the project's decisions, marks and notes, as .csv, .xlsx or .jsonl, and stop; needs no INPUT
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,

    /// The seed of the ranker's random choices
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    documents: DocumentArgs,
}

impl Args {
    pub(crate) fn job(&self) -> Job {
        const EXPORT: &str = "with --export, which writes all of the project's decisions and \
                              stops; leave it out";
        Job {
            reads_nothing: self.export.is_some().then_some(EXPORT),
            ..self.labels.job()
        }
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match &self.export {
            Some(path) => self.export(path),
            None => self.serve(context),
        }
    }

    fn export(&self, path: &Path) -> Result<()> {
        let format = (path.as_os_str() == "-").then_some(Format::Csv);
        let output = Output::open(path, format, &self.documents.input.inputs)?;
        let rows = match Project::open(&self.project) {
            Ok(mut project) => project.rows()?,
            Err(Error::Damaged(cause)) => rescue(&self.project, &cause)?,
            Err(error) => return Err(error.into()),
        };

        if !self.documents.input.inputs.is_empty() {
            terminal::note(
                "note: INPUT is not read; the export has all of the project's decisions",
            );
        }

        let mut writer = output.rows(&ExportRow::COLUMNS);
        for row in &rows {
            let cells = row.cells().map(|text| (!text.is_empty()).then_some(text));
            writer.write(&cells.map(Cell::from))?;
        }
        writer.finish()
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
        let collection = self.documents.collection(context)?;
        let labels = labels.match_to(&collection)?;

        let material = material(collection, &self.documents.input, context)?;
        terminal::note(format_args!(
            "Indexing {} documents...",
            material.documents.len()
        ));
        finish_saving_on_ctrl_c()?;
        let desk = Desk::open(&self.project, material, self.seed).map_err(advise)?;
        report_opening(&desk.opened());
        if !self.labels.files.is_empty() {
            let imported = desk.import_with_marks(labels.labels(), &labels.judgements());
            report_import(imported.map_err(advise)?);
        }

        let server = Server::start_with_key(desk, port, users_key()?)?;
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

/// The same key each time, like the same port. If none can be kept, the address is only new each time.
fn users_key() -> Result<Key> {
    let kept = state::file("review.key").and_then(|path| Key::kept_in(&path).ok());
    Ok(kept.map_or_else(Key::random, Ok)?)
}

/// What is left of a damaged project. The user is told what is not.
fn rescue(project: &Path, cause: &str) -> Result<Vec<ExportRow>> {
    let rescued = Project::rescue(project)?;
    let damage = format!("{} is damaged ({cause})", project.display());
    ensure!(
        rescued.entries > 0,
        "{damage}, and no entry in it is whole; restore a copy"
    );
    let mut message = format!(
        "{damage}. The export has the decisions and notes of its {} whole entries, on {} \
         documents. These could not be rescued, and may have added to them or changed them:",
        rescued.entries,
        rescued.rows.len()
    );
    for loss in &rescued.losses {
        message += &format!("\n  {loss}");
    }
    terminal::warn(message);
    Ok(rescued.rows)
}

/// Stopping in the middle of a save would leave a journal that the project depends on.
fn finish_saving_on_ctrl_c() -> Result<()> {
    static PRESSED: AtomicBool = AtomicBool::new(false);
    signal_hook::flag::register(signal_hook::consts::SIGINT, &PRESSED)?;
    // A handler may not wait for a lock, so a thread does. Watching a flag works on every platform.
    thread::spawn(|| {
        while !PRESSED.load(Ordering::SeqCst) {
            thread::sleep(Duration::from_millis(50));
        }
        finish_saving();
        std::process::exit(INTERRUPTED);
    });
    Ok(())
}

fn report_opening(opened: &Opened) {
    if let Some(copy) = &opened.old_copy {
        terminal::note(format_args!(
            "The project has been upgraded to this release's format. The old file is kept as {}",
            copy.display()
        ));
    }
    if opened.moved > 0 {
        terminal::note(format_args!(
            "The rows are in another order. Decisions that have followed their documents: {}",
            opened.moved
        ));
    }
    if opened.elsewhere > 0 {
        terminal::note(format_args!(
            "Decisions on other documents than these, which the project keeps: {}",
            opened.elsewhere
        ));
    }
    if !opened.changed.is_empty() {
        terminal::warn(format_args!(
            "the text has changed since you read {}; the decisions stand, and the page marks them",
            list_ids(&opened.changed)
        ));
    }
    if !opened.set_aside.is_empty() {
        terminal::warn(format_args!(
            "the text that you read as {} has changed or is not in this input; the decisions are \
             kept, but apply to no row until it is back",
            list_ids(&opened.set_aside)
        ));
    }
}

fn list_ids(ids: &[String]) -> String {
    let quoted: Vec<String> = ids.iter().map(|id| format!("`{id}`")).collect();
    terminal::list_first(&quoted, MOST_IDS_LISTED)
}

fn report_import(imported: Imported) {
    terminal::note(format_args!(
        "labels imported: {} new, {} known already",
        imported.added, imported.known
    ));
    if imported.revised > 0 {
        terminal::warn(format_args!(
            "since their first import you have changed {} on the page; the changes stand",
            imported.revised
        ));
    }
}

fn advise(error: Error) -> anyhow::Error {
    match error {
        Error::OtherCorpus { .. } => anyhow!(
            "{error}; give an INPUT that includes the documents it was begun on, or name a new \
             --project; --export and then --labels carry the labels over"
        ),
        Error::ImportConflict { .. } => anyhow!(
            "{error}\nTo settle them one by one, start without --labels, and choose “Compare with \
             another reader” among the decisions. Or clear `relevant` in those rows"
        ),
        other => other.into(),
    }
}
