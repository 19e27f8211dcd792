//! The one pass over a collection that finds its terms and counts the texts that have each.

use std::ops::Range;

use rayon::prelude::*;

use crate::Keep;
use crate::extractor::{Extractor, Glossary};
use crate::layers::LAYERS;
use crate::recipe::Recipe;
use crate::term::Term;
use crate::term_map::TermMap;
use crate::tokens::fair_shares;

/// A text's terms, by their numbers in its share, before weighting.
pub(crate) struct Draft {
    pub(crate) terms: Vec<u32>,
    pub(crate) values: Vec<f32>,
    pub(crate) layer_ends: [u32; LAYERS],
}

/// Whether counting keeps each text's draft, which spares a second pass but takes memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Drafts {
    Kept,
    Dropped,
}

/// One thread's texts, and the number that the whole collection gives to each of their terms.
pub(crate) struct Share {
    pub(crate) drafts: Vec<Draft>,
    pub(crate) numbers: Vec<u32>,
}

/// Terms, numbered by first appearance, with how many texts have each.
#[derive(Default)]
pub(crate) struct DocumentFrequencies {
    pub(crate) terms: Vec<Term>,
    pub(crate) texts_with: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Counted {
    number: u32,
    texts: u32,
}

impl Counted {
    /// Commonest first, and then by first appearance.
    fn order(&self) -> u64 {
        u64::from(!self.texts) << u32::BITS | u64::from(self.number)
    }
}

/// Document frequencies while they are being counted.
struct Counter {
    by_term: TermMap<Counted>,
}

impl Counter {
    /// Counts `texts(place)` more for each term, and returns their numbers.
    fn add(&mut self, terms: &[Term], texts: impl Fn(usize) -> u32) -> Vec<u32> {
        /// Few enough that their slots are still in the cache when their turn comes.
        const BATCH: usize = 256;
        let mut numbers = Vec::with_capacity(terms.len());
        for batch in terms.chunks(BATCH) {
            self.by_term.fetch(batch);
            for &term in batch {
                let number = self.by_term.len() as u32;
                let counted = self
                    .by_term
                    .get_or_insert(term, || Counted { number, texts: 0 });
                counted.texts += texts(numbers.len());
                numbers.push(counted.number);
            }
        }
        numbers
    }

    fn of_share(
        texts: Range<usize>,
        mut extractor: Extractor<'_>,
        wanted: Drafts,
    ) -> (Self, Vec<Draft>) {
        let mut counter = Self {
            by_term: TermMap::with_capacity(0),
        };
        let mut drafts = Vec::new();
        for text in texts.clone() {
            // By Heaps' law, sixteen times the text has up to about eight times the terms.
            if text == texts.start + texts.len() / 16 {
                counter.by_term.reserve(7 * counter.by_term.len());
            }
            extractor.extract(text);
            let terms = counter.add(&extractor.bag.terms, |_| 1);
            if wanted == Drafts::Kept {
                drafts.push(Draft {
                    terms,
                    values: extractor.bag.values.clone(),
                    layer_ends: extractor.layer_ends,
                });
            }
        }
        (counter, drafts)
    }

    fn finish(self) -> DocumentFrequencies {
        let mut terms = vec![Term::word(0, 0); self.by_term.len()];
        let mut texts_with = vec![0; self.by_term.len()];
        for (term, counted) in self.by_term.entries() {
            terms[counted.number as usize] = term;
            texts_with[counted.number as usize] = counted.texts;
        }
        DocumentFrequencies { terms, texts_with }
    }
}

impl DocumentFrequencies {
    pub(crate) fn count(
        recipe: Recipe,
        glossary: &Glossary<'_>,
        wanted: Drafts,
    ) -> (Self, Vec<Share>) {
        let mut shares: Vec<Range<usize>> = Vec::new();
        for texts in fair_shares(glossary.tokens.texts_for(recipe), |text| text.tokens.len()) {
            let start = shares.last().map_or(0, |last| last.end);
            shares.push(start..start + texts.len());
        }
        let parts: Vec<_> = shares
            .into_par_iter()
            .map(|texts| Counter::of_share(texts, Extractor::new(recipe, glossary), wanted))
            .collect();
        let mut parts = parts.into_iter();
        let Some((mut whole, drafts)) = parts.next() else {
            return Default::default();
        };
        let numbers = (0..whole.by_term.len() as u32).collect();
        let mut shares = vec![Share { drafts, numbers }];
        for (part, drafts) in parts {
            let Self { terms, texts_with } = part.finish();
            let numbers = whole.add(&terms, |place| texts_with[place]);
            shares.push(Share { drafts, numbers });
        }
        (whole.finish(), shares)
    }

    /// The numbers of the terms to keep, commonest first so that the busy part of any table is
    /// compact.
    pub(crate) fn kept(&self, keep: Keep) -> Vec<u32> {
        let mut kept = Vec::new();
        for (number, &texts) in (0..).zip(&self.texts_with) {
            if texts >= keep.fewest_texts {
                kept.push(Counted { number, texts });
            }
        }
        if kept.len() > keep.most_features {
            let first_dropped = *kept
                .select_nth_unstable_by_key(keep.most_features, Counted::order)
                .1;
            // Equally common terms stay or go together, unless that would leave very few.
            let commoner = kept
                .iter()
                .filter(|term| term.texts > first_dropped.texts)
                .count();
            let splits_tie = commoner < keep.most_features / 4;
            kept.retain(|term| {
                term.texts > first_dropped.texts
                    || splits_tie && term.order() < first_dropped.order()
                    || keep.spares(self.terms[term.number as usize], term.texts)
            });
        }
        kept.par_sort_unstable_by_key(Counted::order);
        kept.into_iter().map(|term| term.number).collect()
    }
}
