//! Finds a phrase among numbered tokens.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use oldbailey_features::is_word;
use wildmatch::WildMatch;

use super::spellings::Speller;
use crate::query::{Pattern, Phrase};
use crate::store::{Analysed, Compound, Dictionary};

/// Says whether one token, folded and without accents, fits a pattern.
pub(super) enum TokenTest {
    Word(String),
    Wildcard { prefix: String, glob: WildMatch },
    Spellings(Speller),
    Marks(String),
}

impl TokenTest {
    pub(super) fn new(pattern: &Pattern) -> Self {
        match pattern {
            Pattern::Word(word) => Self::Word(word.clone()),
            Pattern::Wildcard(glob) => Self::Wildcard {
                prefix: glob.split('*').next().unwrap_or_default().to_owned(),
                glob: WildMatch::new(glob),
            },
            Pattern::Spellings(word) => Self::Spellings(Speller::new(word)),
            Pattern::Marks(marks) => Self::Marks(marks.clone()),
        }
    }

    pub(super) fn accepts(&self, token: &str) -> bool {
        let is_word = is_word(token);
        match self {
            Self::Word(word) => token == word,
            Self::Wildcard { glob, .. } => is_word && glob.matches(token),
            Self::Spellings(speller) => speller.accepts(token),
            Self::Marks(marks) => !is_word && token.contains(marks),
        }
    }

    /// Every token that it accepts starts with one of these.
    fn prefixes(&self) -> Vec<String> {
        match self {
            Self::Word(prefix) | Self::Wildcard { prefix, .. } => vec![prefix.clone()],
            Self::Spellings(speller) => speller
                .first_letters()
                .iter()
                .map(char::to_string)
                .collect(),
            Self::Marks(_) => vec![String::new()],
        }
    }
}

/// One word of a phrase, as the tokens that can fill its place.
pub(super) struct Slot {
    /// The word whose spellings these are, if they are that.
    pub spellings_of: Option<String>,
    pub tokens: Vec<u32>,
    /// In order.
    pub compounds: Vec<Compound>,
    /// The tokens, and the first parts of the compounds.
    starts: FixedBitSet,
}

impl Slot {
    fn new(pattern: &Pattern, dictionary: &Dictionary) -> Self {
        let test = TokenTest::new(pattern);
        let mut tokens = Vec::new();
        for prefix in test.prefixes() {
            let candidates = dictionary.starting_with(&prefix).iter();
            tokens.extend(candidates.filter(|&&token| test.accepts(&dictionary.searched(token))));
        }
        tokens.sort_unstable();

        let mut slot = Self {
            spellings_of: None,
            tokens,
            compounds: Vec::new(),
            starts: FixedBitSet::new(),
        };
        if let Pattern::Spellings(word) = pattern {
            slot.spellings_of = Some(word.clone());
            slot.compounds = compounds_accepted(&test, dictionary);
        }
        let first_parts = slot.compounds.iter().map(|compound| &compound[0]);
        let starts = slot.tokens.iter().chain(first_parts);
        slot.starts = starts.map(|&token| token as usize).collect();
        slot
    }

    /// How many of the tokens at the start of `tokens` fill it, if they do.
    #[inline]
    fn length_at(&self, tokens: &[u32]) -> Option<usize> {
        if !self.starts.contains(tokens[0] as usize) {
            return None;
        }
        if self.compounds.is_empty() {
            return Some(1);
        }
        match tokens.first_chunk() {
            Some(three) if self.compounds.binary_search(three).is_ok() => Some(three.len()),
            _ => self.tokens.binary_search(&tokens[0]).ok().map(|_| 1),
        }
    }
}

fn compounds_accepted(test: &TokenTest, dictionary: &Dictionary) -> Vec<Compound> {
    let prefixes = test.prefixes();
    let mut accepted = Vec::new();
    for &compound in dictionary.compounds() {
        let first = dictionary.searched(compound[0]);
        // In `waistcoat-he` the hyphen is a dash, after a word that is whole.
        if prefixes.iter().any(|prefix| first.starts_with(prefix))
            && !test.accepts(&first)
            && test.accepts(&(first + dictionary.searched(compound[2])))
        {
            accepted.push(compound);
        }
    }
    accepted
}

/// A phrase in the numbering of one dictionary.
pub(super) struct Matcher {
    pub slots: Vec<Slot>,
    within: Option<usize>,
    starts: Starts,
}

/// The tokens that a match can start with. Most of a search's time goes in looking for them.
enum Starts {
    /// With repeats, if there are fewer. Comparing with these compiles to vector instructions.
    Few([u32; FEW]),
    Many(FixedBitSet),
}

const FEW: usize = 4;

impl Starts {
    fn new(tokens: FixedBitSet) -> Self {
        let listed: Vec<usize> = tokens.ones().take(FEW + 1).collect();
        if listed.is_empty() || listed.len() > FEW {
            return Self::Many(tokens);
        }
        Self::Few(std::array::from_fn(|place| {
            listed[place % listed.len()] as u32
        }))
    }

    fn first_in(&self, tokens: &[u32]) -> Option<usize> {
        const GROUP: usize = 16;
        match self {
            Self::Many(starts) => tokens.iter().position(|&it| starts.contains(it as usize)),
            Self::Few(starts) => {
                let is_start =
                    |token: &u32| starts.iter().fold(false, |any, it| any | (it == token));
                let has_none =
                    |group: &&[u32; GROUP]| !group.iter().fold(false, |any, it| any | is_start(it));
                let passed = GROUP * tokens.as_chunks().0.iter().take_while(has_none).count();
                Some(passed + tokens[passed..].iter().position(is_start)?)
            }
        }
    }
}

/// One occurrence of a phrase.
pub(super) struct Occurrence<'a> {
    /// Its place among the document's tokens.
    pub tokens: Range<usize>,
    /// The tokens that fill each slot.
    pub fillers: &'a [&'a [u32]],
}

impl Matcher {
    pub(super) fn new(phrase: &Phrase, dictionary: &Dictionary) -> Self {
        let patterns = phrase.patterns.iter();
        let mut slots: Vec<Slot> = patterns.map(|it| Slot::new(it, dictionary)).collect();
        let mut starts = slots[0].starts.clone();
        if phrase.within.is_some() {
            // A token takes the first free slot that it fits, so `drunken` must come before `drunk*`.
            slots.sort_by_key(|slot| slot.tokens.len());
            for slot in &slots {
                starts.union_with(&slot.starts);
            }
        }
        Self {
            slots,
            within: phrase.within,
            starts: Starts::new(starts),
        }
    }

    /// Whether any document that has one of the slot's tokens has the phrase.
    pub(super) fn is_one_token(&self) -> bool {
        matches!(&self.slots[..], [only] if only.compounds.is_empty())
    }

    /// Gives `visit` each occurrence, in order and without overlaps, while it returns true.
    pub(super) fn find(
        &self,
        document: &Analysed,
        dictionary: &Dictionary,
        mut visit: impl FnMut(Occurrence) -> bool,
    ) {
        let mut fillers: Vec<&[u32]> = vec![&[]; self.slots.len()];
        let mut start = 0;
        while let Some(skipped) = self.starts.first_in(&document.tokens[start..]) {
            start += skipped;
            let rest = &document.tokens[start..document.end_of_paragraph(start)];
            let length = match self.within {
                None => self.match_in_order(rest, dictionary, &mut fillers),
                Some(words) => self.match_nearby(rest, words, dictionary, &mut fillers),
            };
            let Some(length) = length else {
                start += 1;
                continue;
            };
            let tokens = start..start + length;
            start = tokens.end;
            let fillers = &fillers;
            if !visit(Occurrence { tokens, fillers }) {
                return;
            }
        }
    }

    /// How many tokens the slots take up, with nothing but marks between them.
    fn match_in_order<'a>(
        &self,
        tokens: &'a [u32],
        dictionary: &Dictionary,
        fillers: &mut [&'a [u32]],
    ) -> Option<usize> {
        let mut place = 0;
        for (slot, filler) in self.slots.iter().zip(fillers) {
            let length = loop {
                let &token = tokens.get(place)?;
                match slot.length_at(&tokens[place..]) {
                    Some(length) => break length,
                    None if dictionary.is_word(token) => return None,
                    None => place += 1,
                }
            };
            *filler = &tokens[place..place + length];
            place += length;
        }
        Some(place)
    }

    /// How many tokens it takes to fill the slots in any order, within `words` of the first.
    fn match_nearby<'a>(
        &self,
        tokens: &'a [u32],
        words: usize,
        dictionary: &Dictionary,
        fillers: &mut [&'a [u32]],
    ) -> Option<usize> {
        fillers.fill(&[]);
        let mut unfilled = fillers.len();
        let (mut place, mut words_passed) = (0, 0);
        while place < tokens.len() && words_passed <= words {
            let rest = &tokens[place..];
            let mut length = 1;
            for (slot, filler) in self.slots.iter().zip(fillers.iter_mut()) {
                if filler.is_empty()
                    && let Some(filled) = slot.length_at(rest)
                {
                    (*filler, length) = (&rest[..filled], filled);
                    unfilled -= 1;
                    break;
                }
            }
            if unfilled == fillers.len() {
                return None;
            }
            place += length;
            if unfilled == 0 {
                return Some(place);
            }
            words_passed += usize::from(dictionary.is_word(rest[0]));
        }
        None
    }
}
