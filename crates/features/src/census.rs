//! The one pass over a collection that finds its terms and counts the texts that have each.

use rayon::prelude::*;

use crate::layers::LAYERS;
use crate::recipe::{Extractor, Glossary, Recipe};
use crate::term::{Term, TermMap};
use crate::tokens::{Text, fair_shares};

/// A text's terms, by their numbers in its share of the census, before weighting.
pub(crate) struct Draft {
    pub(crate) terms: Vec<u32>,
    pub(crate) values: Vec<f32>,
    pub(crate) layer_ends: [u32; LAYERS],
}

/// One thread's texts, and the number that the whole census gives to each of its terms.
pub(crate) struct Share {
    pub(crate) drafts: Vec<Draft>,
    pub(crate) numbers: Vec<u32>,
}

/// Terms, numbered by first appearance, with how many texts have each.
#[derive(Default)]
pub(crate) struct Census {
    pub(crate) terms: Vec<Term>,
    pub(crate) texts_with: Vec<u32>,
}

/// A census under way: each term's number, and the texts that have it.
struct Tally(TermMap<(u32, u32)>);

impl Tally {
    /// Counts `texts(place)` more for each term, and returns their numbers.
    fn add(&mut self, terms: &[Term], texts: impl Fn(usize) -> u32) -> Vec<u32> {
        /// Few enough that their slots are still in the cache when their turn comes.
        const BATCH: usize = 256;
        let mut numbers = Vec::with_capacity(terms.len());
        for batch in terms.chunks(BATCH) {
            self.0.fetch(batch);
            for &term in batch {
                let next = self.0.len() as u32;
                let (number, count) = self.0.get_or_insert(term, || (next, 0));
                *count += texts(numbers.len());
                numbers.push(*number);
            }
        }
        numbers
    }

    fn of_share(texts: &[Text], mut extractor: Extractor<'_>) -> (Self, Vec<Draft>) {
        let mut tally = Self(TermMap::with_capacity(0));
        let mut drafts = Vec::with_capacity(texts.len());
        for text in texts {
            // By Heaps' law, sixteen times the text has up to about eight times the terms.
            if drafts.len() == texts.len() / 16 {
                tally.0.reserve(7 * tally.0.len());
            }
            extractor.extract(text);
            let terms = tally.add(&extractor.bag.terms, |_| 1);
            drafts.push(Draft {
                terms,
                values: extractor.bag.values.clone(),
                layer_ends: extractor.layer_ends,
            });
        }
        (tally, drafts)
    }

    fn finish(self) -> Census {
        let (mut terms, mut texts_with) =
            (vec![Term::word(0, 0); self.0.len()], vec![0; self.0.len()]);
        for (term, (number, texts)) in self.0.entries() {
            (terms[number as usize], texts_with[number as usize]) = (term, texts);
        }
        Census { terms, texts_with }
    }
}

impl Census {
    pub(crate) fn take(recipe: Recipe, glossary: &Glossary<'_>) -> (Self, Vec<Share>) {
        let parts: Vec<_> = fair_shares(recipe.texts(glossary.tokens), |text| text.tokens.len())
            .into_par_iter()
            .map(|texts| Tally::of_share(texts, Extractor::new(recipe, glossary)))
            .collect();
        let mut parts = parts.into_iter();
        let Some((mut whole, drafts)) = parts.next() else {
            return Default::default();
        };
        let mut shares = vec![Share {
            drafts,
            numbers: (0..whole.0.len() as u32).collect(),
        }];
        for (part, drafts) in parts {
            let Self { terms, texts_with } = part.finish();
            shares.push(Share {
                drafts,
                numbers: whole.add(&terms, |place| texts_with[place]),
            });
        }
        (whole.finish(), shares)
    }

    /// The numbers of up to `most` terms that are in `fewest_texts` or more, commonest first so
    /// that the busy part of any table is compact. Equally common terms stay or go together,
    /// unless that would leave very few.
    pub(crate) fn commonest(&self, fewest_texts: u32, most: usize) -> Vec<u32> {
        let common = self
            .texts_with
            .iter()
            .zip(0..)
            .filter(|&(&texts, _)| texts >= fewest_texts);
        let mut kept: Vec<(u32, u32)> = common.map(|(&texts, number)| (texts, number)).collect();
        let order =
            |&(texts, number): &(u32, u32)| u64::from(!texts) << u32::BITS | u64::from(number);
        if kept.len() > most {
            let (first, &mut (first_dropped, _), _) = kept.select_nth_unstable_by_key(most, order);
            let commoner = first
                .iter()
                .filter(|&&(texts, _)| texts > first_dropped)
                .count();
            kept.truncate(most);
            kept.retain(|&(texts, _)| texts > first_dropped || commoner < most / 4);
        }
        kept.par_sort_unstable_by_key(order);
        kept.into_iter().map(|(_, number)| number).collect()
    }
}
