//! The words that count most for and against relevance.

use std::ops::Range;

use oldbailey_features::{Token, Vocabulary};

use super::words::RunningWords;

/// A word's weight is spread over layers, and marks and stems are not shown.
const CANDIDATES_PER_WORD: usize = 8;

/// A word or pair that counts for or against relevance.
#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    /// The words.
    pub words: String,
    /// Positive for, negative against.
    pub weight: f64,
    /// Where they stand in the text, in bytes, if there is one.
    pub spans: Vec<Range<usize>>,
}

impl Evidence {
    /// Finds its words among a text's words.
    pub(super) fn locate(&mut self, tokens: &[Token]) {
        let words: Vec<&str> = self.words.split(' ').collect();
        for run in tokens.windows(words.len()) {
            if run.iter().map(|token| &token.word).eq(&words) {
                self.spans
                    .push(run[0].span.start..run[run.len() - 1].span.end);
            }
        }
    }
}

/// Of features and their weights, up to `most` words in favour, and then as many against.
pub(super) fn strongest(
    vocabulary: &Vocabulary,
    mut weighted: Vec<(u32, f64)>,
    most: usize,
) -> Vec<Evidence> {
    let candidates = most.saturating_mul(CANDIDATES_PER_WORD).min(weighted.len());
    let mut evidence = Vec::new();
    for sign in [1.0, -1.0] {
        let strongest_first = |(one, its_weight): &(u32, f64), (other, weight): &(u32, f64)| {
            let by_weight = (sign * weight).total_cmp(&(sign * its_weight));
            by_weight.then(one.cmp(other))
        };
        if candidates < weighted.len() {
            weighted.select_nth_unstable_by(candidates, strongest_first);
        }
        let leaders = weighted[..candidates].iter().copied();
        let mut words = vocabulary.merge_layers(leaders.filter(|(_, weight)| sign * weight > 0.0));
        words.sort_by(strongest_first);

        let words = words
            .into_iter()
            .filter(|&(feature, _)| vocabulary.is_words(feature));
        let named = words.map(|(feature, weight)| Evidence {
            words: vocabulary.name(feature),
            weight,
            spans: Vec::new(),
        });
        // A bare number, such as a trial's own, explains nothing.
        evidence.extend(
            named
                .filter(|it| it.words.contains(char::is_alphabetic))
                .take(most),
        );
    }
    evidence
}

/// The same, of the words and pairs of running text.
pub(super) fn strongest_words(
    words: &RunningWords,
    weighted: impl Iterator<Item = (u32, f32)>,
    most: usize,
) -> Vec<Evidence> {
    let mut weighted: Vec<(u32, f32)> = weighted.collect();
    weighted.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    let named = |&(feature, weight): &(u32, f32)| Evidence {
        words: words.name(feature),
        weight: weight.into(),
        spans: Vec::new(),
    };
    let has_letters = |evidence: &Evidence| evidence.words.contains(char::is_alphabetic);
    let in_favour = weighted.iter().take_while(|(_, weight)| *weight > 0.0);
    let against = weighted
        .iter()
        .rev()
        .take_while(|(_, weight)| *weight < 0.0);
    let mut evidence: Vec<Evidence> = in_favour
        .map(named)
        .filter(has_letters)
        .take(most)
        .collect();
    evidence.extend(against.map(named).filter(has_letters).take(most));
    evidence
}
