//! A model file's body, in each version.
//!
//! These types are frozen: their fields, and the order of those, are the file format. A change
//! needs a new version, and a step that brings the one before it up to date.

use std::collections::BTreeMap;

use oldbailey_bayes::stored::{LabellingV1, NaiveBayesV1, WeightsV1};
use oldbailey_features::Analyser;
use oldbailey_features::stored::VocabularyV1;
use serde::{Deserialize, Serialize};

use crate::Model;
use crate::calibration::{Calibration, Line};
use crate::fit::Fitted;

#[derive(Serialize, Deserialize)]
pub(super) struct ModelV1 {
    learner: String,
    labelling: LabellingV1,
    labels: Vec<String>,
    label_counts: Vec<usize>,
    notes: BTreeMap<String, String>,
    vocabulary: VocabularyV1,
    fitted: FittedV1,
}

#[derive(Serialize, Deserialize)]
enum FittedV1 {
    NaiveBayes(NaiveBayesV1),
    Linear {
        weights: WeightsV1,
        /// Never read, since the weights are blended already.
        blend: [f32; 2],
        lines: Vec<LineV1>,
    },
}

#[derive(Serialize, Deserialize)]
struct LineV1 {
    slope: f32,
    lift: f32,
    intercept: f32,
    family: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ModelV2 {
    first_part: ModelV1,
    /// The analyser's setting.
    folding: bool,
    /// The calibration's, for a linear model.
    priors: Option<Vec<f32>>,
}

/// Version 1 is the same model with what version 2 added turned off, so its answers never change.
impl From<ModelV1> for ModelV2 {
    fn from(first_part: ModelV1) -> Self {
        Self {
            first_part,
            folding: false,
            priors: None,
        }
    }
}

impl ModelV2 {
    pub(super) fn store(model: &Model) -> Self {
        let line = |&Line {
                        slope,
                        lift,
                        intercept,
                        family,
                    }| LineV1 {
            slope,
            lift,
            intercept,
            family,
        };
        let (fitted, priors) = match &model.fitted {
            Fitted::NaiveBayes(bayes) => (FittedV1::NaiveBayes(NaiveBayesV1::store(bayes)), None),
            Fitted::Linear {
                weights,
                calibration,
            } => {
                let linear = FittedV1::Linear {
                    weights: WeightsV1::store(weights),
                    blend: [1.0, 0.0],
                    lines: calibration.lines.iter().map(line).collect(),
                };
                (linear, calibration.priors.clone())
            }
        };
        let first_part = ModelV1 {
            learner: model.learner.to_string(),
            labelling: LabellingV1::store(model.labelling),
            labels: model.labels.clone(),
            label_counts: model.label_counts.clone(),
            notes: model.notes.clone(),
            vocabulary: VocabularyV1::store(&model.vocabulary),
            fitted,
        };
        Self {
            first_part,
            folding: model.vocabulary.analyser().folding,
            priors,
        }
    }

    /// The model, unless its parts disagree with each other.
    pub(super) fn restore(self) -> Option<Model> {
        let Self {
            first_part: stored,
            folding,
            priors,
        } = self;
        let line = |LineV1 {
                        slope,
                        lift,
                        intercept,
                        family,
                    }| Line {
            slope,
            lift,
            intercept,
            family,
        };
        let fitted = match stored.fitted {
            FittedV1::NaiveBayes(bayes) => Fitted::NaiveBayes(Box::new(bayes.restore()?)),
            FittedV1::Linear { weights, lines, .. } => Fitted::Linear {
                weights: weights.restore()?,
                calibration: Calibration {
                    lines: lines.into_iter().map(line).collect(),
                    priors,
                },
            },
        };
        let model = Model {
            learner: stored.learner.parse().ok()?,
            labelling: stored.labelling.restore()?,
            labels: stored.labels,
            label_counts: stored.label_counts,
            notes: stored.notes,
            vocabulary: stored.vocabulary.restore(Analyser { folding })?,
            fitted,
        };
        is_consistent(&model).then_some(model)
    }
}

fn is_consistent(model: &Model) -> bool {
    let labels = model.labelling.labels();
    let fitted_agrees = match &model.fitted {
        Fitted::NaiveBayes(bayes) => {
            bayes.labelling() == model.labelling && bayes.features() <= model.vocabulary.len()
        }
        Fitted::Linear {
            weights,
            calibration,
        } => {
            weights.biases().len() == labels
                && weights.features() <= model.vocabulary.len()
                && calibration.lines.len() == labels
                && calibration
                    .priors
                    .as_ref()
                    .is_none_or(|priors| priors.len() == labels)
        }
    };
    let fewest = if model.labelling.is_classes() { 2 } else { 1 };
    labels >= fewest
        && model.labels.len() == labels
        && model.label_counts.len() == labels
        && fitted_agrees
}
