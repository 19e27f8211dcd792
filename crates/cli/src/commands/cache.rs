//! `oldbailey cache`

use std::io::Write;

use anyhow::{Context as _, Result};
use oldbailey_report::for_terminal;

use crate::input::{describe_usage, users_cache};
use crate::output::Destination;

const HELP: &str = "\
The cache keeps parsed sessions papers, and never your own documents. When it is full, what was used
longest ago goes. $OLDBAILEY_CACHE moves it, and $OLDBAILEY_CACHE_GB sets its limit.";

/// Say where the cache is and how large, or empty it
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Args {
    /// Delete everything in it
    #[arg(long)]
    clear: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let cache = users_cache()?.context("there is no home folder, and so no cache")?;
        if self.clear {
            cache.clear().context("cannot empty the cache")?;
        }
        let usage = cache.usage().context("cannot read the cache's folder")?;
        let mut out = Destination::stdout();
        writeln!(out, "The cache {}.", for_terminal(&describe_usage(&usage)))?;
        out.finish()
    }
}
