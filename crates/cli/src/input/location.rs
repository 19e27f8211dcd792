//! Where the corpus is when no `INPUT` says.

use std::env;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use etcetera::BaseStrategy;

use crate::context::Context;

/// Where `oldbailey download` puts the corpus.
pub(crate) fn downloaded_corpus() -> Result<PathBuf> {
    let folders =
        etcetera::choose_base_strategy().context("there is no home folder for the corpus")?;
    Ok(folders.data_dir().join("oldbailey").join("oldbailey.zip"))
}

pub(super) fn default_corpus(context: &Context) -> Result<PathBuf> {
    if let Some(named) = env::var_os("OLDBAILEY_CORPUS").filter(|path| !path.is_empty()) {
        let path = PathBuf::from(named);
        ensure!(
            path.exists(),
            "$OLDBAILEY_CORPUS is {}, which does not exist",
            path.display()
        );
        return Ok(path);
    }
    let downloaded = downloaded_corpus().ok().filter(|path| path.exists());
    downloaded
        .or_else(|| context.fallback_corpus.clone())
        .context(
            "there is no corpus to read: run `oldbailey download` to fetch it (about 320 MB), \
         give a file, folder or zip as INPUT, or set $OLDBAILEY_CORPUS",
        )
}
