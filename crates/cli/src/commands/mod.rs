//! The commands, one a file.

mod completions;
mod download;
mod trials;

use anyhow::Result;
use clap::Subcommand;

use crate::Context;

#[derive(Subcommand)]
pub(crate) enum Command {
    Download(download::Args),
    Trials(trials::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Download(args) => args.run(),
            Self::Trials(args) => args.run(context),
            Self::Completions(args) => args.run(),
        }
    }
}
