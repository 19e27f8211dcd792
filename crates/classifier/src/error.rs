//! What can go wrong.

use std::io;
use std::path::PathBuf;

use crate::Learner;

/// The limit that [`Error::TooManyLabels`] enforces.
pub(crate) const MOST_LABELS: usize = 5_000;

/// Why a learner could not be named, trained, tested, saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "the messages say what the variants and fields are"
)]
pub enum Error {
    #[error("there is no learner `{0}`; choose from {names}, where K is 1 or more", names = Learner::names(|_| true))]
    UnknownLearner(String),
    #[error("`{0}` ignores the text, so it has nothing to train; try `nbsvm`")]
    IgnoresText(Learner),
    #[error(
        "`{0}` can't learn one document at a time; the counting learners can, such as `tfidf:50` and `multinomial`"
    )]
    NotOnline(Learner),
    #[error("no document has a label")]
    NoLabels,
    #[error(
        "every document is labelled `{0}`; with only one class there is nothing to tell apart, so add documents of another"
    )]
    OneClass(String),
    #[error(
        "there are {0} different labels, and the limit is {MOST_LABELS}; is this the right column?"
    )]
    TooManyLabels(usize),
    #[error("there are {texts} texts but labels for {labelled}")]
    Mismatch { texts: usize, labelled: usize },
    #[error("the texts have no words that `{0}` can use")]
    NoFeatures(Learner),
    #[error(
        "{documents} documents can't be dealt into {folds} folds; use at least 2 folds, and no more than there are documents"
    )]
    Folds { documents: usize, folds: usize },
    #[error(
        "the {documents} documents are copies or near copies of only {texts} texts, which can't fill {folds} folds; a copy in another fold would give the answer away, so use fewer folds or more varied documents"
    )]
    Copies {
        documents: usize,
        texts: usize,
        folds: usize,
    },
    #[error("the model has no label `{label}`; it has {}", known.join(", "))]
    UnknownLabel { label: String, known: Vec<String> },
    #[error(transparent)]
    Bayes(#[from] oldbailey_bayes::Error),
    #[error("{}: {problem}", path.display())]
    File { path: PathBuf, problem: FileProblem },
}

/// What is wrong with a model file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "the messages say what the variants and fields are"
)]
pub enum FileProblem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a model file; `oldbailey train` makes one")]
    NotAModel,
    #[error("the model file is cut off; copy or train it again")]
    CutOff,
    #[error("the model file is damaged; copy or train it again")]
    Damaged,
    #[error("the model file has format {0}, from a newer version of oldbailey; upgrade to read it")]
    Newer(u32),
    #[error("the model is larger than the limit of 2 GiB")]
    TooLarge,
}
