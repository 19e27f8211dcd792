//! The measures that a report shows: their names, meanings and values.

use oldbailey_eval::{Outcome, Tally};

use crate::numbers::{UNDEFINED, percent, ratio};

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

use Measure::*;

impl Measure {
    /// In the order of the columns of `matrix.csv`. Only the last needs more than a tally.
    pub(crate) const COLUMNS: [Self; 7] = [
        ErrorRate,
        MissRatio,
        FalsePositiveRatio,
        Precision,
        Recall,
        F1,
        AveragePrecision,
    ];

    /// In the order in which the page offers them, most useful first.
    pub(crate) const MENU: [Self; 7] = [
        F1,
        Precision,
        Recall,
        AveragePrecision,
        ErrorRate,
        MissRatio,
        FalsePositiveRatio,
    ];

    pub(crate) fn column(self) -> &'static str {
        match self {
            ErrorRate => "error_rate",
            MissRatio => "miss_ratio",
            FalsePositiveRatio => "false_positive_ratio",
            Precision => "precision",
            Recall => "recall",
            F1 => "f1",
            AveragePrecision => "average_precision",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            ErrorRate => "Error rate",
            MissRatio => "Miss ratio",
            FalsePositiveRatio => "False-positive ratio",
            Precision => "Precision",
            Recall => "Recall",
            F1 => "F1",
            AveragePrecision => "Average precision",
        }
    }

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            ErrorRate => {
                "The share of all trials that the learner got wrong. It flatters on a rare \
                 offence, where always saying no is seldom wrong."
            }
            MissRatio => "Misses for each hit: misses ÷ (hits + 1). Turkel calls it accuracy.",
            FalsePositiveRatio => {
                "False positives for each hit: false positives ÷ (hits + 1). Turkel calls it \
                 precision."
            }
            Precision => {
                "Of the trials that the learner picked out, the share that have the offence."
            }
            Recall => "Of the trials that have the offence, the share that the learner found.",
            F1 => {
                "Precision and recall in one figure, which is high only when both are. Always \
                 saying no scores nothing."
            }
            AveragePrecision => {
                "How well the learner orders the trials, wherever it draws the line: 100% if \
                 every trial with the offence comes before all the others."
            }
        }
    }

    /// `None` where undefined, as average precision always is for counts alone.
    pub(crate) fn of_tally(self, tally: &Tally) -> Option<f64> {
        match self {
            ErrorRate => tally.error_rate(),
            MissRatio => Some(tally.miss_ratio()),
            FalsePositiveRatio => Some(tally.false_positive_ratio()),
            Precision => tally.precision(),
            Recall => tally.recall(),
            F1 => tally.f1(),
            AveragePrecision => None,
        }
    }

    pub(crate) fn of(self, outcome: &Outcome) -> Option<f64> {
        match self {
            AveragePrecision => outcome.average_precision,
            _ => self.of_tally(&outcome.tally),
        }
    }

    /// The value, written for a reader.
    pub(crate) fn shown(self, outcome: &Outcome) -> String {
        match self {
            MissRatio | FalsePositiveRatio => self.of(outcome).map_or(UNDEFINED.into(), ratio),
            _ => percent(self.of(outcome)),
        }
    }
}
