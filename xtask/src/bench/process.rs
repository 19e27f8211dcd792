//! Running and measuring a process in the benchmark's scratch folder.

use std::fmt;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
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

#[derive(Clone)]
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

    pub(super) fn has_corpus(&self) -> bool {
        self.corpus.is_some()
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
        command.arg(
            crate::folders::root()
                .join("xtask")
                .join("peers")
                .join(script),
        );
        self.run(command, line, limit)
            .context("are the packages in xtask/peers/requirements.txt installed?")
    }

    /// Runs a program that is on the `PATH`, or whose path is absolute.
    pub(super) fn other(&self, program: impl AsRef<std::ffi::OsStr>, line: &str) -> Result<Run> {
        self.run(Command::new(program), line, None)
    }

    /// Runs `oldbailey review` until it prints its address, and then stops it.
    pub(super) fn until_ready(&self, command: Command, line: &str) -> Result<Run> {
        self.while_serving(command, line, |_| Ok(()))
    }

    /// The same, but `visit` is given the address before it is stopped.
    pub(super) fn while_serving(
        &self,
        mut command: Command,
        line: &str,
        visit: impl FnOnce(&str) -> Result<()>,
    ) -> Result<Run> {
        self.prepare_command(&mut command, line)?;
        let start = Instant::now();
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let mut address = String::new();
        BufReader::new(child.stdout.take().context("no output")?).read_line(&mut address)?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(address.starts_with("http"), "`{line}` did not start");
        let visited = visit(address.trim());
        child.kill()?;
        visited?;
        Ok(Run {
            seconds,
            peak_bytes: child.wait4()?.rusage.maxrss,
            stdout: self.path("stdout"),
            was_stopped: false,
        })
    }

    fn xtask(&self, line: &str) -> Result<Run> {
        self.run(Command::new(std::env::current_exe()?), line, None)
    }

    fn prepare_command(&self, command: &mut Command, line: &str) -> Result<()> {
        let word = |word: String| match &self.corpus {
            Some(corpus) if word == "CORPUS" => corpus.as_os_str().to_owned(),
            _ => word.into(),
        };
        let (stdout, stderr) = (self.path("stdout"), self.path("stderr"));
        command
            .args(shlex::Shlex::new(line).map(word))
            .env("OLDBAILEY_CACHE", self.path("cache"))
            .env("OLDBAILEY_CACHE_GB", "50")
            .env("XDG_STATE_HOME", self.path("state"))
            .current_dir(self.scratch.path());
        command
            .stdin(Stdio::null())
            .stdout(File::create(&stdout)?)
            .stderr(File::create(&stderr)?);
        Ok(())
    }

    fn run(&self, mut command: Command, line: &str, limit: Option<Duration>) -> Result<Run> {
        self.prepare_command(&mut command, line)?;
        let (stdout, stderr) = (self.path("stdout"), self.path("stderr"));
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
    /// The middle one by time, of several runs.
    pub(super) fn median(times: usize, run: impl Fn() -> Result<Self>) -> Result<Self> {
        Ok(Self::middle(
            (0..times).map(|_| run()).collect::<Result<_>>()?,
        ))
    }

    pub(super) fn middle(mut runs: Vec<Self>) -> Self {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let middle = runs.len() / 2;
        // A quicker run that was stopped might have ended as the slower, and so raised the median.
        let was_stopped = runs[..=middle].iter().any(|run| run.was_stopped);
        Self {
            was_stopped,
            ..runs.swap_remove(middle)
        }
    }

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
