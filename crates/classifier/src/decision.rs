//! The one rule by which scores become the labels that a text is given.

use oldbailey_bayes::Labelling;

/// How probable a label must be. A higher threshold gives fewer false positives and more misses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Threshold {
    /// The likeliest class; in sets, every label that is more likely than not.
    #[default]
    Default,
    /// Any label needs this probability, so a text may get none.
    All(f64),
    /// The label at this place is given exactly when it has this probability. Otherwise the
    /// others are decided as by default.
    For(usize, f64),
}

impl Threshold {
    /// The places of the labels that these logits earn, likeliest first. Of classes, one at most.
    pub fn decide<T: Copy + Into<f64>>(self, labelling: Labelling, logits: &[T]) -> Vec<usize> {
        let logit = |label: usize| logits[label].into();
        let is_classes = labelling.is_classes();
        let probabilities = match self {
            Self::Default => Vec::new(),
            _ => labelling.posteriors(&Vec::from_iter((0..logits.len()).map(logit))),
        };
        let passes = |&label: &usize| match self {
            Self::All(least) => probabilities[label] >= least,
            Self::For(chosen, least) if chosen == label => probabilities[label] >= least,
            _ => is_classes || is_likelier_than_not(logit(label)),
        };
        let passing = (0..logits.len()).filter(passes);
        match self {
            Self::For(chosen, _) if is_classes && passes(&chosen) => vec![chosen],
            _ if is_classes => Vec::from_iter(best(passing.map(|label| (label, logit(label))))),
            _ => {
                let mut labels: Vec<usize> = passing.collect();
                labels.sort_by(|&a, &b| logit(b).total_cmp(&logit(a)));
                labels
            }
        }
    }
}

/// The default answer for one label of a set, from its logit.
#[inline]
pub fn is_likelier_than_not(logit: f64) -> bool {
    logit > 0.0
}

/// Of labels and their scores, the first label with the highest.
pub fn best<T: PartialOrd>(scores: impl IntoIterator<Item = (usize, T)>) -> Option<usize> {
    let mut scores = scores.into_iter();
    let (mut best_label, mut best_score) = scores.next()?;
    for (label, score) in scores {
        if score > best_score {
            (best_label, best_score) = (label, score);
        }
    }
    Some(best_label)
}
