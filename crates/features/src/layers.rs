//! The layered recipes. A charge opens a trial as a headline opens an article, so a word counts
//! as a different feature according to where it stands.

use crate::bag::Bag;
use crate::term::Term;
use crate::tokeniser::NumberedText;
use crate::words::{Kind, Word};

pub(crate) const LAYERS: usize = 3;
const LEAD: usize = 0;
const OPENING: usize = 1;
const WHOLE: usize = 2;

/// The length to which each layer is scaled.
const LENGTHS: [f32; LAYERS] = [1.5, 1.25, 2.2];
pub(crate) const SQUARED_LENGTH: f32 = LENGTHS[LEAD] * LENGTHS[LEAD]
    + LENGTHS[OPENING] * LENGTHS[OPENING]
    + LENGTHS[WHOLE] * LENGTHS[WHOLE];
/// Pairs outnumber words, and most say less.
const PAIR_WEIGHT: f32 = 0.7;
/// Softens the inverse document frequency.
const RARITY_POWER: f64 = 0.7;
/// The position at which an opening word counts half.
const HALF_WAY: usize = 35;

/// Fills `bag`, and returns where each layer ends in it. A pair in the whole text must have a
/// content word, and no token of a lower kind than `least`.
pub(crate) fn extract(
    text: &NumberedText,
    words: &[Word],
    least: Kind,
    bag: &mut Bag,
) -> [u32; LAYERS] {
    let opening = &text.tokens[..text.tokens.len().min(4 * HALF_WAY)];
    let fading = |position: usize| 1.0 / (1.0 + (position as f32 / HALF_WAY as f32).powi(2));
    let is_full = |a: Kind, b: Kind| (a.min(b) >= least) & a.max(b).is_content();
    let ends = [
        add_layer::<LEAD>(&text.tokens[..text.lead], words, bag, |_| 1.0, |_, _| true),
        add_layer::<OPENING>(opening, words, bag, fading, |_, _| true),
        add_layer::<WHOLE>(&text.tokens, words, bag, |_| 1.0, is_full),
    ];
    // Repeats count for less and less.
    for count in &mut bag.values[ends[OPENING] as usize..] {
        *count = count.sqrt().sqrt();
    }
    ends
}

fn add_layer<const LAYER: usize>(
    tokens: &[u32],
    words: &[Word],
    bag: &mut Bag,
    value_at: impl Fn(usize) -> f32,
    takes_pair: impl Fn(Kind, Kind) -> bool,
) -> u32 {
    let again = if LAYER == WHOLE { 1.0 } else { 0.0 };
    bag.make_room(tokens.len() * if LAYER == LEAD { 3 } else { 2 });
    let mut previous: Option<Word> = None;
    for (position, &token) in tokens.iter().enumerate() {
        let (word, value) = (words[token as usize], value_at(position));
        bag.add(Term::word(LAYER, word.id), value, again);
        if let Some(previous) = previous
            .replace(word)
            .filter(|it| takes_pair(it.kind, word.kind))
        {
            bag.add(Term::pair(LAYER, previous.id, word.id), value, again);
        }
        if let (LEAD, Some(stem)) = (LAYER, word.stem) {
            bag.add(Term::word(LAYER, stem), value, again);
        }
    }
    bag.terms.len() as u32
}

pub(crate) fn is_whole_text(term: Term) -> bool {
    term.layer() == WHOLE
}

/// What a term's value is multiplied by, given how many of all texts have it.
pub(crate) fn emphasis(term: Term, texts_with_term: u32, texts: u32) -> f32 {
    let rarity = ((f64::from(texts) + 1.0) / (f64::from(texts_with_term) + 1.0)).ln() + 1.0;
    let rarity = if is_whole_text(term) {
        rarity.powf(RARITY_POWER) as f32
    } else {
        1.0
    };
    if term.is_pair() {
        PAIR_WEIGHT * rarity
    } else {
        rarity
    }
}

/// Scales each layer's values to its fixed length.
pub(crate) fn normalise(values: &mut [f32], layer_ends: [u32; LAYERS]) {
    let mut start = 0;
    for (end, wanted) in layer_ends.into_iter().zip(LENGTHS) {
        let layer = &mut values[start..end as usize];
        let scale = wanted / layer.iter().map(|value| value * value).sum::<f32>().sqrt();
        for value in layer {
            *value *= scale;
        }
        start = end as usize;
    }
}
