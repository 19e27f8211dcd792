//! Texts as sequences of integers: tokenise once, and every recipe works on the result.

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::analyser::Analyser;
use crate::lexicon::Lexicon;
use crate::recipe::Recipe;
use crate::tokeniser::{NumberedText, Tokeniser};
use crate::words::Kind;

/// A collection of texts, each cut into lower-cased words and marks.
///
/// Tokens are numbered by first appearance, so the numbers don't depend on the thread count.
#[derive(Debug, Default)]
pub struct Tokens {
    pub(crate) lexicon: Lexicon,
    pub(crate) texts: Vec<NumberedText>,
    /// Several recipes need each of these, so they are kept once made.
    kinds: OnceLock<Vec<Kind>>,
    content: OnceLock<Vec<NumberedText>>,
    texts_with: OnceLock<Vec<u32>>,
    key_words: OnceLock<KeyWordLists>,
}

/// Each text's key words, for the first number of them that was asked for.
#[derive(Debug)]
struct KeyWordLists {
    count: usize,
    by_text: Vec<OnceLock<Box<[u32]>>>,
}

/// Counts the texts that have a word, given in order.
#[derive(Clone, Copy, Default)]
pub(crate) struct WordSeen {
    /// How many texts have the word.
    pub(crate) texts: u32,
    /// One more than the last text that had it.
    last_text: u32,
}

impl WordSeen {
    /// Counts `text`, unless it was the last one.
    #[inline(always)]
    pub(crate) fn see(&mut self, text: u32) {
        self.texts += u32::from(self.last_text != text + 1);
        self.last_text = text + 1;
    }
}

impl Tokens {
    /// Tokenises `texts` in parallel, with the default [`Analyser`].
    pub fn new<S: AsRef<str> + Sync>(texts: &[S]) -> Self {
        let _span = tracing::info_span!("tokenise").entered();
        let shares = fair_shares(texts, |text| text.as_ref().len());
        let parts: Vec<_> = shares
            .into_par_iter()
            .map(|texts| Self::on_this_thread(Analyser::default(), texts))
            .collect();
        let tokens = parts.into_iter().reduce(Self::append).unwrap_or_default();
        tracing::debug!(
            texts = tokens.len(),
            distinct = tokens.lexicon.len(),
            "tokenised"
        );
        tokens
    }

    /// Takes texts that have been tokenised already, and gives what [`new`](Self::new) would.
    /// `spelling` says what their numbers stand for, of which there are fewer than `numbers`.
    pub fn from_numbered<'a>(
        mut texts: Vec<NumberedText>,
        numbers: usize,
        spelling: impl Fn(u32) -> &'a str,
    ) -> Self {
        const UNSEEN: u32 = u32::MAX;
        let _span = tracing::debug_span!("renumber").entered();
        let mut lexicon = Lexicon::default();
        let mut new_numbers = vec![UNSEEN; numbers];
        for text in &mut texts {
            for token in &mut text.tokens {
                let new_number = &mut new_numbers[*token as usize];
                if *new_number == UNSEEN {
                    *new_number = lexicon.intern(spelling(*token));
                }
                *token = *new_number;
            }
        }
        Self {
            lexicon,
            texts,
            ..Self::default()
        }
    }

    pub(crate) fn on_this_thread<S: AsRef<str>>(analyser: Analyser, texts: &[S]) -> Self {
        let bytes = texts.iter().map(|text| text.as_ref().len()).sum();
        let mut tokeniser = Tokeniser::new(analyser, bytes);
        let tokenise = |text: &S| tokeniser.tokenise(text.as_ref()).text;
        Self {
            texts: texts.iter().map(tokenise).collect(),
            lexicon: tokeniser.into_lexicon(),
            ..Self::default()
        }
    }

    /// Adds later texts, giving their tokens the numbers that this collection uses.
    fn append(mut self, mut later: Self) -> Self {
        let ids: Vec<u32> = later
            .lexicon
            .words()
            .map(|word| self.lexicon.intern(word))
            .collect();
        later.texts.par_iter_mut().for_each(|text| {
            for token in &mut text.tokens {
                *token = ids[*token as usize];
            }
        });
        self.texts.append(&mut later.texts);
        self
    }

    /// By token.
    pub(crate) fn kinds(&self) -> &[Kind] {
        self.kinds
            .get_or_init(|| self.lexicon.words().map(Kind::of).collect())
    }

    /// The texts with only their content words.
    pub(crate) fn content(&self) -> &[NumberedText] {
        let kinds = self.kinds();
        let mut buffer = Vec::new();
        let content = |text: &NumberedText| {
            buffer.resize(text.tokens.len(), 0);
            // Half of all words are stop words, so a branch here would be mispredicted constantly.
            let buffer = &mut buffer[..];
            let mut kept = 0;
            for &token in &text.tokens {
                buffer[kept] = token;
                kept += usize::from(kinds[token as usize].is_content());
            }
            NumberedText {
                tokens: buffer[..kept].into(),
                lead: 0,
            }
        };
        self.content
            .get_or_init(|| self.texts.iter().map(content).collect())
    }

    /// By token: how many texts have it, if it is a content word.
    pub(crate) fn texts_with(&self) -> &[u32] {
        self.texts_with.get_or_init(|| {
            let mut all_seen = vec![WordSeen::default(); self.lexicon.len()];
            // The content words are all that matter, and half as many, if they have been picked out.
            let texts = self.content.get().unwrap_or(&self.texts);
            for (text, number) in texts.iter().zip(0..) {
                for &token in &text.tokens {
                    all_seen[token as usize].see(number);
                }
            }
            let counts = all_seen.into_iter().zip(self.kinds());
            counts
                .map(|(seen, kind)| if kind.is_content() { seen.texts } else { 0 })
                .collect()
        })
    }

    /// By text: a place to keep its `count` key words, if there is room for those.
    pub(crate) fn key_words(&self, count: usize) -> Option<&[OnceLock<Box<[u32]>>]> {
        let lists = self.key_words.get_or_init(|| KeyWordLists {
            count,
            by_text: vec![OnceLock::new(); self.len()],
        });
        (lists.count == count).then_some(&lists.by_text)
    }

    /// The form of the texts that a recipe extracts from.
    pub(crate) fn texts_for(&self, recipe: Recipe) -> &[NumberedText] {
        if recipe.reads_only_content() {
            self.content()
        } else {
            &self.texts
        }
    }

    /// Hands over those texts, and keeps only what is known of their words.
    pub(crate) fn take_texts(&mut self, recipe: Recipe) -> Vec<NumberedText> {
        let texts = std::mem::take(&mut self.texts);
        match self.content.take() {
            Some(content) if recipe.reads_only_content() => content,
            _ => texts,
        }
    }

    /// The number of words and marks in all the texts.
    pub fn total_length(&self) -> usize {
        self.texts.iter().map(|text| text.tokens.len()).sum()
    }

    /// The number of texts.
    pub fn len(&self) -> usize {
        self.texts.len()
    }

    /// Whether there are no texts.
    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// The spelling of each token's number.
    pub fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// The numbers of the words and marks of the text at `index`, in order.
    pub fn numbers(&self, index: usize) -> &[u32] {
        &self.texts[index].tokens
    }

    /// The words and marks of the text at `index`, in order.
    pub fn of(&self, index: usize) -> impl ExactSizeIterator<Item = &str> {
        self.texts[index]
            .tokens
            .iter()
            .map(|&token| self.lexicon.word(token))
    }
}

/// Tokenises a part at a time, so that texts given by value are freed as their tokens are made.
impl<S: AsRef<str> + Sync> FromIterator<S> for Tokens {
    fn from_iter<I: IntoIterator<Item = S>>(texts: I) -> Self {
        const PART_BYTES: usize = 256 << 20;
        let parts = batches(texts, PART_BYTES).map(|part| Self::new(&part));
        parts.reduce(Self::append).unwrap_or_default()
    }
}

/// The texts in runs that each just reach this many bytes, but for the last.
pub fn batches<S: AsRef<str>>(
    texts: impl IntoIterator<Item = S>,
    bytes: usize,
) -> impl Iterator<Item = Vec<S>> {
    let mut texts = texts.into_iter().fuse();
    std::iter::from_fn(move || {
        let (mut batch, mut filled) = (Vec::new(), 0);
        while filled < bytes
            && let Some(text) = texts.next()
        {
            filled += text.as_ref().len();
            batch.push(text);
        }
        (!batch.is_empty()).then_some(batch)
    })
}

/// Cuts `items` into one run for each thread, of about equal total size. Each run gets a table of
/// its own that must be merged afterwards, so fewer and longer runs are cheaper,
/// and a run that takes under a tenth of a second is not worth splitting.
pub(crate) fn fair_shares<T>(items: &[T], size: impl Fn(&T) -> usize) -> Vec<&[T]> {
    const SMALLEST_SHARE: usize = 8_000_000;
    let total: usize = items.iter().map(&size).sum();
    let share = total
        .div_ceil(rayon::current_num_threads())
        .max(SMALLEST_SHARE);
    let mut filled = 0;
    let is_last_of_share = |item: &T| {
        filled += size(item);
        let full = filled >= share;
        if full {
            filled = 0;
        }
        full
    };
    items.split_inclusive(is_last_of_share).collect()
}
