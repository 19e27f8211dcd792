//! The folder of results, which holds one run's files at a time.
//!
//! A run replaces what the last `run.json` lists, and nothing else. It does so under a lock and
//! with Ctrl-C put off, in an order that is safe even if the power fails: see [`Update::finish`].

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use oldbailey_report::Report;
use serde::Deserialize;
use serde_json::{Value, json};

use super::lock::FolderLock;
use super::signals::DeferredSignals;
use crate::output::{Destination, replays};
use crate::terminal;

const RECORD: &str = "run.json";
const PROGRAM: &str = "oldbailey";
/// The files that people open first. They are the first to go and the last to arrive.
const MAIN_FILES: [&str; 2] = ["matrix.csv", "report.html"];

pub(super) struct Folder {
    path: PathBuf,
    inputs: Vec<PathBuf>,
}

/// What a run needs of the last one's `run.json`.
#[derive(Deserialize)]
struct LastRun {
    program: String,
    files: Vec<String>,
}

impl Folder {
    /// Makes the folder. No file in it will replace one of `inputs`.
    pub(super) fn open(path: &Path, inputs: Vec<PathBuf>) -> Result<Self> {
        fs::create_dir_all(path)
            .with_context(|| format!("cannot make the folder {}", path.display()))?;
        let path = path.to_owned();
        Ok(Self { path, inputs })
    }

    /// Checks that files of these names can be written, so as to fail before any slow work.
    pub(super) fn check(&self, names: &[&str]) -> Result<()> {
        let _lock = FolderLock::take(&self.path)?;
        let last_files = self.last_files()?;
        self.destination(RECORD)?;
        for name in names {
            self.replacement(name, &last_files)?;
        }
        Ok(())
    }

    /// Starts to replace the last run's files, once any other run has finished doing so.
    pub(super) fn update(&self) -> Result<Update<'_>> {
        let lock = FolderLock::take(&self.path)?;
        let signals = DeferredSignals::start()?;
        Ok(Update {
            folder: self,
            last_files: self.last_files()?,
            new_files: Vec::new(),
            _lock: lock,
            _signals: signals,
        })
    }

    /// The names that `run.json` lists, less any that would lead out of the folder.
    fn last_files(&self) -> Result<Vec<String>> {
        let path = self.path.join(RECORD);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            bytes => bytes.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let mut files = match serde_json::from_slice(&bytes) {
            Ok(LastRun { program, files }) if program == PROGRAM => files,
            _ => bail!(
                "{} is not from a run of oldbailey; move it, or choose another --out",
                path.display()
            ),
        };
        files.retain(|name| name != RECORD && Path::new(name).file_name() == Some(name.as_ref()));
        Ok(files)
    }

    fn destination(&self, name: &str) -> Result<Destination> {
        Destination::file(&self.path.join(name), &self.inputs)
    }

    /// Somewhere to write `name`, which must be new or else a file of the last run.
    fn replacement(&self, name: &str, last_files: &[String]) -> Result<Destination> {
        let path = self.path.join(name);
        let is_ours = path.is_file() && last_files.iter().any(|last| last == name);
        ensure!(
            is_ours || !path.exists(),
            "{} is not from the last run, and would be overwritten; move it, or choose another --out",
            path.display()
        );
        self.destination(name)
    }

    /// Removing a file loses as much as replacing it, so it must pass the same checks. It is tried
    /// against a table with every column that a run writes, which is never put in its place.
    fn may_remove(&self, name: &str) -> bool {
        let try_to_replace = || -> Result<()> {
            let columns = [&Report::columns()[..], &replays::COLUMNS].concat();
            let mut table = self.destination(name)?;
            writeln!(table, "{}", columns.join(","))?;
            table.sync()?;
            Ok(())
        };
        try_to_replace().is_ok()
    }

    /// A `run.json` that is on the disk, but not yet in its place.
    fn draft_record(
        &self,
        mut record: Value,
        files: &[String],
        complete: bool,
    ) -> Result<Destination> {
        record["program"] = json!(PROGRAM);
        record["files"] = json!(files);
        record["complete"] = json!(complete);
        let mut draft = self.destination(RECORD)?;
        serde_json::to_writer_pretty(&mut draft, &record)?;
        writeln!(draft)?;
        draft.sync()?;
        Ok(draft)
    }
}

/// A run's files on their way into the folder. Dropping it leaves the last run's as they were.
pub(super) struct Update<'a> {
    folder: &'a Folder,
    last_files: Vec<String>,
    new_files: Vec<NewFile>,
    _lock: FolderLock,
    /// It comes last, so that all else is tidied away before a signal takes effect.
    _signals: DeferredSignals,
}

struct NewFile {
    name: String,
    draft: Destination,
}

impl Update<'_> {
    /// Somewhere to write a file, to be handed to [`add`](Self::add).
    pub(super) fn create(&self, name: &str) -> Result<Destination> {
        self.folder.replacement(name, &self.last_files)
    }

    pub(super) fn add(&mut self, name: &str, mut draft: Destination) -> Result<()> {
        draft.sync()?;
        let name = name.to_owned();
        self.new_files.push(NewFile { name, draft });
        Ok(())
    }

    /// Puts every file in place, now that all are safely on the disk.
    ///
    /// Wherever a kill or a power cut stops this, `run.json` says that the run is incomplete and
    /// lists all that the next one must clear away, and files of two runs never lie side by side.
    pub(super) fn finish(mut self, record: Value) -> Result<()> {
        let new_names: Vec<_> = self.new_files.iter().map(|it| it.name.clone()).collect();
        let mut all_names = new_names.clone();
        all_names.extend(self.stale_files(&new_names));
        let warning =
            json!({"error": "this run was cut short, and files are missing; run it again"});
        let incomplete = self.folder.draft_record(warning, &all_names, false)?;
        let complete = self.folder.draft_record(record, &new_names, true)?;

        incomplete.finish()?;
        all_names.sort_by_key(|name| !is_main(name));
        for name in &all_names {
            let mut path = self.folder.path.join(name);
            // A new file is written through a symbolic link, so the link must stay.
            if new_names.contains(name) {
                let Ok(target) = path.canonicalize() else {
                    continue;
                };
                path = target;
            }
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        self.new_files.sort_by_key(|file| is_main(&file.name));
        for file in self.new_files.drain(..) {
            file.draft.finish()?;
        }
        complete.finish()
    }

    /// The last run's files that this one does not write, less any that have become someone's work.
    fn stale_files(&self, new_names: &[String]) -> Vec<String> {
        let mut stale = Vec::new();
        for name in &self.last_files {
            let path = self.folder.path.join(name);
            if new_names.contains(name) || stale.contains(name) || !path.is_file() {
                continue;
            }
            if self.folder.may_remove(name) {
                stale.push(name.clone());
            } else {
                terminal::warn(format_args!(
                    "{} is not from this run, but is kept, since it may hold your own work",
                    path.display()
                ));
            }
        }
        stale
    }
}

fn is_main(name: &str) -> bool {
    MAIN_FILES.contains(&name)
}
