//! The measures that a report shows: their names, meanings and values.

use oldbailey_eval::{Outcome, Tally};

use crate::numbers::{percent, ratio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    ErrorRate,
    MissRatio,
    FalsePositiveRatio,
    Precision,
    Recall,
    F1,
    AveragePrecision,
}

impl Measure {
    /// In the order of the columns of `matrix.csv`. Only the last needs more than a tally.
    pub(crate) const COLUMNS: [Self; 7] = [
        Self::ErrorRate,
        Self::MissRatio,
        Self::FalsePositiveRatio,
        Self::Precision,
        Self::Recall,
        Self::F1,
        Self::AveragePrecision,
    ];

    /// In the order in which the page offers them, most useful first.
    pub(crate) const MENU: [Self; 7] = [
        Self::F1,
        Self::Precision,
        Self::Recall,
        Self::AveragePrecision,
        Self::ErrorRate,
        Self::MissRatio,
        Self::FalsePositiveRatio,
    ];

    pub(crate) fn column(self) -> &'static str {
        match self {
            Self::ErrorRate => "error_rate",
            Self::MissRatio => "miss_ratio",
            Self::FalsePositiveRatio => "false_positive_ratio",
            Self::Precision => "precision",
            Self::Recall => "recall",
            Self::F1 => "f1",
            Self::AveragePrecision => "average_precision",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::ErrorRate => "Error rate",
            Self::MissRatio => "Miss ratio",
            Self::FalsePositiveRatio => "False-positive ratio",
            Self::Precision => "Precision",
            Self::Recall => "Recall",
            Self::F1 => "F1",
            Self::AveragePrecision => "Average precision",
        }
    }

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::ErrorRate => {
                "The share of all trials that the learner got wrong. It flatters on a rare \
                 offence, where always saying no is seldom wrong."
            }
            Self::MissRatio => {
                "Misses for each hit: misses ÷ (hits + 1). Turkel calls it accuracy."
            }
            Self::FalsePositiveRatio => {
                "False positives for each hit: false positives ÷ (hits + 1). Turkel calls it \
                 precision."
            }
            Self::Precision => {
                "Of the trials that the learner picked out, the share that have the offence."
            }
            Self::Recall => {
                "Of the trials that have the offence, the share that the learner found."
            }
            Self::F1 => {
                "Precision and recall in one figure, which is high only when both are. Always \
                 saying no scores nothing."
            }
            Self::AveragePrecision => {
                "How well the learner orders the trials, wherever it draws the line: 100% if \
                 every trial with the offence comes before all the others."
            }
        }
    }

    /// `None` where undefined, as average precision always is for counts alone.
    pub(crate) fn of_tally(self, tally: &Tally) -> Option<f64> {
        match self {
            Self::ErrorRate => tally.error_rate(),
            Self::MissRatio => Some(tally.miss_ratio()),
            Self::FalsePositiveRatio => Some(tally.false_positive_ratio()),
            Self::Precision => tally.precision(),
            Self::Recall => tally.recall(),
            Self::F1 => tally.f1(),
            Self::AveragePrecision => None,
        }
    }

    pub(crate) fn of(self, outcome: &Outcome) -> Option<f64> {
        match self {
            Self::AveragePrecision => outcome.average_precision,
            _ => self.of_tally(&outcome.tally),
        }
    }

    /// The value, written for a reader.
    pub(crate) fn shown(self, outcome: &Outcome) -> String {
        match (self, self.of(outcome)) {
            (Self::MissRatio | Self::FalsePositiveRatio, Some(value)) => ratio(value),
            (_, share) => percent(share),
        }
    }
}
