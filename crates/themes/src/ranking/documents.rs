//! Two models of whole documents. One knows where a word stands, and favours the words that tell most,
//! which suits a charge. The other weighs single words evenly, which suits short texts and loose themes.

use oldbailey_bayes::NbSvm;

use super::examples::{Example, Examples, Kind, MANY, Opinion};
use super::features::Features;
use super::linear::{Linear, TrainingRows, for_few_labels};
use super::packed_rows::PackedRows;
use super::units::STEP;
use super::words::RunningWords;

/// With this many irrelevant documents, the labels alone can say which of a draw to leave out.
const ENOUGH_TO_SCREEN: usize = 30;

pub(super) fn learn_layered(features: &Features, examples: &Examples) -> (Linear, Opinion) {
    let mut svm = NbSvm {
        seed: examples.seed,
        ..NbSvm::default()
    };
    // Every row has the same length, so one chance word, such as a name, can carry a very short text
    // to the top. While finds are few, one under a quarter of the median length is trusted less.
    let mut short = 1;
    if examples.relevant < MANY {
        svm = NbSvm {
            cost: 0.2,
            floor: 0.05,
            ..for_few_labels(examples.seed)
        };
        short = (features.words.median_length / 4).max(1);
    }
    let trust = |position: usize| {
        (features.words.units(position).len() as f32 / short as f32)
            .min(1.0)
            .sqrt()
    };

    let rows = &features.layered;
    let mut training = judged_rows(rows, examples);
    // Once both kinds are plentiful a draw does harm: it differs from the labelled documents in
    // other ways, such as their dates, and the model would learn those.
    if examples.relevant.min(examples.irrelevant) < MANY {
        add_draw(rows, examples, &svm, &mut training);
    }
    score(rows, examples, &training, &svm, trust)
}

pub(super) fn learn_plain(features: &Features, examples: &Examples) -> (Linear, Opinion) {
    // So high a floor all but drowns the naive Bayes ratios. The irrelevant documents that have been read
    // are those most like the finds, so they count for little.
    let svm = NbSvm {
        cost: 0.05,
        negative_cost: 0.15,
        floor: 10.0,
        ..for_few_labels(examples.seed)
    };
    let rows = &features.plain;
    let mut training = judged_rows(rows, examples);
    if examples.irrelevant < 2 {
        add_draw(rows, examples, &svm, &mut training);
    }
    score(rows, examples, &training, &svm, |_| 1.0)
}

fn judged_rows(rows: &PackedRows, examples: &Examples) -> TrainingRows {
    let mut training = TrainingRows::default();
    for Example {
        position,
        kind,
        fold,
        ..
    } in &examples.all
    {
        if *kind != Kind::Drawn {
            training.push(rows.row(*position).unpack(), *kind == Kind::Relevant, *fold);
        }
    }
    training
}

fn add_draw(rows: &PackedRows, examples: &Examples, svm: &NbSvm, training: &mut TrainingRows) {
    // If the theme is common, much of the draw is relevant and would teach the opposite.
    let screen = (examples.irrelevant >= ENOUGH_TO_SCREEN).then(|| training.fit(svm));
    for example in examples.all.iter().filter(|it| it.kind == Kind::Drawn) {
        let row = rows.row(example.position);
        if screen
            .as_ref()
            .is_none_or(|it| it.bias + row.dot(&it.weights) < 0.0)
        {
            training.push(row.unpack(), false, example.fold);
        }
    }
}

/// `trust` says how much of each document's evidence counts.
fn score(
    rows: &PackedRows,
    examples: &Examples,
    training: &TrainingRows,
    svm: &NbSvm,
    trust: impl Fn(usize) -> f32 + Sync,
) -> (Linear, Opinion) {
    let (by_fold, whole) = rayon::join(|| training.fit_folds(svm), || training.fit(svm));
    let opinion = Opinion::new(rows.len(), examples, |position, fold| {
        let model = fold.map_or(&whole, |fold| &by_fold[fold]);
        model.bias + trust(position) * rows.row(position).dot(&model.weights)
    });
    (whole, opinion)
}

/// A longer document has more room to mention a theme.
pub(super) fn by_length(words: &RunningWords, examples: &Examples) -> Opinion {
    Opinion::new(words.documents(), examples, |position, _| {
        ((words.units(position).len() + STEP) as f32).ln()
    })
}
