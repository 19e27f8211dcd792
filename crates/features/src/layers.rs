//! The layered recipe. A charge opens a trial as a headline opens an article, so a word counts
//! as a different feature according to where it stands.

use crate::bag::{Bag, Term};
use crate::tokens::Text;
use crate::words::Word;

pub(crate) const LAYERS: usize = 3;
const LEAD: usize = 0;
const OPENING: usize = 1;
const WHOLE: usize = 2;

/// The length to which each layer is scaled.
const LENGTHS: [f32; LAYERS] = [1.5, 1.0, 2.0];
/// Pairs outnumber words, and most say less.
const PAIR_WEIGHT: f32 = 0.7;
/// Softens the inverse document frequency.
const RARITY_POWER: f64 = 0.7;
/// The position at which an opening word counts half.
const HALF_WAY: usize = 35;

/// Fills `bag`, and returns where each layer ends in it.
pub(crate) fn extract(text: &Text, words: &[Word], bag: &mut Bag) -> [u32; LAYERS] {
    let opening = &text.tokens[..text.tokens.len().min(4 * HALF_WAY)];
    let fading = |position: usize| 1.0 / (1.0 + (position as f32 / HALF_WAY as f32).powi(2));
    let ends = [
        add_layer(LEAD, &text.tokens[..text.lead], words, bag, |_| 1.0),
        add_layer(OPENING, opening, words, bag, fading),
        add_layer(WHOLE, &text.tokens, words, bag, |_| 1.0),
    ];
    // Repeats count for less and less.
    bag.values[ends[OPENING] as usize..].iter_mut().for_each(|count| *count = count.sqrt().sqrt());
    ends
}

#[inline(always)]
fn add_layer(
    layer: usize,
    tokens: &[u32],
    words: &[Word],
    bag: &mut Bag,
    value_at: impl Fn(usize) -> f32,
) -> u32 {
    let again = if layer == WHOLE { 1.0 } else { 0.0 };
    bag.make_room(tokens.len() * if layer == LEAD { 3 } else { 2 });
    let mut previous = None;
    for (position, &token) in tokens.iter().enumerate() {
        let (word, value) = (words[token as usize], value_at(position));
        bag.add(Term::word(layer, word.id), value, again);
        if let Some(previous) = previous.replace(word.id) {
            bag.add(Term::pair(layer, previous, word.id), value, again);
        }
        if let (LEAD, Some(stem)) = (layer, word.stem) {
            bag.add(Term::word(layer, stem), value, again);
        }
    }
    bag.terms.len() as u32
}

/// What a term's value is multiplied by, given how many of all texts have it.
pub(crate) fn emphasis(term: Term, texts_with_term: u32, texts: u32) -> f32 {
    let rarity = ((f64::from(texts) + 1.0) / (f64::from(texts_with_term) + 1.0)).ln() + 1.0;
    let rarity = if term.layer() == WHOLE { rarity.powf(RARITY_POWER) as f32 } else { 1.0 };
    if term.words().1.is_some() { PAIR_WEIGHT * rarity } else { rarity }
}

/// Scales each layer's values to its fixed length.
pub(crate) fn normalise(values: &mut [f32], layer_ends: [u32; LAYERS]) {
    let mut start = 0;
    for (end, wanted) in layer_ends.into_iter().zip(LENGTHS) {
        let layer = &mut values[start..end as usize];
        let scale = wanted / layer.iter().map(|value| value * value).sum::<f32>().sqrt().max(1e-9);
        layer.iter_mut().for_each(|value| *value *= scale);
        start = end as usize;
    }
}
