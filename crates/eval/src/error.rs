//! What can go wrong.

use crate::period::Period;
use crate::results::FEWEST_POSITIVES;

/// Why an experiment or an evaluation could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "the messages say what the variants and fields are"
)]
pub enum Error {
    #[error(transparent)]
    Classifier(#[from] oldbailey_classifier::Error),
    #[error("there is no learner to run")]
    NoLearners,
    #[error(
        "{period} has {trials} trials, fewer than the {folds} folds; take a longer period, or fewer folds"
    )]
    FewerTrialsThanFolds {
        period: Period,
        trials: usize,
        folds: usize,
    },
    #[error(
        "no period has {FEWEST_POSITIVES} or more trials for the offences asked for; take a longer period, or other offences"
    )]
    NoCells,
    #[error(
        "transfer trains on one decade and tests on the next, so it needs two decades in a row, such as 1830,1840"
    )]
    NoNextDecade,
    #[error(
        "a learning curve that trains on {0} trials leaves none to search in any period; train on fewer"
    )]
    NothingToSearch(usize),
    #[error("the `quotes` of `{0}` are not an object with a list of quotations for each label")]
    BadQuotes(String),
    #[error("the first quotation for `{label}` is not in the text of `{id}`")]
    UnknownQuote { id: String, label: String },
    #[error(transparent)]
    Ranking(#[from] oldbailey_themes::Error),
    #[error(
        "there is no label to look for; one needs at least two documents with it and one without"
    )]
    NothingToFind,
}
