//! How a word of a document is stored, so that any passage can be scored without a row of its own.
//!
//! A passage is a *window* of two steps of 20 words, and one starts at every step. It counts each
//! word and pair once. So each word notes whether it repeats one in its own step, or in the last.

use std::ops::Range;

pub(super) const STEP: usize = 20;
pub(super) const WINDOW: usize = 2 * STEP;

/// Whether the word is its step's first of its kind, and whether it is the first in two steps. The
/// same follow for the pair that it ends.
const WORD_NEW_TO_STEP: u32 = 1;
const WORD_NEW_TO_WINDOW: u32 = 2;
const PAIR_NEW_TO_STEP: u32 = 4;
const PAIR_NEW_TO_WINDOW: u32 = 8;
const FLAG_BITS: u32 = 4;

/// One word of a document, as the cache keeps it.
pub(super) type Unit = [u8; 4];

/// The pair that the word ends, if the collection has that often enough, or else the word itself.
#[inline]
pub(super) fn feature_of(unit: Unit) -> u32 {
    u32::from_le_bytes(unit) >> FLAG_BITS
}

/// What a unit adds to a passage's score.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct UnitWeight {
    pub word: f32,
    pub pair: f32,
}

/// Makes units, and remembers where each word last stood.
pub(super) struct UnitWriter {
    /// By word: the last step that had it. Steps are counted through all the documents.
    last_steps: Vec<u32>,
    step: u32,
}

impl UnitWriter {
    pub(super) fn new(words: usize) -> Self {
        Self {
            last_steps: vec![0; words],
            step: 0,
        }
    }

    /// `features` has the [feature](feature_of) of each of one document's words.
    pub(super) fn write(&mut self, words: &[u32], features: &[u32], block: &mut Vec<u8>) {
        self.step += 1;
        for (place, (&word, &feature)) in words.iter().zip(features).enumerate() {
            self.step += u32::from(place % STEP == 0);
            let steps_ago =
                self.step - std::mem::replace(&mut self.last_steps[word as usize], self.step);
            let mut flags =
                WORD_NEW_TO_STEP | WORD_NEW_TO_WINDOW | PAIR_NEW_TO_STEP | PAIR_NEW_TO_WINDOW;
            if steps_ago < 2 {
                let step_start = place - place % STEP;
                flags &= !WORD_NEW_TO_WINDOW;
                if steps_ago == 0 {
                    flags &= !WORD_NEW_TO_STEP;
                }
                if features[step_start..place].contains(&feature) {
                    flags &= !(PAIR_NEW_TO_STEP | PAIR_NEW_TO_WINDOW);
                } else if features[step_start.saturating_sub(STEP)..step_start].contains(&feature) {
                    flags &= !PAIR_NEW_TO_WINDOW;
                }
            }
            block.extend((feature << FLAG_BITS | flags).to_le_bytes());
        }
    }
}

/// A window of a document, and its score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    /// The place of its first word.
    pub start: usize,
    pub score: f32,
}

impl Window {
    /// The places of its words, in a document that has this many.
    pub(super) fn words(self, length: usize) -> Range<usize> {
        self.start..length.min(self.start + WINDOW)
    }
}

/// What a step adds to the window that it starts, and to the one that it ends.
#[derive(Clone, Copy, Default)]
struct StepScore {
    as_first: f32,
    as_second: f32,
}

#[inline]
fn score_step(step: &[Unit], weight: &impl Fn(u32) -> UnitWeight) -> StepScore {
    /// By a unit's flags: 1 for each that is set. Multiplying by these is one vector instruction.
    const MASKS: [[f32; 4]; 16] = {
        let mut masks = [[0.0; 4]; 16];
        let mut place = 0;
        while place < 64 {
            masks[place / 4][place % 4] = (((place / 4) >> (place % 4)) & 1) as f32;
            place += 1;
        }
        masks
    };
    let mut sums = [0.0; 4];
    for &unit in step {
        let UnitWeight { word, pair } = weight(feature_of(unit));
        let (weights, mask) = (
            [word, word, pair, pair],
            MASKS[usize::from(unit[0]) % MASKS.len()],
        );
        for flag in 0..4 {
            sums[flag] += weights[flag] * mask[flag];
        }
    }
    StepScore {
        as_first: sums[0] + sums[2],
        as_second: sums[1] + sums[3],
    }
}

/// Every window of a document; there is at least one. `weight` is given a unit's feature.
#[inline]
pub(super) fn windows(
    units: &[Unit],
    weight: impl Fn(u32) -> UnitWeight,
) -> impl Iterator<Item = Window> {
    let mut steps = units
        .chunks(STEP)
        .map(move |step| score_step(step, &weight));
    let mut previous = steps.next().unwrap_or_default();
    let nothing_more = (units.len() <= STEP).then(StepScore::default);
    steps
        .chain(nothing_more)
        .enumerate()
        .map(move |(place, step)| Window {
            start: place * STEP,
            score: std::mem::replace(&mut previous, step).as_first + step.as_second,
        })
}

/// The first of the windows with the highest score.
#[inline]
pub(super) fn best_window(units: &[Unit], weight: impl Fn(u32) -> UnitWeight) -> Window {
    let better = |best: Window, next: Window| if next.score > best.score { next } else { best };
    windows(units, weight)
        .reduce(better)
        .expect("there is always a window")
}
