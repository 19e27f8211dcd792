//! Finds documents by their first words, as a ranking or an export quotes them.

use std::collections::HashMap;

use oldbailey_corpus::{Document, normalise, opening_words};
use rayon::prelude::*;

const OPENING_CHARACTERS: usize = 200;
/// How much of a text is searched for the words of an opening that it no longer starts with.
const CHARACTERS_SEARCHED: usize = 2000;

/// The first words of a text, which a table of labels quotes to show which document is meant.
pub fn opening(text: &str) -> String {
    opening_words(text, OPENING_CHARACTERS)
}

/// The positions of the documents that have each opening, in order.
pub(super) struct Openings {
    exact: HashMap<String, Vec<usize>>,
    plain: HashMap<String, Vec<usize>>,
}

impl Openings {
    pub(super) fn new(documents: &[Document]) -> Self {
        let openings: Vec<String> = documents
            .par_iter()
            .map(|document| normalise(&opening(&document.text)))
            .collect();
        let mut exact: HashMap<_, Vec<_>> = HashMap::new();
        let mut plain: HashMap<_, Vec<_>> = HashMap::new();
        for (position, opening) in openings.into_iter().enumerate() {
            let letters = plain_letters(&opening);
            // The few plain letters in a Greek or Chinese text do not identify it.
            if 2 * letters.len() > opening.chars().filter(|c| c.is_alphanumeric()).count() {
                plain.entry(letters).or_default().push(position);
            }
            exact.entry(opening).or_default().push(position);
        }
        Self { exact, plain }
    }

    /// The documents that start with just these words, even if their accents and marks are garbled.
    pub(super) fn owners(&self, opening: &str) -> &[usize] {
        self.exact
            .get(&normalise(opening))
            .or_else(|| self.plain.get(&plain_letters(opening)))
            .map_or(&[], Vec::as_slice)
    }
}

/// Whether `quoted` is the opening of `document` to the letter, which needs no index to tell.
pub(super) fn is_opening_of(quoted: &str, document: &Document) -> bool {
    quoted == opening(&document.text)
}

/// Whether `document` starts with these words, however few they are.
pub(super) fn is_start_of(words: &str, document: &Document) -> bool {
    let letters = |text: &str| -> String {
        let text = normalise(text).to_lowercase();
        text.chars().filter(|c| c.is_alphanumeric()).collect()
    };
    letters(&opening(&document.text)).starts_with(&letters(words))
}

/// Whether `document` may be a corrected form of the text that `opening` was taken from.
pub(super) fn resembles(opening: &str, document: &Document) -> bool {
    let start = opening_words(&document.text, CHARACTERS_SEARCHED);
    let known = plain_words(&start);
    let words = plain_words(opening);
    let shared = words.iter().filter(|word| known.contains(word)).count();
    2 * shared >= words.len()
}

fn plain_words(text: &str) -> Vec<String> {
    let words = text.split_whitespace().map(plain_letters);
    words.filter(|word| !word.is_empty()).collect()
}

/// What is left alone when a spreadsheet opens or saves a file in the wrong encoding.
fn plain_letters(text: &str) -> String {
    let letters = text.chars().filter(char::is_ascii_alphanumeric);
    letters.map(|letter| letter.to_ascii_lowercase()).collect()
}
