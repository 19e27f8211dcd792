//! The columns of every table that a command writes, by which its earlier output is recognised.

use oldbailey_index::Variable;
use oldbailey_report::theme::{
    CONCORDANCE_COLUMNS, ComparisonReport, EstimateReport, FindsExport, Forecast, KeywordsReport,
    TableReport,
};
use oldbailey_themes::ThemeTable;

pub(crate) const TRIALS: [&str; 8] = [
    "id",
    "date",
    "offences",
    "verdicts",
    "sentences",
    "defendants",
    "link",
    "text",
];

pub(crate) const SAMPLE: [&str; 8] = [
    "id", "relevant", "quote", "note", "date", "link", "opening", "design",
];

pub(crate) const RANKING: [&str; 9] = [
    "id",
    "score",
    "relevant",
    "date",
    "link",
    "opening",
    "deciding_words",
    "passage",
    "quote",
];

pub(crate) const MISTAKES: [&str; 7] = [
    "id",
    "learner",
    "label",
    "answer",
    "confidence",
    "link",
    "text",
];

pub(crate) const OVERALL_MEASURES: [&str; 6] = [
    "learner",
    "documents",
    "errors",
    "error_rate",
    "mean_f1",
    "calibration_error",
];

pub(crate) const TOP_WORDS: [&str; 3] = ["label", "words", "weight"];

pub(crate) const CONTRIBUTIONS: [&str; 2] = ["contribution", "words"];

pub(crate) const EXPLANATION: [&str; 8] = [
    "id",
    "label",
    "against",
    "probability",
    "score",
    "baseline",
    "words",
    "working",
];

pub(crate) const REPLAYS: [&str; 8] = [
    "period",
    "label",
    "documents",
    "positives",
    "relevant_start",
    "irrelevant_start",
    "found",
    "wasted_reads",
];

const ANSWERS: [&str; 4] = ["id", "label", "probability", "note"];

const LABEL_MEASURES: [&str; 15] = [
    "learner",
    "label",
    "positives",
    "hits",
    "misses",
    "false_positives",
    "correct_negatives",
    "error_rate",
    "precision",
    "recall",
    "f1",
    "miss_ratio",
    "false_positive_ratio",
    "average_precision",
    "calibration_error",
];

const EXPORT: [&str; 9] = [
    "id", "relevant", "note", "date", "link", "opening", "skipped", "chosen", "time",
];

/// The only thing that the program itself puts in a `note` column.
pub(crate) const NO_KNOWN_WORD: &str = "no known word";

/// The words that start the second line of `explain`'s prose, which has no header to be known by.
pub(crate) const EXPLANATION_WORDS: &str = "Its log-odds against";

struct Layout {
    always: &'static [&'static str],
    /// Those that only some formats, models or releases have.
    sometimes: &'static [&'static str],
}

const LAYOUTS: [Layout; 17] = [
    Layout::fixed(&CONCORDANCE_COLUMNS),
    Layout::fixed(&SAMPLE),
    Layout::fixed(&Forecast::COLUMNS),
    Layout::fixed(&EstimateReport::COLUMNS),
    Layout::fixed(&KeywordsReport::COLUMNS),
    Layout::fixed(&ComparisonReport::COLUMNS),
    Layout::fixed(&TRIALS),
    Layout {
        always: RANKING.split_at(7).0,
        sometimes: RANKING.split_at(7).1,
    },
    Layout::fixed(&MISTAKES),
    Layout::fixed(&TOP_WORDS),
    Layout::fixed(&CONTRIBUTIONS),
    Layout::fixed(&EXPLANATION),
    Layout::fixed(&REPLAYS),
    Layout::fixed(&LABEL_MEASURES),
    Layout {
        always: &EXPORT,
        sometimes: &["quote"],
    },
    Layout {
        always: &ANSWERS,
        sometimes: &["labels", "probabilities"],
    },
    Layout {
        always: &OVERALL_MEASURES,
        sometimes: &["repeated_texts", "labels", "confusion"],
    },
];

impl Layout {
    const fn fixed(always: &'static [&'static str]) -> Self {
        Self {
            always,
            sometimes: &[],
        }
    }

    fn fits(&self, columns: &[&str]) -> bool {
        let is_known = |name| self.always.contains(name) || self.sometimes.contains(name);
        self.always.iter().all(|name| columns.contains(name)) && columns.iter().all(is_known)
    }
}

/// Whether some command writes a table with just these columns.
pub(super) fn is_ours(columns: &[&str]) -> bool {
    is_ours_with(columns, &[] as &[&str])
}

/// The same, for a run that may name some of the user's `own` columns in its table.
pub(super) fn is_ours_with(columns: &[&str], own: &[impl AsRef<str>]) -> bool {
    let is_own = |name: &str| {
        let names = own
            .iter()
            .map(|it| TableReport::column_of(it.as_ref().trim()));
        names.map(|it| letters(&it)).any(|it| it == letters(name))
    };
    let is_field = |name: &str| {
        let is_of_trials =
            Variable::of_trials(name).is_some_and(|it| it.is_ok_and(|it| it.name() == name));
        is_of_trials || name == "period" || ThemeTable::is_theme(name) || is_own(name)
    };
    let is_counts = ["count", "share", "unit"]
        .iter()
        .all(|name| columns.contains(name))
        && columns
            .iter()
            .all(|name| TableReport::COLUMNS.contains(name) || is_field(name));
    let is_finds = columns.starts_with(&FindsExport::COLUMNS);
    is_counts || is_finds || LAYOUTS.iter().any(|layout| layout.fits(columns))
}

/// A field can be named without its column's case, spaces and marks.
fn letters(name: &str) -> String {
    name.to_lowercase()
        .replace(|it: char| !it.is_alphanumeric(), "")
}
