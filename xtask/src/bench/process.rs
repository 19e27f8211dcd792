//! Running and measuring a process in the benchmark's scratch folder.

use std::ffi::OsStr;
use std::fmt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;
use wait4::Wait4;

pub(super) struct Bench {
    corpus: Option<PathBuf>,
    python: PathBuf,
    scratch: TempDir,
}

pub(super) struct Run {
    pub(super) seconds: f64,
    /// Of its largest process.
    peak_bytes: u64,
    stdout: PathBuf,
    /// Whether it was stopped for taking too long.
    pub(super) was_stopped: bool,
}

impl Bench {
    pub(super) fn new(corpus: Option<PathBuf>, python: PathBuf) -> Result<Self> {
        // A bare name is looked up on the PATH, but a relative path would be lost with the folder.
        let python = if python.components().count() > 1 {
            std::path::absolute(python)?
        } else {
            python
        };
        Ok(Self {
            corpus,
            python,
            scratch: tempfile::tempdir()?,
        })
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Runs `oldbailey`. In any line, the word `CORPUS` stands for the corpus.
    pub(super) fn ours(&self, line: &str) -> Result<Run> {
        self.xtask(&format!("oldbailey {line}"))
    }

    /// Makes inputs in a process of their own: a child's peak memory is never less than ours.
    pub(super) fn prepare(&self, set: &str) -> Result<()> {
        self.xtask(&format!("bench-inputs {set} CORPUS")).map(drop)
    }

    pub(super) fn time_library(&self) -> Result<()> {
        print!(
            "{}",
            fs::read_to_string(self.xtask("bench-library CORPUS")?.stdout)?
        );
        Ok(())
    }

    pub(super) fn peer(&self, script: &str, line: &str, limit: Option<Duration>) -> Result<Run> {
        let mut command = Command::new(&self.python);
        command.arg(crate::root().join("xtask").join("peers").join(script));
        self.run(command, line, limit)
            .context("are the packages in xtask/peers/requirements.txt installed?")
    }

    fn xtask(&self, line: &str) -> Result<Run> {
        self.run(Command::new(std::env::current_exe()?), line, None)
    }

    fn run(&self, mut command: Command, line: &str, limit: Option<Duration>) -> Result<Run> {
        let word = |word| match &self.corpus {
            Some(corpus) if word == "CORPUS" => corpus.as_os_str(),
            _ => OsStr::new(word),
        };
        let (stdout, stderr) = (self.path("stdout"), self.path("stderr"));
        command
            .args(line.split_whitespace().map(word))
            .current_dir(self.scratch.path());
        command
            .stdin(Stdio::null())
            .stdout(File::create(&stdout)?)
            .stderr(File::create(&stderr)?);

        let start = Instant::now();
        let mut child = command
            .spawn()
            .with_context(|| format!("cannot run {command:?}"))?;
        let mut was_stopped = false;
        let usage = loop {
            match limit {
                None => break child.wait4()?,
                Some(limit) if start.elapsed() > limit => {
                    was_stopped = true;
                    child.kill()?;
                    break child.wait4()?;
                }
                Some(_) => match child.try_wait4()? {
                    Some(usage) => break usage,
                    None => std::thread::sleep(Duration::from_millis(50)),
                },
            }
        };
        let seconds = start.elapsed().as_secs_f64();
        ensure!(
            usage.status.success() || was_stopped,
            "`{line}` failed: {}",
            fs::read_to_string(stderr)?
        );
        Ok(Run {
            seconds,
            peak_bytes: usage.rusage.maxrss,
            stdout,
            was_stopped,
        })
    }
}

impl Run {
    /// What it printed, as JSON Lines. The next run replaces that.
    pub(super) fn json_lines(&self) -> Result<Vec<Value>> {
        fs::read_to_string(&self.stdout)?
            .lines()
            .map(|line| Ok(serde_json::from_str(line)?))
            .collect()
    }

    /// Prints it beside a peer's.
    pub(super) fn compare(&self, task: &str, peer: &Self) {
        let at_least = if peer.was_stopped { "more than " } else { "" };
        println!(
            "  {task:<24} ours {self}   peer {peer}   {at_least}{:.1} times faster",
            peer.seconds / self.seconds
        );
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:8.3} s {:6} MiB", self.seconds, self.peak_bytes >> 20)
    }
}

/// The rows of a CSV file, by column name.
pub(super) fn read_csv(path: &Path) -> Result<Vec<std::collections::HashMap<String, String>>> {
    Ok(csv::Reader::from_path(path)?
        .deserialize()
        .collect::<Result<_, _>>()?)
}
