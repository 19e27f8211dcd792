//! Cross-validation on any labelled documents.

mod ranking;
mod results;
mod scoreboard;

use oldbailey_classifier::{
    Dataset, Folds, Labels, Learner, Settings, Tokens, copies_to_keep_together,
};

pub use self::results::{Evaluation, LabelResult, Mistake};
use self::scoreboard::Scoreboard;
use crate::Error;

/// Cross-validates each learner on the same folds, which the settings' seed deals. Copies and near
/// copies of a text share a fold.
///
/// # Errors
/// If there is only one class, or there are fewer different texts than folds.
///
/// # Panics
/// If the labels are for another number of texts.
pub fn evaluate<S: AsRef<str> + Sync>(
    texts: &[S],
    labels: &Labels,
    learners: &[Learner],
    settings: Settings,
    folds: usize,
) -> Result<Vec<Evaluation>, Error> {
    labels.check_learnable()?;
    let tokens = Tokens::new(texts);
    let copies = copies_to_keep_together(&tokens, labels);
    let folds = Folds::keeping_together(&copies, folds, settings.seed)?;
    let mut evaluations = Vec::new();
    for &learner in learners {
        let _span = tracing::info_span!("test", message = %learner).entered();
        let dataset = Dataset::new(learner, settings, &tokens)?.calibrated(&copies);
        let mut scoreboard = Scoreboard::new(labels);
        dataset.cross_validate_each(labels, &folds, |document, logits| {
            scoreboard.enter(document, logits)
        });
        evaluations.push(scoreboard.finish(learner, copies.count()));
    }
    Ok(evaluations)
}
