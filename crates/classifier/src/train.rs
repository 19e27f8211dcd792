//! From texts to a vocabulary and what is learned with it, in as little memory as the learner allows.

use oldbailey_bayes::{Bayes, Counts, Example, NaiveBayes};
use oldbailey_features::{Keep, Recipe, Row, Tokens, Vocabulary, batches};
use rayon::prelude::*;

use crate::fit::{Fitted, Scale, fit};
use crate::folds::copies_to_keep_together;
use crate::method::{Algorithm, Method};
use crate::training::{Training, borrow_row};
use crate::{Error, Labels, Learner};

/// This much text is counted at a time. It does not depend on the threads, so neither does the model.
const BATCH_BYTES: usize = 32 << 20;

/// With more tokens than this, memory matters more than the time of a second pass.
const MOST_TOKENS_FOR_ONE_PASS: usize = 200_000_000;

/// With more tokens than this, the rows would fill a laptop's memory, so fewer pairs are taken.
const MOST_TOKENS_FOR_ALL_PAIRS: usize = 500_000_000;

pub(crate) fn train<T: AsRef<str> + Sync>(
    learner: Learner,
    method: &Method,
    texts: impl IntoIterator<Item = T>,
    labels: &Labels,
) -> Result<(Vocabulary, Fitted), Error> {
    match method.algorithm {
        Algorithm::NaiveBayes(bayes) if !method.recipe.needs_all_texts() => {
            count_in_batches(learner, method.recipe, bayes, texts, labels)
        }
        _ => fit_all_at_once(learner, method, Tokens::from_iter(texts), labels),
    }
}

fn fit_all_at_once(
    learner: Learner,
    method: &Method,
    tokens: Tokens,
    labels: &Labels,
) -> Result<(Vocabulary, Fitted), Error> {
    check_same_number(tokens.len(), labels)?;
    // Naive Bayes is not calibrated, so it has no inner folds to keep copies out of.
    let is_svm = matches!(method.algorithm, Algorithm::Svm(_));
    let copies = is_svm.then(|| copies_to_keep_together(&tokens, labels));
    let keep = learner.keep(tokens.len());
    let length = tokens.total_length();
    let recipe = match method.recipe {
        Recipe::Layered if length > MOST_TOKENS_FOR_ALL_PAIRS => Recipe::LightLayered,
        recipe => recipe,
    };
    let (vocabulary, mut rows) = if length > MOST_TOKENS_FOR_ONE_PASS {
        Vocabulary::fit_in_place(recipe, tokens, keep)
    } else {
        let fitted = Vocabulary::fit(recipe, &tokens, keep);
        drop(tokens);
        fitted
    };
    if vocabulary.is_empty() {
        return Err(Error::NoFeatures(learner));
    }

    let _span = tracing::info_span!("fit").entered();
    rows.par_iter_mut().for_each(Row::sort);
    let training = Training {
        rows: &rows,
        labels,
        documents: &Vec::from_iter(0..rows.len()),
    };
    let scale = copies.as_ref().map_or(Scale::Fixed, Scale::Calibrated);
    let fitted = fit(&method.algorithm, training, scale);
    Ok((vocabulary, fitted.into_stored_layout()))
}

/// Counts add up, so each batch is counted by itself and then forgotten.
fn count_in_batches<T: AsRef<str> + Sync>(
    learner: Learner,
    recipe: Recipe,
    bayes: Bayes,
    texts: impl IntoIterator<Item = T>,
    labels: &Labels,
) -> Result<(Vocabulary, Fitted), Error> {
    let count = |texts: &[T], first_document: usize| {
        let (vocabulary, rows) = Vocabulary::fit(recipe, &Tokens::new(texts), Keep::ALL);
        let mut counts = Counts::new(bayes, labels.labelling());
        for (row, document) in rows.iter().zip(first_document..labels.documents()) {
            counts.add(Example {
                row: borrow_row(row),
                labels: labels.of(document),
            });
        }
        (vocabulary, counts)
    };

    let (mut vocabulary, mut counts) = count(&[], 0);
    let mut batches = batches(texts, BATCH_BYTES).peekable();
    let mut documents = 0;
    while batches.peek().is_some() {
        let mut in_hand = Vec::new();
        for batch in batches.by_ref().take(rayon::current_num_threads()) {
            let first_document = documents;
            documents += batch.len();
            in_hand.push((batch, first_document));
        }
        let counted = in_hand
            .par_iter()
            .map(|(batch, first)| count(batch, *first));
        for (its_vocabulary, its_counts) in counted.collect::<Vec<_>>() {
            let ids = vocabulary.absorb(&its_vocabulary);
            counts.merge_renumbered(&its_counts, |feature| ids[feature] as usize)?;
        }
    }
    check_same_number(documents, labels)?;
    if vocabulary.is_empty() {
        return Err(Error::NoFeatures(learner));
    }
    let fitted = Fitted::NaiveBayes(Box::new(NaiveBayes::from_any_counts(counts)));
    Ok((vocabulary, fitted))
}

fn check_same_number(texts: usize, labels: &Labels) -> Result<(), Error> {
    let labelled = labels.documents();
    if texts == labelled {
        Ok(())
    } else {
        Err(Error::Mismatch { texts, labelled })
    }
}
