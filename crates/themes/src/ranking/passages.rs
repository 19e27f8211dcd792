//! The model of passages, which learns from the reader's marks.
//!
//! The marks are its positives. Its negatives are random windows, other windows of the marked
//! documents, and then also the windows of each irrelevant document that a first model likes best.
//! A document's score is its best window's.

use std::ops::Range;

use oldbailey_bayes::{NbSvm, Random};
use oldbailey_features::Row;

use super::examples::{Examples, Kind, Opinion};
use super::linear::{Linear, TrainingRows, for_few_labels};
use super::units::{STEP, UnitWeight, WINDOW, Window, best_window, windows};
use super::words::RunningWords;

const RANDOM_WINDOWS: usize = 2000;
/// Of each irrelevant document.
const BEST_WINDOWS: usize = 8;
/// Of each marked document: one window in this many, and no more than this many. A short one may well
/// come back to the theme in its few other windows.
const UNMARKED_WINDOWS: usize = 10;
/// However long a mark is, it gives no more positives than this.
const MOST_WINDOWS_OF_A_MARK: usize = 6;
/// A mark with fewer words than this is scaled up no further.
const SHORTEST_SCALED: usize = 8;
/// Pairs outnumber words, and most say less.
const PAIR_VALUE: f32 = 0.7;
/// About the length of a window's row. Dividing every row by the same keeps scores additive.
const ROW_LENGTH: f32 = 30.0;

/// Weights of words and pairs, such that a passage's score is their sum.
#[derive(Clone, Debug)]
pub(super) struct PassageModel {
    pub linear: Linear,
}

impl PassageModel {
    /// Takes each feature's value into its weight.
    fn new(words: &RunningWords, mut linear: Linear) -> Self {
        for (feature, weight) in (0..).zip(&mut linear.weights) {
            if *weight != 0.0 {
                *weight *= value(words, feature);
            }
        }
        Self { linear }
    }

    #[inline]
    pub(super) fn unit_weight(&self, words: &RunningWords, feature: u32) -> UnitWeight {
        let word = words.word_of(feature);
        let is_pair = word != feature;
        UnitWeight {
            word: self.linear.weight(word),
            pair: if is_pair {
                self.linear.weight(feature)
            } else {
                0.0
            },
        }
    }
}

/// A model's weights, in a form that stays in the processor's cache while every passage is scored.
/// Most of the millions of pairs weigh just what their last word does, so they share its entry.
struct WeightTable<'a> {
    model: &'a PassageModel,
    words: &'a RunningWords,
    /// By feature: its place in `entries`. The rarest may have found no room there.
    places: Vec<u16>,
    entries: Vec<UnitWeight>,
}

impl<'a> WeightTable<'a> {
    const NO_WEIGHT: u16 = 0;
    const NO_ROOM: u16 = u16::MAX;

    fn new(model: &'a PassageModel, words: &'a RunningWords) -> Self {
        let mut places = Vec::with_capacity(words.features());
        let mut entries = vec![UnitWeight::default()];
        for feature in 0..words.features() as u32 {
            let place = if model.linear.weight(feature) == 0.0 {
                // The words come before the pairs.
                let of_word = places.get(words.word_of(feature) as usize);
                of_word.copied().unwrap_or(Self::NO_WEIGHT)
            } else if entries.len() < usize::from(Self::NO_ROOM) {
                entries.push(model.unit_weight(words, feature));
                entries.len() as u16 - 1
            } else {
                Self::NO_ROOM
            };
            places.push(place);
        }
        Self {
            model,
            words,
            places,
            entries,
        }
    }

    #[inline]
    fn unit_weight(&self, feature: u32) -> UnitWeight {
        let place = usize::from(self.places[feature as usize]);
        let entry = self.entries.get(place).copied();
        entry.unwrap_or_else(|| self.model.unit_weight(self.words, feature))
    }
}

/// The model and its opinion, unless nothing is marked.
pub(super) fn learn(words: &RunningWords, examples: &Examples) -> Option<(PassageModel, Opinion)> {
    if examples.all.iter().all(|example| example.marks.is_empty()) {
        return None;
    }
    let svm = NbSvm {
        cost: 0.08,
        floor: 0.3,
        tolerance: 0.05,
        ..for_few_labels(examples.seed)
    };
    let mut training = TrainingRows::default();
    for example in &examples.all {
        for stretch in example.marks.iter().flat_map(stretches) {
            training.push(row(words, example.position, stretch), true, example.fold);
        }
    }
    add_random_windows(words, examples, &mut training);
    add_unmarked_windows(words, examples, &mut training);
    let first_model = PassageModel::new(words, training.fit(&svm));
    add_best_windows(words, examples, &first_model, &mut training);

    let by_fold = training.fit_folds(&svm);
    let mean = PassageModel::new(words, Linear::mean(&by_fold));
    let by_fold: Vec<PassageModel> = by_fold
        .into_iter()
        .map(|it| PassageModel::new(words, it))
        .collect();
    let weights = WeightTable::new(&mean, words);
    let mut is_judged = vec![false; words.documents()];
    for example in &examples.all {
        is_judged[example.position] = example.kind != Kind::Drawn;
    }
    let opinion = Opinion::new(words.documents(), examples, |position, fold| {
        let units = words.units(position);
        // This model has not learned from the draw, so only judged documents need holding out.
        match fold
            .filter(|_| is_judged[position])
            .map(|fold| &by_fold[fold])
        {
            Some(model) => {
                model.linear.bias + best_window(units, |it| model.unit_weight(words, it)).score
            }
            None => mean.linear.bias + best_window(units, |it| weights.unit_weight(it)).score,
        }
    });
    Some((mean, opinion))
}

/// A short mark is one positive. A longer one is several windows, spread evenly over it.
fn stretches(mark: &Range<usize>) -> Vec<Range<usize>> {
    let beyond = mark.len().saturating_sub(WINDOW);
    if beyond == 0 {
        return vec![mark.clone()];
    }
    let steps = beyond.div_ceil(STEP).min(MOST_WINDOWS_OF_A_MARK - 1);
    let starts = (0..=steps).map(|step| mark.start + step * beyond / steps);
    starts.map(|start| start..start + WINDOW).collect()
}

/// Every word outside the relevant documents is as likely as any other to start one.
fn add_random_windows(words: &RunningWords, examples: &Examples, training: &mut TrainingRows) {
    let mut ends: Vec<usize> = (0..words.documents())
        .map(|it| words.units(it).len())
        .collect();
    for example in examples.all.iter().filter(|it| it.kind == Kind::Relevant) {
        ends[example.position] = 0;
    }
    let mut total = 0;
    for end in &mut ends {
        total += *end;
        *end = total;
    }
    let mut random = Random::new(examples.seed);
    for _ in 0..RANDOM_WINDOWS.min(total.div_ceil(STEP)) {
        let word = random.below(total);
        let position = ends.partition_point(|&end| end <= word);
        let length = words.units(position).len();
        let start = (length - (ends[position] - word)).min(length.saturating_sub(WINDOW));
        training.push(
            row(words, position, start..length.min(start + WINDOW)),
            false,
            None,
        );
    }
}

/// A mark shares names and subjects with the rest of its document, and those are not the theme.
fn add_unmarked_windows(words: &RunningWords, examples: &Examples, training: &mut TrainingRows) {
    let mut random = Random::new(examples.seed);
    for example in examples.all.iter().filter(|it| !it.marks.is_empty()) {
        let length = words.units(example.position).len();
        let is_clear = |start: &usize| {
            let is_near =
                |mark: &Range<usize>| mark.start < start + 2 * WINDOW && *start < mark.end + WINDOW;
            !example.marks.iter().any(is_near)
        };
        let all = (0..length.saturating_sub(WINDOW)).step_by(WINDOW);
        let mut starts: Vec<usize> = all.filter(is_clear).collect();
        random.shuffle(&mut starts);
        starts.truncate(UNMARKED_WINDOWS.min(starts.len() / UNMARKED_WINDOWS));
        for start in starts {
            let unmarked = row(words, example.position, start..start + WINDOW);
            training.push(unmarked, false, example.fold);
        }
    }
}

fn add_best_windows(
    words: &RunningWords,
    examples: &Examples,
    model: &PassageModel,
    training: &mut TrainingRows,
) {
    for example in examples.all.iter().filter(|it| it.kind == Kind::Irrelevant) {
        let units = words.units(example.position);
        let mut all: Vec<Window> = windows(units, |it| model.unit_weight(words, it)).collect();
        all.sort_by(|a, b| b.score.total_cmp(&a.score));
        for window in all.into_iter().take(BEST_WINDOWS) {
            training.push(
                row(words, example.position, window.words(units.len())),
                false,
                example.fold,
            );
        }
    }
}

fn row(words: &RunningWords, position: usize, places: Range<usize>) -> Row {
    // A mark of a few words is scaled up to a window's length, so that it teaches as much.
    let scale = (WINDOW as f32 / places.len().max(SHORTEST_SCALED) as f32).sqrt();
    let features = words.features_in(position, places);
    Row {
        values: features
            .iter()
            .map(|&it| scale * value(words, it))
            .collect(),
        features: features.into(),
    }
}

/// A feature's value in any row that has it, from its rarity among windows.
fn value(words: &RunningWords, feature: u32) -> f32 {
    let windows = (words.total / WINDOW + 1) as f32;
    let count = words.list.counts[feature as usize] as f32;
    let rarity = (windows / (count + 1.0)).max(1.0).ln() + 1.0;
    let is_pair = feature as usize >= words.words();
    rarity / ROW_LENGTH * if is_pair { PAIR_VALUE } else { 1.0 }
}
