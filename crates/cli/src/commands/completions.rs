//! `oldbailey completions`

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

use crate::context::Context;
use crate::output::Destination;

const EXAMPLES: &str = "\
Examples:
  oldbailey completions bash > ~/.local/share/bash-completion/completions/oldbailey
  oldbailey completions zsh > ~/.zfunc/_oldbailey
  oldbailey completions fish > ~/.config/fish/completions/oldbailey.fish";

/// Print a script that completes commands and flags in your shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut program = (context.program)();
        // The generator panics if it can't write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "oldbailey", &mut script);
        let mut out = Destination::stdout();
        out.write_all(&script)?;
        out.finish()
    }
}
