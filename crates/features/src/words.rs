//! What the recipes need to know about a token, worked out once for each distinct one.

use std::sync::LazyLock;

use foldhash::HashSet;

use crate::analyser::is_word;

/// How many letters of a word its stem keeps.
const STEM_LETTERS: usize = 4;

/// Ends a stem.
pub(crate) const WILDCARD: char = '*';

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Mark,
    /// An English stop word, or a numeral from 1 to 10.
    Stop,
    /// Starts with a digit.
    Number,
    Plain,
}

impl Kind {
    pub(crate) fn of(token: &str) -> Self {
        static STOP_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
            let numerals = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
            stop_words::get(stop_words::Language::English)
                .iter()
                .copied()
                .chain(numerals)
                .collect()
        });
        if !is_word(token) {
            Self::Mark
        } else if STOP_WORDS.contains(token) {
            Self::Stop
        } else if token.starts_with(|first: char| first.is_ascii_digit()) {
            Self::Number
        } else {
            Self::Plain
        }
    }

    #[inline]
    pub(crate) fn is_content(self) -> bool {
        self > Self::Stop
    }
}

/// A token of the texts in hand, in the numbering of a vocabulary.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub(crate) id: u32,
    pub(crate) stem: Option<u32>,
    pub(crate) kind: Kind,
}

/// A coarser form that a word shares with its relatives and misspellings, in any language:
/// `burglary` gives `burg*`, and `15s` gives `##s*`. No token can look like one.
pub(crate) fn stem(word: &str, stem: &mut String) -> bool {
    stem.clear();
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        stem.extend(word.chars().filter(char::is_ascii_digit).map(|_| '#'));
        stem.extend(
            word.chars()
                .filter(|c| !c.is_ascii_digit())
                .take(STEM_LETTERS - 1),
        );
    } else if word.starts_with(char::is_alphabetic) && word.chars().nth(STEM_LETTERS - 1).is_some()
    {
        stem.extend(word.chars().take(STEM_LETTERS));
    } else {
        return false;
    }
    stem.push(WILDCARD);
    true
}
