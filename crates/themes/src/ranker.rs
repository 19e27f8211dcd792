//! Ranking a collection from a few examples or a query.

use std::ops::Range;

use oldbailey_bayes::{Example, Labelling, NbSvm, Random};
use oldbailey_classifier::borrow_row;
use oldbailey_features::{Keep, Passage, Query, Recipe, Row, Tokens, Vocabulary};
use rayon::prelude::*;

use crate::Error;
use crate::hyperplane::Hyperplane;

/// With no relevant document yet, a query's best matches stand in for this many.
const STAND_INS: usize = 20;

/// How many unread documents serve as negatives.
const DRAW: usize = 250;

/// With this many relevant documents, the settings for few labels give way to the usual ones, and
/// with as many irrelevant ones too, no draw is needed.
const MANY: usize = 200;

/// With this many irrelevant documents, the labels alone can say which of a draw to leave out.
const ENOUGH_TO_SCREEN: usize = 30;

/// Ranks the documents of one collection. Making it takes the time; each ranking is quick.
pub struct Ranker {
    tokens: Tokens,
    vocabulary: Vocabulary,
    rows: Vec<Row>,
    /// By document: how much of its evidence counts while relevant examples are few.
    trust: Vec<f32>,
    seed: u64,
}

/// The collection in the order in which to read it.
#[derive(Clone, Debug)]
pub struct Ranking {
    unread: Vec<usize>,
    scores: Vec<f32>,
    models: Models,
}

/// Most of what is unread is irrelevant, so a random draw of it serves as negatives (Cormack and
/// Grossman's AutoTAR). A relevant document would be buried by being drawn, so there are two draws
/// and two models, and a drawn document is judged only by the model that did not see it.
#[derive(Clone, Debug)]
struct Models {
    halves: [Hyperplane; 2],
    /// Each half's draw, in order.
    draws: [Vec<usize>; 2],
    mean: Hyperplane,
}

impl Models {
    fn judging(&self, document: usize) -> &Hyperplane {
        let half = self
            .draws
            .iter()
            .position(|drawn| drawn.binary_search(&document).is_ok());
        half.map_or(&self.mean, |half| &self.halves[1 - half])
    }
}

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

impl Ranking {
    /// The unlabelled documents, best first.
    pub fn unread(&self) -> &[usize] {
        &self.unread
    }

    /// A document's score. Only the order means anything; it is not a probability.
    pub fn score(&self, document: usize) -> f32 {
        self.scores[document]
    }
}

impl Ranker {
    /// Makes the features of `texts`. Documents are known by their places in it.
    pub fn new<S: AsRef<str> + Sync>(texts: &[S], seed: u64) -> Self {
        let tokens = Tokens::new(texts);
        let (vocabulary, rows) = Vocabulary::fit(
            Recipe::LightLayered,
            &tokens,
            Keep::in_proportion_to(texts.len()),
        );
        Self {
            tokens,
            vocabulary,
            rows,
            trust: trust(texts),
            seed,
        }
    }

    /// Learns from (document, is relevant) pairs, and from a query while those are few.
    ///
    /// # Errors
    /// If no document is relevant, and there is no query or it matches nothing unread.
    ///
    /// # Panics
    /// If a document is not in the collection.
    pub fn rank(&self, labels: &[(usize, bool)], query: Option<&str>) -> Result<Ranking, Error> {
        let mut labels = labels.to_vec();
        // The order in which they were read makes no difference.
        labels.sort_unstable();
        let mut is_read = vec![false; self.rows.len()];
        labels.iter().for_each(|label| is_read[label.0] = true);
        let relevant = labels.iter().filter(|label| label.1).count();

        let stand_ins = STAND_INS.saturating_sub(2 * relevant);
        let query = query.filter(|query| stand_ins > 0 && !query.trim().is_empty());
        let mut matches =
            query.map_or_else(Vec::new, |query| Query::new(query).search(&self.tokens));
        matches.retain(|it| !is_read[it.text]);
        if relevant == 0 && matches.is_empty() {
            return Err(query.map_or(Error::NothingRelevant, |query| {
                Error::NoMatch(query.to_owned())
            }));
        }
        labels.extend(matches.iter().take(stand_ins).map(|it| (it.text, true)));

        let models = self.learn(&labels);
        let score = |(document, row)| {
            let model = models.judging(document);
            let (score, blank) = (
                model.score(borrow_row(row)),
                model.score(Default::default()),
            );
            if relevant < MANY {
                blank + self.trust[document] * (score - blank)
            } else {
                score
            }
        };
        let mut scores: Vec<f32> = self.rows.par_iter().enumerate().map(score).collect();
        for it in &matches {
            scores[it.text] +=
                2.0 * stand_ins as f32 / STAND_INS as f32 * it.score / matches[0].score;
        }
        let mut unread: Vec<usize> = (0..self.rows.len()).filter(|&it| !is_read[it]).collect();
        unread.par_sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        Ok(Ranking {
            unread,
            scores,
            models,
        })
    }

    fn learn(&self, labels: &[(usize, bool)]) -> Models {
        let mut is_labelled = vec![false; self.rows.len()];
        labels.iter().for_each(|label| is_labelled[label.0] = true);
        let mut unlabelled: Vec<usize> = (0..self.rows.len())
            .filter(|&it| !is_labelled[it])
            .collect();
        Random::new(self.seed ^ labels.len() as u64).shuffle(&mut unlabelled);
        let relevant = labels.iter().filter(|label| label.1).count();
        let usual = NbSvm {
            seed: self.seed,
            ..NbSvm::default()
        };
        // A handful of positives can't show which features deserve a second round, or mark the theme.
        let for_few_labels = NbSvm {
            cost: 0.07,
            balance: 1.0,
            floor: 0.05,
            sharing: 0.0,
            marker_trust: 0.0,
            tolerance: 0.02,
            passes: vec![3],
            ..usual.clone()
        };
        let svm = if relevant < MANY {
            for_few_labels
        } else {
            usual
        };
        let train = |drawn: &[usize]| {
            let all = labels
                .iter()
                .copied()
                .chain(drawn.iter().map(|&it| (it, false)));
            let example = |(it, is_relevant): (usize, bool)| Example {
                row: borrow_row(&self.rows[it]),
                labels: if is_relevant { &[0] } else { &[] },
            };
            let examples: Vec<_> = all.map(example).collect();
            Hyperplane::new(&svm.fit(&examples, Labelling::Sets(1)).margins)
        };

        // Once both kinds are plentiful a draw does harm: it differs from the labelled documents in
        // other ways, such as their dates, and the model would learn those.
        let irrelevant = labels.len() - relevant;
        unlabelled.truncate(if relevant.min(irrelevant) < MANY {
            2 * DRAW
        } else {
            0
        });
        // If the theme is common, much of the draw is relevant and would teach the opposite.
        if irrelevant >= ENOUGH_TO_SCREEN && !unlabelled.is_empty() {
            let screen = train(&[]);
            unlabelled.retain(|&it| screen.score(borrow_row(&self.rows[it])) < 0.0);
        }
        let mut draws = [unlabelled.split_off(unlabelled.len() / 2), unlabelled];
        draws.iter_mut().for_each(|drawn| drawn.sort_unstable());
        let (first, second) = if draws.iter().all(Vec::is_empty) {
            let only = train(&[]);
            (only.clone(), only)
        } else {
            rayon::join(|| train(&draws[0]), || train(&draws[1]))
        };
        Models {
            mean: first.mean(&second),
            halves: [first, second],
            draws,
        }
    }

    /// Up to `most` words that count most for a document, and then as many against.
    pub fn deciding_words(&self, ranking: &Ranking, document: usize, most: usize) -> Vec<Evidence> {
        let row = &self.rows[document];
        let weights = ranking.models.judging(document).weights();
        let weighted = row
            .features
            .iter()
            .zip(&row.values)
            .filter_map(|(&feature, value)| {
                Some((feature, f64::from(weights.get(feature as usize)? * value)))
            });
        self.strongest(weighted.collect(), most)
    }

    /// [`deciding_words`](Self::deciding_words), with their places in the document's `text`.
    pub fn highlights(
        &self,
        ranking: &Ranking,
        document: usize,
        text: &str,
        most: usize,
    ) -> Vec<Evidence> {
        let passage = Passage::new(text);
        let mut words = self.deciding_words(ranking, document, most);
        words
            .iter_mut()
            .for_each(|it| it.spans = passage.find_phrase(&it.words));
        words
    }

    /// Up to `most` words that the model has learned to look for, and then as many to avoid.
    pub fn learned_words(&self, ranking: &Ranking, most: usize) -> Vec<Evidence> {
        let weighted = (0..)
            .zip(ranking.models.mean.weights())
            .map(|(feature, &weight)| (feature, weight.into()));
        self.strongest(weighted.filter(|it| it.1 != 0.0).collect(), most)
    }

    /// The documents that have all the query's words, best match first.
    pub fn search(&self, query: &str) -> Vec<usize> {
        Query::new(query)
            .search(&self.tokens)
            .into_iter()
            .filter(|it| it.has_all)
            .map(|it| it.text)
            .collect()
    }

    /// The bytes of `text` where any of the query's words stand.
    pub fn matches(&self, query: &str, text: &str) -> Vec<Range<usize>> {
        Passage::new(text).find_any(&Query::new(query))
    }

    fn strongest(&self, mut weighted: Vec<(u32, f64)>, most: usize) -> Vec<Evidence> {
        /// A word's weight is spread over layers, and marks and stems are not shown.
        const CANDIDATES_PER_WORD: usize = 8;
        let candidates = most.saturating_mul(CANDIDATES_PER_WORD).min(weighted.len());
        let mut evidence = Vec::new();
        for sign in [1.0, -1.0] {
            let strongest_first = |a: &(u32, f64), b: &(u32, f64)| {
                (sign * b.1).total_cmp(&(sign * a.1)).then(a.0.cmp(&b.0))
            };
            if candidates < weighted.len() {
                weighted.select_nth_unstable_by(candidates, strongest_first);
            }
            let leaders = weighted[..candidates]
                .iter()
                .copied()
                .filter(|it| sign * it.1 > 0.0);
            let mut words = self.vocabulary.merge_layers(leaders);
            words.sort_by(strongest_first);
            let words = words
                .into_iter()
                .filter(|it| self.vocabulary.is_words(it.0));
            let named = words.map(|(it, weight)| Evidence {
                words: self.vocabulary.name(it),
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
}

/// Every row has the same length, so one chance word, such as a name, can carry a very short text
/// to the top. One under a quarter of the median length is trusted less.
fn trust<S: AsRef<str>>(texts: &[S]) -> Vec<f32> {
    let lengths = || texts.iter().map(|text| text.as_ref().len());
    let mut sorted: Vec<usize> = lengths().collect();
    sorted.sort_unstable();
    let short = sorted
        .get(sorted.len() / 2)
        .map_or(1, |median| (median / 4).max(1));
    lengths()
        .map(|length| (length as f32 / short as f32).min(1.0).sqrt())
        .collect()
}
