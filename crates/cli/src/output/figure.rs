//! `--figure`, for the commands whose table can be drawn.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::destination::Destination;
use super::guard::Content;
use crate::failure::Usage;

#[derive(Args, Clone, Debug)]
pub(crate) struct FigureArgs {
    /// Also draw the table, in this .svg file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    figure: Option<PathBuf>,
}

/// Where the figure goes, if one is wanted.
pub(crate) struct FigureOutput(Option<Destination>);

impl FigureArgs {
    /// `table` is where the table goes, and `inputs` are all the paths that the command reads.
    pub(crate) fn open(
        &self,
        table: &Destination,
        inputs: &[impl AsRef<Path>],
    ) -> Result<FigureOutput> {
        let Some(path) = &self.figure else {
            return Ok(FigureOutput(None));
        };
        let destination = Destination::open(path, Content::Figure, inputs)?;
        ensure!(
            !destination.is_same_as(table),
            Usage("--figure and the table would both go to one place; give each a file".to_owned())
        );
        Ok(FigureOutput(Some(destination)))
    }
}

impl FigureOutput {
    pub(crate) fn write(self, svg: impl FnOnce() -> String) -> Result<()> {
        let Some(mut destination) = self.0 else {
            return Ok(());
        };
        destination.write_all(svg().as_bytes())?;
        destination.finish()
    }
}
