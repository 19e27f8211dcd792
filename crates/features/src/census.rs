//! The one pass over a collection that finds its terms and counts the texts that have each.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::bag::Term;
use crate::layers::LAYERS;
use crate::recipe::{Extractor, Glossary, Recipe};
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
    numbers: HashMap<Term, u32>,
    pub(crate) terms: Vec<Term>,
    pub(crate) texts_with: Vec<u32>,
}

impl Census {
    pub(crate) fn take(recipe: Recipe, glossary: &Glossary<'_>) -> (Self, Vec<Share>) {
        let parts: Vec<_> = fair_shares(&glossary.tokens.texts, |text| text.tokens.len())
            .into_par_iter()
            .map(|texts| Self::of_share(texts, Extractor::new(recipe, glossary)))
            .collect();
        let mut parts = parts.into_iter();
        let (mut whole, drafts) = parts.next().unwrap_or_default();
        let mut shares = vec![Share { drafts, numbers: (0..whole.terms.len() as u32).collect() }];
        for (Self { terms, texts_with, .. }, drafts) in parts {
            let numbers: Vec<u32> = terms.into_iter().map(|term| whole.number(term)).collect();
            whole.count(numbers.iter().copied().zip(texts_with));
            shares.push(Share { drafts, numbers });
        }
        whole.numbers = HashMap::default();
        (whole, shares)
    }

    fn of_share(texts: &[Text], mut extractor: Extractor<'_>) -> (Self, Vec<Draft>) {
        let mut census = Self::default();
        let draft = |text| {
            extractor.extract(text);
            let bag = &extractor.bag;
            let terms: Vec<u32> = bag.terms.iter().map(|&term| census.number(term)).collect();
            census.count(terms.iter().map(|&number| (number, 1)));
            Draft { terms, values: bag.values.clone(), layer_ends: extractor.layer_ends }
        };
        let drafts = texts.iter().map(draft).collect();
        (census, drafts)
    }

    #[inline]
    fn number(&mut self, term: Term) -> u32 {
        *self.numbers.entry(term).or_insert_with(|| {
            self.terms.push(term);
            self.terms.len() as u32 - 1
        })
    }

    // Apart from `number`, so that the cache misses of each loop overlap.
    fn count(&mut self, texts_by_number: impl Iterator<Item = (u32, u32)>) {
        self.texts_with.resize(self.terms.len(), 0);
        texts_by_number.for_each(|(number, texts)| self.texts_with[number as usize] += texts);
    }

    /// The numbers of up to `most` terms that are in `fewest_texts` or more, commonest first so
    /// that the busy part of any table is compact. Equally common terms stay or go together.
    pub(crate) fn commonest(&self, fewest_texts: u32, most: usize) -> Vec<u32> {
        let texts_with = |number: &u32| self.texts_with[*number as usize];
        let numbers = 0..self.terms.len() as u32;
        let mut kept: Vec<u32> = numbers.filter(|n| texts_with(n) >= fewest_texts).collect();
        kept.par_sort_by_key(|number| std::cmp::Reverse(texts_with(number)));
        if let Some(first_dropped) = kept.get(most).map(texts_with) {
            let commoner = kept.partition_point(|number| texts_with(number) > first_dropped);
            kept.truncate(if commoner < most / 4 { most } else { commoner });
        }
        kept
    }
}
