//! The folder of results. A run replaces what the last `run.json` lists, and nothing else.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::output::Destination;

const RECORD: &str = "run.json";
const PROGRAM: &str = "oldbailey";

#[derive(Deserialize)]
struct LastRun {
    program: String,
    files: Vec<String>,
}

pub(super) struct Folder {
    path: PathBuf,
    inputs: Vec<PathBuf>,
    last_files: Vec<String>,
    record: Destination,
    written: Vec<(String, Destination)>,
}

impl Folder {
    /// Makes the folder, and checks before any slow work that `expected` files can go there.
    pub(super) fn open(path: &Path, inputs: Vec<PathBuf>, expected: &[&str]) -> Result<Self> {
        fs::create_dir_all(path)
            .with_context(|| format!("cannot make the folder {}", path.display()))?;
        let record = path.join(RECORD);
        let last_files = match fs::read(&record) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => match serde_json::from_slice(
                &bytes.with_context(|| format!("cannot read {}", record.display()))?,
            ) {
                Ok(LastRun { program, files }) if program == PROGRAM => files,
                _ => bail!(
                    "{} is not from a run of oldbailey; move it, or choose another --out",
                    record.display()
                ),
            },
        };
        let record = Destination::file(&record, &inputs)?;
        let folder = Self {
            path: path.to_owned(),
            inputs,
            last_files,
            record,
            written: Vec::new(),
        };
        expected
            .iter()
            .try_for_each(|name| folder.prepare(name).map(drop))?;
        Ok(folder)
    }

    /// Somewhere to write a file, to be handed to [`add`](Self::add).
    pub(super) fn prepare(&self, name: &str) -> Result<Destination> {
        let path = self.path.join(name);
        ensure!(
            !path.exists() || self.last_files.iter().any(|last| last == name),
            "{} is not from the last run, and would be overwritten; move it, or choose another --out",
            path.display()
        );
        Destination::file(&path, &self.inputs)
    }

    pub(super) fn add(&mut self, name: &str, mut file: Destination) -> Result<()> {
        file.sync()?;
        self.written.push((name.to_owned(), file));
        Ok(())
    }

    /// Puts every file in place, now that all are safely on the disk.
    pub(super) fn finish(mut self, mut record: Value) -> Result<()> {
        let names: Vec<String> = self.written.iter().map(|file| file.0.clone()).collect();
        record["program"] = PROGRAM.into();
        record["files"] = names.clone().into();
        serde_json::to_writer_pretty(&mut self.record, &record)?;
        writeln!(self.record)?;
        self.record.sync()?;

        // In this order, the record lists every file of ours even if the run is killed half way.
        let is_stale = |name: &&String| {
            !names.contains(name)
                && *name != RECORD
                && Path::new(name).file_name() == Some(name.as_ref())
        };
        for path in self
            .last_files
            .iter()
            .filter(is_stale)
            .map(|name| self.path.join(name))
        {
            if path.is_file() {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        self.record.finish()?;
        self.written
            .into_iter()
            .try_for_each(|file| file.1.finish())
    }
}
