//! What a run of the experiments found: plain data, for others to show.

use jiff::civil::Date;
use oldbailey_corpus::Offence;
use serde::Serialize;

use crate::period::Period;
use crate::tally::Tally;

/// A cell with fewer trials than this is listed, but not run.
pub(crate) const FEWEST_POSITIVES: usize = 10;

/// How the learners of a matrix were tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// Cross-validation within each period, with this many folds.
    Folds(usize),
    /// In date order, classify each trial and then learn from it.
    Online,
    /// Train on the decade before the period shown.
    Transfer,
}

/// Every learner's results, for every period and offence.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    /// How the learners were tested.
    pub protocol: Protocol,
    /// The learners' names, in the order of each cell's outcomes.
    pub learners: Vec<String>,
    /// The periods, earliest first.
    pub periods: Vec<PeriodResult>,
    /// The further experiments that were run.
    pub curves: Vec<Curve>,
}

/// One period's row of the matrix.
#[derive(Clone, Debug, PartialEq)]
pub struct PeriodResult {
    /// The period whose trials were classified.
    pub period: Period,
    /// How many trials it has.
    pub trials: usize,
    /// The cells that were run, by name, so that a category precedes its offences.
    pub cells: Vec<Cell>,
    /// The offences that occur in the period, but too seldom to be run.
    pub too_small: Vec<SmallCell>,
    /// For each learner, how often its best label was right.
    pub top_label: Vec<TopLabel>,
}

/// One period and one offence or category.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// An offence, as `theft/simpleLarceny`, or a category, as `theft`.
    pub offence: String,
    /// The period's trials that have it.
    pub positives: usize,
    /// One for each of [`Matrix::learners`].
    pub outcomes: Vec<Outcome>,
    /// A closer look at the text-reading learner with the best F1, if there is one.
    pub detail: Option<Detail>,
}

impl Cell {
    /// Whether this is a whole category, not a single offence.
    pub fn is_category(&self) -> bool {
        is_category(&self.offence)
    }
}

pub(crate) fn is_category(name: &str) -> bool {
    Offence::from(name).is_category()
}

/// A cell with too few trials to be run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SmallCell {
    /// The offence or category.
    pub offence: String,
    /// The period's trials that have it.
    pub positives: usize,
}

/// One learner's result in one cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The counts, pooled over the folds.
    pub tally: Tally,
    /// The quality of the ranking, whatever the threshold.
    pub average_precision: Option<f64>,
    /// The false positives, counted by the offences that they do have, commonest first.
    pub false_positives_by_offence: Vec<OffenceCount>,
}

/// How many of some trials have an offence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OffenceCount {
    /// The offence, as `theft/simpleLarceny`.
    pub offence: String,
    /// The trials that have it.
    pub trials: usize,
}

/// What one learner relied on in a cell, and where it was most wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Detail {
    /// The learner, as an index into [`Matrix::learners`].
    pub learner: usize,
    /// The words and pairs that speak most for the offence, strongest first.
    pub telling_words: Vec<String>,
    /// The most confident misses, worst first.
    pub misses: Vec<Example>,
    /// The most confident false positives, worst first.
    pub false_positives: Vec<Example>,
}

/// A trial that a learner got wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// The trial's id.
    pub id: String,
    /// The first day of its sessions.
    pub date: Date,
    /// Its page at Old Bailey Online.
    pub link: String,
    /// Its first forty words or so, with `[…]` where any were hidden.
    pub opening: String,
    /// The offences that it is tagged with.
    pub offences: Vec<String>,
    /// The learner's score; higher means more like the cell's offence.
    pub score: f32,
}

/// How often a learner's highest-scoring label was one that the trial has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct TopLabel {
    /// The trials that have an offence.
    pub trials: usize,
    /// Those whose best category was right.
    pub right_category: usize,
    /// Those whose best offence was right.
    pub right_offence: usize,
}

/// What varies along a [`Curve`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CurveKind {
    /// K, the number of words that `tfidf:K` keeps.
    Sweep,
    /// The trials seen so far; the tally counts all of them.
    Online,
    /// The period's first trials, used for training; the tally counts the rest.
    Learning,
}

/// One learner's results in one cell, as a setting varies.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// What varies.
    pub kind: CurveKind,
    /// The cell's period.
    pub period: Period,
    /// The cell's offence or category.
    pub offence: String,
    /// The learner; in a sweep, without its K.
    pub learner: String,
    /// The results, by rising `x`.
    pub points: Vec<CurvePoint>,
}

/// One point of a [`Curve`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurvePoint {
    /// The value of what varies.
    pub x: usize,
    /// The counts at that value.
    pub tally: Tally,
}
