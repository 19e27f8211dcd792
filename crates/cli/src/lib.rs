//! The `oldbailey` command line, as a function, so that `cargo xtask` runs the same code.
//!
//! This crate resolves arguments, shows progress and sets the exit code. To use the classifiers from
//! Rust, depend on `oldbailey-classifier` and `oldbailey-corpus` instead.
//!
//! ```
//! use std::process::ExitCode;
//!
//! assert_eq!(oldbailey::run(["oldbailey", "--version"], None), ExitCode::SUCCESS);
//! ```

mod commands;
mod context;
mod failure;
mod flags;
mod input;
mod learning;
mod logging;
mod output;
mod saved_model;
mod state;
mod terminal;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgAction, CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::context::Context;
use crate::flags::GivenFlags;

const EXAMPLES: &str = "\
Examples:
  oldbailey download
  oldbailey search '\"in liquor\"' --decades 1830
  oldbailey review --decades 1830 --project drink.review
  oldbailey tabulate --by decade,outcome --offences murder
  oldbailey experiments --decades 1830
  oldbailey trials --offences burglary --from 1835 --to 1839 --out burglaries.csv
  oldbailey train messages.csv --label label --model spam.model
  echo 'You have won a prize' | oldbailey classify - --model spam.model";

/// Find the trials you need in the Old Bailey Proceedings, or classify documents of your own.
#[derive(Parser)]
#[command(name = "oldbailey", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Threads to work with [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "General")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Show how long each stage takes; twice for more detail
    #[arg(short, long, global = true, action = ArgAction::Count, help_heading = "General")]
    verbose: u8,
}

/// The definition of every command and flag, from which help and completions are made.
pub fn command() -> clap::Command {
    Cli::command().mut_subcommands(flags::hide_useless)
}

/// Runs a command line, whose first word is the program's name.
///
/// `fallback_corpus` is read when there is no `INPUT`, no `$OLDBAILEY_CORPUS` and no downloaded
/// copy. The exit code is 0 for success, 1 for bad input or a failure, and 2 for wrong usage.
pub fn run(
    args: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    fallback_corpus: Option<PathBuf>,
) -> ExitCode {
    match execute(args, fallback_corpus) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}

fn execute(
    args: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    fallback_corpus: Option<PathBuf>,
) -> anyhow::Result<()> {
    let mut program = command();
    let matches = program.try_get_matches_from_mut(args)?;
    let cli = Cli::from_arg_matches(&matches)?;
    let flags = GivenFlags::new(&program, &matches, cli.command.job());
    flags.check()?;

    logging::log_to_stderr(cli.verbose);
    if let Some(threads) = cli.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()?;
    }
    tracing::info!(threads = rayon::current_num_threads(), "started");
    cli.command.run(&Context {
        fallback_corpus,
        program: command,
        flags,
    })
}
