//! Distinct strings, numbered in the order in which they were first seen.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// No token contains white space, so this can end each one.
const END: char = '\n';

/// The spellings of tokens, by number.
#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    text: String,
    starts: Vec<usize>,
    ids: HashTable<u32>,
    hasher: RandomState,
}

fn word_at<'a>(text: &'a str, starts: &[usize], id: u32) -> &'a str {
    let end = starts.get(id as usize + 1).copied().unwrap_or(text.len());
    &text[starts[id as usize]..end - END.len_utf8()]
}

impl Lexicon {
    /// How many tokens it has.
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Whether it has no tokens.
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The spelling of the token with this number.
    pub fn word(&self, id: u32) -> &str {
        word_at(&self.text, &self.starts, id)
    }

    /// Every spelling, in order of number.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        (0..self.len() as u32).map(|id| self.word(id))
    }

    /// The number of the token with this spelling.
    pub fn find(&self, word: &str) -> Option<u32> {
        self.ids
            .find(self.hasher.hash_one(word), |&id| self.word(id) == word)
            .copied()
    }

    /// The same, with the next number for a spelling that is new.
    pub fn intern(&mut self, word: &str) -> u32 {
        if let Some(id) = self.find(word) {
            return id;
        }
        let Self {
            text,
            starts,
            ids,
            hasher,
        } = self;
        let id = starts.len() as u32;
        starts.push(text.len());
        text.push_str(word);
        text.push(END);
        ids.insert_unique(hasher.hash_one(word), id, |&id| {
            hasher.hash_one(word_at(text, starts, id))
        });
        id
    }
}

impl<'a> FromIterator<&'a str> for Lexicon {
    fn from_iter<I: IntoIterator<Item = &'a str>>(words: I) -> Self {
        let mut lexicon = Self::default();
        for word in words {
            lexicon.intern(word);
        }
        lexicon
    }
}
