//! A model file's body, in each version.
//!
//! These types are frozen: their fields, and the order of those, are the file format. A change
//! needs a new version, and a step that brings the one before it up to date.
//!
//! Strings are borrowed from the file's bytes. For an owned one, the decoder would set aside as
//! much memory as the file claims, before it finds out whether the bytes are there.

use std::borrow::Cow;
use std::collections::BTreeMap;

use oldbailey_bayes::stored::{LabellingV1, NaiveBayesV1, WeightsV1};
use oldbailey_features::Analyser;
use oldbailey_features::stored::VocabularyV1;
use serde::{Deserialize, Serialize};

use crate::Model;
use crate::calibration::{Calibration, Line};
use crate::fit::Fitted;

#[derive(Serialize, Deserialize)]
pub(super) struct ModelV1<'a> {
    #[serde(borrow)]
    learner: Cow<'a, str>,
    labelling: LabellingV1,
    labels: Vec<&'a str>,
    label_counts: Vec<usize>,
    notes: BTreeMap<&'a str, &'a str>,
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

impl LineV1 {
    fn store(line: &Line) -> Self {
        Self {
            slope: line.slope,
            lift: line.lift,
            intercept: line.intercept,
            family: line.family,
        }
    }

    fn restore(self) -> Line {
        Line {
            slope: self.slope,
            lift: self.lift,
            intercept: self.intercept,
            family: self.family,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ModelV2<'a> {
    #[serde(borrow)]
    first_part: ModelV1<'a>,
    /// The analyser's setting.
    folding: bool,
    /// The calibration's, for a linear model.
    priors: Option<Vec<f32>>,
}

/// Version 1 is the same model with what version 2 added turned off, so its answers never change.
impl<'a> From<ModelV1<'a>> for ModelV2<'a> {
    fn from(first_part: ModelV1<'a>) -> Self {
        Self {
            first_part,
            folding: false,
            priors: None,
        }
    }
}

impl<'a> ModelV2<'a> {
    pub(super) fn store(model: &'a Model) -> Self {
        let (fitted, priors) = match &model.fitted {
            Fitted::NaiveBayes(bayes) => (FittedV1::NaiveBayes(NaiveBayesV1::store(bayes)), None),
            Fitted::Linear {
                weights,
                calibration,
            } => {
                let linear = FittedV1::Linear {
                    weights: WeightsV1::store(weights),
                    blend: [1.0, 0.0],
                    lines: calibration.lines.iter().map(LineV1::store).collect(),
                };
                (linear, calibration.priors.clone())
            }
        };
        let notes = model.notes.iter();
        let first_part = ModelV1 {
            learner: model.learner.to_string().into(),
            labelling: LabellingV1::store(model.labelling),
            labels: model.labels.iter().map(String::as_str).collect(),
            label_counts: model.label_counts.clone(),
            notes: notes
                .map(|(key, value)| (key.as_str(), value.as_str()))
                .collect(),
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
        let fitted = match stored.fitted {
            FittedV1::NaiveBayes(bayes) => Fitted::NaiveBayes(Box::new(bayes.restore()?)),
            FittedV1::Linear { weights, lines, .. } => Fitted::Linear {
                weights: weights.restore()?,
                calibration: Calibration {
                    lines: lines.into_iter().map(LineV1::restore).collect(),
                    priors,
                },
            },
        };
        let notes = stored.notes.into_iter();
        let model = Model {
            learner: stored.learner.parse().ok()?,
            labelling: stored.labelling.restore()?,
            labels: stored.labels.into_iter().map(String::from).collect(),
            label_counts: stored.label_counts,
            notes: notes
                .map(|(key, value)| (key.into(), value.into()))
                .collect(),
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
