//! The three ways to fit a vocabulary to a collection.

use rayon::prelude::*;

use crate::extractor::Extractor;
use crate::frequencies::{DocumentFrequencies, Drafts, Share};
use crate::vocabulary::{Entry, Feature};
use crate::{Columns, Keep, Recipe, Row, Tokens, Vocabulary};

impl Vocabulary {
    /// Finds the features of `tokens`, numbered from the commonest, and gives each text's row. Uses
    /// no labels.
    pub fn fit(recipe: Recipe, tokens: &Tokens, keep: Keep) -> (Self, Vec<Row>) {
        let _span = tracing::info_span!("features").entered();
        let mut vocabulary = Self::without_features(recipe, tokens);
        let glossary = vocabulary.glossary(tokens, true);
        let (frequencies, shares) = DocumentFrequencies::count(recipe, &glossary, Drafts::Kept);
        let by_number = vocabulary.choose_features(frequencies, keep);

        let mut rows = Vec::with_capacity(tokens.len());
        for Share { drafts, numbers } in shares {
            let features: Vec<_> = numbers.into_iter().map(|n| by_number[n as usize]).collect();
            let finish = |draft| vocabulary.finish(draft, |term| features[term as usize]);
            rows.par_extend(drafts.into_par_iter().map(finish));
        }
        (vocabulary, rows)
    }

    /// The same in little more memory than the rows take, and half as long again. It goes through the
    /// texts twice, and frees each as its row is made.
    pub fn fit_in_place(recipe: Recipe, mut tokens: Tokens, keep: Keep) -> (Self, Vec<Row>) {
        let _span = tracing::info_span!("features").entered();
        let mut vocabulary = Self::without_features(recipe, &tokens);
        let glossary = vocabulary.glossary(&tokens, true);
        let (frequencies, _) = DocumentFrequencies::count(recipe, &glossary, Drafts::Dropped);
        vocabulary.choose_features(frequencies, keep);

        let texts = tokens.take_texts(recipe);
        let glossary = vocabulary.glossary(&tokens, true);
        let dropped = vocabulary.dropped();
        let rows = texts.into_par_iter().enumerate().map_init(
            || Extractor::new(recipe, &glossary),
            |extractor, (place, text)| {
                extractor.extract_text(&text, place);
                vocabulary.look_up(extractor, &dropped)
            },
        );
        let rows = rows.collect();
        (vocabulary, rows)
    }

    /// Finds the terms that at least `fewest_texts` have, and gives each one's column. That is several
    /// times quicker than making rows.
    ///
    /// # Panics
    /// If the recipe is layered, since its values are not counts.
    pub fn fit_columns(recipe: Recipe, tokens: &Tokens, fewest_texts: u32) -> (Self, Columns) {
        assert!(!recipe.is_layered(), "a layered recipe has no counts");
        let _span = tracing::info_span!("features").entered();
        let mut vocabulary = Self::without_features(recipe, tokens);
        let glossary = vocabulary.glossary(tokens, true);
        let (columns, terms) = Columns::of(recipe, &glossary, fewest_texts);
        let entry = |term| Entry {
            term,
            emphasis: 1.0,
        };
        vocabulary.features = terms.into_iter().map(entry).collect();
        (vocabulary, columns)
    }

    /// Makes features of the terms to keep, and returns what each term becomes, by its number.
    fn choose_features(&mut self, frequencies: DocumentFrequencies, keep: Keep) -> Vec<Feature> {
        let terms = &frequencies.terms;
        let mut by_number: Vec<_> = terms.iter().copied().map(self.dropped()).collect();
        for number in frequencies.kept(keep) {
            let term = terms[number as usize];
            let emphasis = self.emphasis(term, frequencies.texts_with[number as usize]);
            let id = self.len() as u32;
            by_number[number as usize] = Feature { id, emphasis };
            self.features.push(Entry { term, emphasis });
        }
        tracing::debug!(recipe = ?self.recipe, terms = terms.len(), kept = self.len(), "counted");
        by_number
    }
}
