//! What a command has been asked to do, as far as that decides which flags matter.

use oldbailey_classifier::Learner;

use crate::learning::ProtocolName;

/// The default is a command that reads documents, and has no choice of learner or protocol.
#[derive(Default)]
pub(crate) struct Job {
    /// If it reads no documents, why not. It reads on from "has no effect".
    pub(crate) reads_nothing: Option<&'static str>,
    /// The learners that were chosen, or their defaults.
    pub(crate) learners: Option<Vec<Learner>>,
    pub(crate) protocol: Option<ProtocolName>,
    /// Whether any file of `--labels` is text, and so has an encoding.
    pub(crate) has_text_labels: bool,
    /// If it has no use for labels, why not. It reads on from "has no effect".
    pub(crate) ignores_labels: Option<&'static str>,
}
