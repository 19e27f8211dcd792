//! Words and spellings to search for, which none of the finds has had yet.

use oldbailey_index::Speller;

use super::similar::Contexts;
use super::units::feature_of;
use super::words::RunningWords;

const LEAST_LIKENESS: f32 = 0.2;
const MOST_ALIKE: usize = 4;
const MOST_SPELLINGS: usize = 2;

/// A word that may lead to another side of the theme.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// The word, which no relevant document has.
    pub word: String,
    /// How many documents have it.
    pub documents: usize,
    /// The learned word that it is spelled or used like.
    pub like: String,
}

/// Up to `most` words that are like the `seeds`, taking from each seed in turn.
pub(super) fn suggest(
    words: &RunningWords,
    contexts: &Contexts,
    seeds: &[u32],
    finds: &[usize],
    most: usize,
) -> Vec<Suggestion> {
    let mut is_taken = vec![false; words.words()];
    for &unit in finds.iter().flat_map(|&find| words.units(find)) {
        is_taken[words.word_of(feature_of(unit)) as usize] = true;
    }
    let mut lists = Vec::new();
    for (&seed, likeness) in seeds.iter().zip(contexts.likeness(words, seeds)) {
        lists.push(candidates(words, seed, &likeness, &is_taken));
    }

    let mut suggestions = Vec::new();
    for turn in 0..MOST_ALIKE + MOST_SPELLINGS {
        for (&seed, list) in seeds.iter().zip(&lists) {
            if let Some(&word) = list.get(turn)
                && !std::mem::replace(&mut is_taken[word], true)
            {
                suggestions.push(Suggestion {
                    word: words.spelling(word as u32).to_owned(),
                    documents: words.list.documents_with[word] as usize,
                    like: words.spelling(seed).to_owned(),
                });
            }
        }
    }
    suggestions.truncate(most);
    suggestions
}

/// The words most like one seed, and then its other spellings, commonest first.
fn candidates(words: &RunningWords, seed: u32, likeness: &[f32], is_taken: &[bool]) -> Vec<usize> {
    let free = || (0..words.words()).filter(|&word| !is_taken[word]);
    let is_letters = |word: usize| words.spelling(word as u32).starts_with(char::is_alphabetic);
    let mut alike: Vec<usize> = free()
        .filter(|&it| likeness[it] >= LEAST_LIKENESS && is_letters(it))
        .collect();
    alike.sort_by(|&a, &b| likeness[b].total_cmp(&likeness[a]));
    alike.truncate(MOST_ALIKE);

    let speller = Speller::new(words.spelling(seed));
    let spellings = free().filter(|&word| speller.accepts(words.spelling(word as u32)));
    alike.extend(spellings.take(MOST_SPELLINGS));
    alike
}
