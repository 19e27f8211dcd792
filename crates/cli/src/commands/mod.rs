//! The commands, one a file.

mod completions;
mod trials;

use anyhow::Result;
use clap::Subcommand;

use crate::Context;

#[derive(Subcommand)]
pub(crate) enum Command {
    Trials(trials::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Trials(args) => args.run(context),
            Self::Completions(args) => args.run(),
        }
    }
}
