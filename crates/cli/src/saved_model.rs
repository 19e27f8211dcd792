//! Opening a model so that new trials are read as its training trials were.

use std::path::Path;

use anyhow::{Result, ensure};
use oldbailey_classifier::Model;
use oldbailey_corpus::Hide;

use crate::failure::Usage;
use crate::input::InputArgs;

const HIDE: &str = "hide";

/// Records in the model what was hidden from it.
pub(crate) fn remember_hidden(model: &mut Model, input: &InputArgs) {
    model.set_note(HIDE, &input.hide.unwrap_or_default().to_string());
}

/// Loads a model, and makes `input` hide what its training hid.
pub(crate) fn open(path: &Path, input: &mut InputArgs) -> Result<Model> {
    let _span = tracing::info_span!("load").entered();
    let model = Model::load(path)?;
    let hidden: Hide = model.note(HIDE).unwrap_or_default().parse()?;
    let asked = *input.hide.get_or_insert(hidden);
    ensure!(
        asked == hidden,
        Usage(format!(
            "the model was trained with --hide {hidden}, and applies that itself; leave out --hide"
        ))
    );
    Ok(model)
}
