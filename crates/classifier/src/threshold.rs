//! From probabilities to the labels that a text is given.

use oldbailey_bayes::Labelling;

use crate::{Model, Prediction};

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

impl Model {
    /// The places of the labels that a prediction earns, likeliest first. Of classes, one at most.
    pub fn decide(&self, prediction: &Prediction<'_>, threshold: Threshold) -> Vec<usize> {
        let Prediction {
            scores,
            probabilities,
            ..
        } = prediction;
        let is_classes = matches!(self.labelling(), Labelling::Classes(_));
        let passes = |&label: &usize| match threshold {
            Threshold::All(least) => probabilities[label] >= least,
            Threshold::For(chosen, least) if chosen == label => probabilities[label] >= least,
            _ => is_classes || scores[label] > 0.0,
        };
        let mut labels: Vec<usize> = (0..scores.len()).filter(passes).collect();
        labels.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        match threshold {
            Threshold::For(chosen, _) if is_classes && labels.contains(&chosen) => vec![chosen],
            _ if is_classes => labels.into_iter().take(1).collect(),
            _ => labels,
        }
    }
}
