//! Cross-validation without retraining.
//!
//! Counts add up, so a fold's model is the total less the fold. Going feature by feature, each
//! weight is derived once for all the documents of a fold that need it, for all labels at a time,
//! and no table of features by labels is ever held.

use std::collections::BTreeSet;

use multiversion::multiversion;
use ndarray::{Array2, s};

use super::index::{Index, Posting};
use super::model::NaiveBayes;
use super::rare::RareWeights;
use super::weigher::{Weigher, per_label};
use super::{Bayes, Counts, Variant};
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
        HeldOut {
            scores: super::online::table(scores, labelling),
            telling: model.telling(telling),
        }
    }

    /// Scores each example with a model of the examples in all other folds. `folds` gives each
    /// one's fold, counting from zero. If any count is not a whole number, it has to retrain.
    pub fn cross_validate(
        self,
        examples: &[Example<'_>],
        folds: &[u32],
        labelling: Labelling,
        telling: usize,
    ) -> HeldOut {
        let Some(index) = Index::new(self.variant, examples, folds) else {
            return self.retrain_for_each_fold(examples, folds, labelling, telling);
        };
        let (all, by_fold) = index.totals(self, labelling, examples);
        let weigher = |fold| Weigher::new(self, labelling, &all.less(fold));
        let weighers: Vec<_> = by_fold.iter().map(weigher).collect();
        let odds = Weigher::new(self, Labelling::Sets(labelling.labels()), &all);

        let mut lists = Shortlists::new(labelling.labels(), telling);
        let sums = sweep(
            &index,
            &weighers,
            labelling,
            (telling > 0).then_some((&odds, &mut lists)),
        );
        let mut scores = sums.slice(s![.., ..labelling.labels()]).to_owned();
        let absences = absences(&index, &weighers, labelling, self.variant);
        for (mut scores, &fold) in scores.rows_mut().into_iter().zip(folds) {
            let starts = weighers[fold as usize]
                .priors
                .iter()
                .zip(&absences[fold as usize]);
            scores
                .iter_mut()
                .zip(starts)
                .for_each(|(score, (a, b))| *score += (a + b) as f32);
        }
        HeldOut {
            scores,
            telling: lists.finish(),
        }
    }

    fn retrain_for_each_fold(
        self,
        examples: &[Example<'_>],
        folds: &[u32],
        labelling: Labelling,
        telling: usize,
    ) -> HeldOut {
        let mut all = HeldOut {
            scores: Array2::zeros((examples.len(), labelling.labels())),
            telling: Vec::new(),
        };
        for fold in BTreeSet::from_iter(folds) {
            let (test, train): (Vec<_>, Vec<_>) =
                (0..examples.len()).partition(|&it| folds[it] == *fold);
            let train: Vec<_> = train.into_iter().map(|it| examples[it]).collect();
            let rows: Vec<_> = test.iter().map(|&it| examples[it].row).collect();
            let held_out = self.hold_out(&train, &rows, labelling, telling);
            test.iter()
                .zip(held_out.scores.rows())
                .for_each(|(&it, row)| all.scores.row_mut(it).assign(&row));
            all.telling = held_out.telling;
        }
        all
    }
}

/// The sum of the weights of each document's features, with padded columns.
#[multiversion(targets = "simd")]
fn sweep(
    index: &Index,
    weighers: &[Weigher],
    labelling: Labelling,
    mut telling: Option<(&Weigher, &mut Shortlists)>,
) -> Array2<f32> {
    /// A feature in fewer documents is too rare to be telling.
    const FEWEST_TO_TELL: usize = 5;
    let rare = RareWeights::new(weighers, labelling);
    let [mut counts, mut weights] = [(); 2].map(|()| per_label(labelling));
    let width = counts.len();
    let [mut all, mut gone, mut present] =
        [width, width, width + 1].map(|length| vec![0_u32; length]);
    let mut narrow = vec![0.0_f32; width];
    let mut table = Array2::zeros((index.documents(), width));
    let sums: &mut [f32] = table.as_slice_mut().expect("a new array is contiguous");

    for (feature, postings) in index.features() {
        // The feature's counts, and the labels under which they are not zero.
        let (mut total, mut labels) = (0, 0);
        for posting in postings {
            total += posting.count;
            for &label in index.labels(posting) {
                present[labels] = label;
                labels += usize::from((all[label as usize] == 0) & (posting.count > 0));
                all[label as usize] += posting.count;
            }
        }
        let present = || present[..labels].iter().map(|&label| label as usize);

        for held_out in postings.chunk_by(|a, b| index.fold(a) == index.fold(b)) {
            let fold = index.fold(&held_out[0]);
            if held_out.len() == postings.len() {
                break;
            } else if total as usize <= rare.highest {
                let cases = rare.of(fold, (total - index.tally(held_out, &mut gone)) as usize);
                for posting in held_out {
                    let sums = add_weights(sums, posting, &cases[..width]);
                    for label in present() {
                        let count = all[label] - gone[label];
                        sums[label] += (posting.count * count.min(1)) as f32
                            * cases[count as usize * width + label];
                    }
                }
                gone.fill(0);
            } else {
                let total = total - index.subtract(&all, held_out, &mut gone, &mut counts);
                weighers[fold].weigh(&counts, total.into(), &mut weights);
                narrow
                    .iter_mut()
                    .zip(&weights)
                    .for_each(|(narrow, &weight)| *narrow = weight as f32);
                for posting in held_out {
                    add_weights(sums, posting, &narrow);
                }
            }
        }

        if let Some((odds, lists)) = &mut telling
            && postings.len() >= FEWEST_TO_TELL
        {
            index.subtract(&all, &[], &mut gone, &mut counts);
            odds.weigh(&counts, total.into(), &mut weights);
            present().for_each(|it| lists.offer_counted(it, feature, weights[it], counts[it]));
        }
        present().for_each(|label| all[label] = 0);
    }
    table
}

/// Adds a feature's weights to a document's row of `sums`, and returns that row.
#[inline(always)]
fn add_weights<'a>(sums: &'a mut [f32], posting: &Posting, weights: &[f32]) -> &'a mut [f32] {
    let sums = &mut sums[posting.document as usize * weights.len()..][..weights.len()];
    sums.iter_mut()
        .zip(weights)
        .for_each(|(sum, weight)| *sum += posting.count as f32 * weight);
    sums
}

/// For each fold, the log likelihood of a document with no features.
#[multiversion(targets = "simd")]
fn absences(
    index: &Index,
    weighers: &[Weigher],
    labelling: Labelling,
    variant: Variant,
) -> Vec<Vec<f64>> {
    let mut sums = vec![per_label(labelling); weighers.len()];
    if variant != Variant::Bernoulli {
        return sums;
    }
    let [mut counts, mut scratch] = [(); 2].map(|()| per_label(labelling));
    let [mut all, mut gone] = [(); 2].map(|()| vec![0; counts.len()]);
    for (_, postings) in index.features() {
        all.fill(0);
        let total = index.tally(postings, &mut all);
        let mut later = postings;
        for (fold, (weigher, sums)) in weighers.iter().zip(&mut sums).enumerate() {
            let held_out;
            (held_out, later) = later.split_at(later.partition_point(|it| index.fold(it) == fold));
            if held_out.len() < postings.len() {
                let total = total - index.subtract(&all, held_out, &mut gone, &mut counts);
                weigher.add_absence(&counts, total.into(), &mut scratch, sums);
            }
        }
    }
    sums
}
