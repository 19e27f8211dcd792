//! Tasks for a checkout: `cargo xtask --help`.
#![allow(clippy::print_stdout, clippy::print_stderr)]

mod bench;
mod folders;
mod sample;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::folders::sample_folder;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Tasks for a checkout of oldbailey.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run `oldbailey experiments`, on the invented sample if there is no corpus
    #[command(disable_help_flag = true)]
    Experiments {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Time oldbailey beside its peers, on the real corpus
    Bench(bench::Args),
    /// Write the invented sample corpus into fixtures/sample
    Sample {
        /// Only check that the folder holds what would be written
        #[arg(long)]
        check: bool,
    },
    // The rest are the processes that the benchmark starts.
    #[command(hide = true)]
    Oldbailey {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    #[command(hide = true)]
    BenchInputs {
        set: bench::inputs::Set,
        corpus: PathBuf,
    },
    #[command(hide = true)]
    BenchLibrary { corpus: PathBuf },
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Experiments { args } => {
            let command = ["oldbailey", "experiments"].map(OsString::from);
            return oldbailey::run(command.into_iter().chain(args), Some(sample_folder()));
        }
        Task::Oldbailey { args } => {
            return oldbailey::run(["oldbailey".into()].into_iter().chain(args), None);
        }
        Task::Bench(args) => args.run(),
        Task::BenchInputs { set, corpus } => bench::inputs::write(set, &corpus),
        Task::BenchLibrary { corpus } => bench::library::run(&corpus),
        Task::Sample { check: true } => sample::check(&sample_folder()),
        Task::Sample { check: false } => sample::write(&sample_folder()),
    };
    if let Err(error) = &outcome {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}
