//! The commands, one a file.

mod cache;
mod classify;
mod compare;
mod completions;
mod download;
mod estimate;
mod evaluate;
mod experiments;
mod explain;
mod export;
mod keywords;
mod rank;
mod review;
mod search;
mod tabulate;
mod train;
mod trials;

use anyhow::Result;
use clap::Subcommand;

use crate::context::Context;
use crate::flags::Job;

#[derive(Subcommand)]
pub(crate) enum Command {
    Download(download::Args),
    Search(search::Args),
    Trials(trials::Args),
    Experiments(experiments::Args),
    Train(train::Args),
    Classify(classify::Args),
    Explain(explain::Args),
    Evaluate(evaluate::Args),
    Rank(rank::Args),
    Review(review::Args),
    Estimate(estimate::Args),
    Tabulate(tabulate::Args),
    Keywords(keywords::Args),
    Export(export::Args),
    Compare(compare::Args),
    Cache(cache::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn job(&self) -> Job {
        match self {
            Self::Experiments(args) => args.job(),
            Self::Train(args) => args.job(),
            Self::Explain(args) => args.job(),
            Self::Evaluate(args) => args.job(),
            Self::Rank(args) => args.job(),
            Self::Review(args) => args.job(),
            Self::Estimate(args) => args.job(),
            Self::Tabulate(args) => args.job(),
            Self::Keywords(args) => args.job(),
            Self::Export(args) => args.job(),
            Self::Compare(args) => args.job(),
            Self::Download(_)
            | Self::Search(_)
            | Self::Cache(_)
            | Self::Trials(_)
            | Self::Classify(_)
            | Self::Completions(_) => Job::default(),
        }
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Download(args) => args.run(),
            Self::Search(args) => args.run(context),
            Self::Cache(args) => args.run(),
            Self::Trials(args) => args.run(context),
            Self::Experiments(args) => args.run(context),
            Self::Train(args) => args.run(context),
            Self::Classify(args) => args.run(context),
            Self::Explain(args) => args.run(context),
            Self::Evaluate(args) => args.run(context),
            Self::Rank(args) => args.run(context),
            Self::Review(args) => args.run(context),
            Self::Estimate(args) => args.run(context),
            Self::Tabulate(args) => args.run(context),
            Self::Keywords(args) => args.run(context),
            Self::Export(args) => args.run(context),
            Self::Compare(args) => args.run(context),
            Self::Completions(args) => args.run(context),
        }
    }
}
