//! Cross-validation without retraining.
//!
//! Counts add up, so a fold's model is the total less the fold. Going feature by feature, each
//! weight is derived once for all the documents of a fold that need it, for all labels at a time,
//! and no table of features by labels is ever held.

use multiversion::multiversion;
use ndarray::{Array2, s};

use super::counts::Totals;
use super::model::NaiveBayes;
use super::weigher::{Weigher, per_label};
use super::{Bayes, Counts, Variant};
use crate::data::feature_count;
use crate::telling::Shortlists;
use crate::{Example, HeldOut, Labelling, Row};

impl Bayes {
    /// Trains on `train` and scores `test`, keeping `telling` features for each label.
    pub fn hold_out(
        self,
        train: &[Example<'_>],
        test: &[Row<'_>],
        labelling: Labelling,
        telling: usize,
    ) -> HeldOut {
        let mut counts = Counts::new(self, labelling);
        counts.extend(train.iter().copied());
        let model = NaiveBayes::unchecked(counts);
        let scores = test.iter().map(|&row| model.scores(row));
        HeldOut { scores: super::online::table(scores, labelling), telling: model.telling(telling) }
    }

    /// Scores each example with a model of the examples in all other folds. `folds` gives each
    /// one's fold, counting from zero.
    pub fn cross_validate(
        self,
        examples: &[Example<'_>],
        folds: &[u32],
        labelling: Labelling,
        telling: usize,
    ) -> HeldOut {
        let index = Index::new(self.variant, examples, folds);
        let (all, by_fold) = index.totals(self, labelling);
        let weigher = |fold| Weigher::new(self, labelling, &all.less(fold));
        let weighers: Vec<_> = by_fold.iter().map(weigher).collect();
        let odds = Weigher::new(self, Labelling::Sets(labelling.labels()), &all);

        let mut lists = Shortlists::new(labelling.labels(), telling);
        let sums =
            sweep(&index, &weighers, labelling, (telling > 0).then_some((&odds, &mut lists)));
        let mut scores = sums.slice(s![.., ..labelling.labels()]).to_owned();
        let absences = absences(&index, &weighers, labelling, self.variant);
        for (mut scores, &fold) in scores.rows_mut().into_iter().zip(folds) {
            let starts = weighers[fold as usize].priors.iter().zip(&absences[fold as usize]);
            scores.iter_mut().zip(starts).for_each(|(score, (a, b))| *score += (a + b) as f32);
        }
        HeldOut { scores, telling: lists.finish() }
    }
}

#[derive(Clone, Copy, Default)]
struct Posting {
    document: u32,
    count: f32,
}

/// For each feature, the documents that have it, grouped by fold.
struct Index<'a> {
    examples: &'a [Example<'a>],
    folds: &'a [u32],
    ends: Vec<usize>,
    postings: Vec<Posting>,
}

impl<'a> Index<'a> {
    fn new(variant: Variant, examples: &'a [Example<'a>], folds: &'a [u32]) -> Self {
        assert_eq!(examples.len(), folds.len(), "each example needs a fold");
        let mut ends = vec![0; feature_count(examples)];
        examples.iter().flat_map(|it| it.row.features).for_each(|&it| ends[it as usize] += 1);
        let mut total = 0;
        ends.iter_mut().for_each(|it| total += std::mem::replace(it, total));

        let mut order: Vec<u32> = (0..examples.len() as u32).collect();
        order.sort_by_key(|&document| folds[document as usize]);
        let mut postings = vec![Posting::default(); total];
        for document in order {
            for (feature, value) in examples[document as usize].row.entries() {
                postings[ends[feature]] = Posting { document, count: variant.count(value) };
                ends[feature] += 1;
            }
        }
        Self { examples, folds, ends, postings }
    }

    #[inline(always)]
    fn features(&self) -> impl Iterator<Item = (usize, &[Posting])> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        let postings = starts.zip(&self.ends).map(|(start, &end)| &self.postings[start..end]);
        postings.enumerate().filter(|(_, postings)| !postings.is_empty())
    }

    #[inline(always)]
    fn fold(&self, posting: &Posting) -> usize {
        self.folds[posting.document as usize] as usize
    }

    /// Adds the postings' counts, times `sign`, under their labels, and returns their sum.
    #[inline(always)]
    fn tally(&self, postings: &[Posting], sign: f64, by_label: &mut [f64]) -> f64 {
        let mut total = 0.0;
        for posting in postings {
            let count = sign * f64::from(posting.count);
            total += count;
            for &label in self.examples[posting.document as usize].labels {
                by_label[label as usize] += count;
            }
        }
        total
    }

    /// The totals of all examples, and of what only each fold has.
    fn totals(&self, bayes: Bayes, labelling: Labelling) -> (Totals, Vec<Totals>) {
        let mut all = Totals::new(labelling.labels());
        let mut by_fold =
            vec![all.clone(); self.folds.iter().max().map_or(0, |&it| it as usize + 1)];
        for (&example, &fold) in self.examples.iter().zip(self.folds) {
            all.add(bayes, example);
            by_fold[fold as usize].add(bayes, example);
        }
        for (_, postings) in self.features() {
            let (first, last) = (self.fold(&postings[0]), self.fold(&postings[postings.len() - 1]));
            all.features_seen += 1;
            by_fold[first].features_seen += usize::from(first == last);
        }
        (all, by_fold)
    }
}

/// The sum of the weights of each document's features, with padded columns.
#[multiversion(targets = "simd")]
fn sweep(
    index: &Index<'_>,
    weighers: &[Weigher],
    labelling: Labelling,
    mut telling: Option<(&Weigher, &mut Shortlists)>,
) -> Array2<f32> {
    /// A feature in fewer documents is too rare to be telling.
    const FEWEST_TO_TELL: usize = 4;
    let [mut all, mut training, mut weights] = [(); 3].map(|()| per_label(labelling));
    let width = all.len();
    let mut narrow = vec![0.0_f32; width];
    let mut table = Array2::zeros((index.examples.len(), width));
    let sums: &mut [f32] = table.as_slice_mut().expect("a new array is contiguous");

    for (feature, postings) in index.features() {
        all.fill(0.0);
        let total = index.tally(postings, 1.0, &mut all);
        for held_out in postings.chunk_by(|a, b| index.fold(a) == index.fold(b)) {
            if held_out.len() == postings.len() {
                break;
            }
            training.copy_from_slice(&all);
            let total = total + index.tally(held_out, -1.0, &mut training);
            weighers[index.fold(&held_out[0])].weigh(&training, total, &mut weights);
            narrow.iter_mut().zip(&weights).for_each(|(narrow, &weight)| *narrow = weight as f32);
            for posting in held_out {
                let sums = &mut sums[posting.document as usize * width..][..width];
                sums.iter_mut()
                    .zip(&narrow)
                    .for_each(|(sum, weight)| *sum += posting.count * weight);
            }
        }
        if let Some((odds, lists)) = &mut telling
            && postings.len() >= FEWEST_TO_TELL
        {
            odds.shortlist(feature, (&all, total), &mut weights, lists);
        }
    }
    table
}

/// For each fold, the log likelihood of a document with no features.
#[multiversion(targets = "simd")]
fn absences(
    index: &Index<'_>,
    weighers: &[Weigher],
    labelling: Labelling,
    variant: Variant,
) -> Vec<Vec<f64>> {
    let mut sums = vec![per_label(labelling); weighers.len()];
    if variant != Variant::Bernoulli {
        return sums;
    }
    let [mut all, mut training, mut scratch] = [(); 3].map(|()| per_label(labelling));
    for (_, postings) in index.features() {
        all.fill(0.0);
        let total = index.tally(postings, 1.0, &mut all);
        let mut later = postings;
        for (fold, (weigher, sums)) in weighers.iter().zip(&mut sums).enumerate() {
            let held_out;
            (held_out, later) = later.split_at(later.partition_point(|it| index.fold(it) == fold));
            if held_out.len() < postings.len() {
                training.copy_from_slice(&all);
                let total = total + index.tally(held_out, -1.0, &mut training);
                weigher.add_absence(&training, total, &mut scratch, sums);
            }
        }
    }
    sums
}
