//! From an NB-SVM's margins to logits, by a fixed rule or by what held-out folds show.

use ndarray::{Array2, ArrayView1, Axis, concatenate};
use oldbailey_bayes::{Example, Labelling, NbSvm, UNTRAINED};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Folds;
use crate::logistic::{Belief, Cases, INPUTS};

/// Enough held-out documents to fit a few numbers well. More would only cost time.
const ENOUGH_HELD_OUT: usize = 10_000;
const FEWEST_FOLDS: usize = 5;

/// Labels that tell nothing, or a handful of documents, can suggest that a higher margin means a
/// less likely label. That is never so.
const FLATTEST: Belief = Belief {
    mean: 0.05,
    deviation: 1e-6,
};

/// One label's logit: `slope` × its score + `lift` × its best rival's shortfall + `intercept`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Line {
    pub(crate) slope: f32,
    pub(crate) lift: f32,
    pub(crate) intercept: f32,
    family: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Calibration {
    /// A score is this much of the margin, and this much of the naive Bayes score.
    pub(crate) blend: (f32, f32),
    pub(crate) lines: Vec<Line>,
}

impl Calibration {
    /// The rule that needs no held-out data. A document nearly always has some label, so when no
    /// rival claims it, a label needs less of a margin.
    pub(crate) fn fixed(labelling: Labelling, families: &[u32]) -> Self {
        let (lift, intercept) = match labelling {
            Labelling::Sets(_) => (0.9, -0.22),
            Labelling::Classes(_) => (0.0, 0.0),
        };
        let line = |&family| Line {
            slope: 1.0,
            lift,
            intercept,
            family,
        };
        Self {
            blend: (1.0, 0.0),
            lines: families.iter().map(line).collect(),
        }
    }

    /// Fits the blend and the lines on folds held out from `examples`.
    pub(crate) fn fit(
        svm: &NbSvm,
        examples: &[Example<'_>],
        labelling: Labelling,
        families: &[u32],
        seed: u64,
    ) -> Self {
        let mut calibration = Self::fixed(labelling, families);
        let Some(evidence) = Evidence::gather(svm, examples, labelling, seed) else {
            return calibration;
        };
        match labelling {
            Labelling::Classes(_) => calibration.fit_classes(&evidence),
            Labelling::Sets(_) => calibration.fit_sets(&evidence),
        }
        tracing::debug!(held_out = evidence.labels.len(), blend = ?calibration.blend, "calibrated");
        calibration
    }

    /// Naive Bayes beats the SVM on few or short documents, so the blend is learned too.
    fn fit_classes(&mut self, evidence: &Evidence<'_>) {
        const LOWEST_MARGIN: f32 = -4.0;
        let mut cases = Cases {
            options: self.lines.len(),
            inputs: Vec::new(),
            outcomes: Vec::new(),
        };
        for (document, labels) in evidence.sample(cases.options) {
            let (margins, class) = (evidence.margins.row(document), labels[0] as usize);
            if margins[class] > UNTRAINED {
                let pairs = margins.iter().zip(evidence.naive.row(document));
                cases
                    .inputs
                    .extend(pairs.map(|(a, &b)| [a.max(LOWEST_MARGIN), b].map(f64::from)));
                cases.outcomes.push(class);
            }
        }
        let mut beliefs = vec![
            Belief {
                mean: 0.0,
                deviation: 0.5
            };
            INPUTS + cases.options
        ];
        beliefs[..INPUTS].copy_from_slice(&[
            Belief {
                mean: 2.5,
                deviation: 0.7,
            },
            Belief {
                mean: 0.0,
                deviation: 0.1,
            },
        ]);
        let fitted = fit_rising(&cases, beliefs);
        self.blend = (fitted[0], fitted[1]);
        self.lines
            .iter_mut()
            .zip(&fitted[INPUTS..])
            .for_each(|(line, &it)| line.intercept = it);
    }

    /// Fits one line to all labels, and then each label's own as far as its documents justify.
    fn fit_sets(&mut self, evidence: &Evidence<'_>) {
        let rows = evidence.margins.rows().into_iter();
        let shortfalls: Vec<_> = rows.map(|margins| self.shortfalls(margins)).collect();
        let fit = |labels: std::ops::Range<usize>, means: [f32; 3], deviation: f64| {
            let mut cases = Cases {
                options: 2,
                inputs: Vec::new(),
                outcomes: Vec::new(),
            };
            for (document, has) in evidence.sample(labels.len()) {
                for label in labels
                    .clone()
                    .filter(|&it| evidence.margins[[document, it]] > UNTRAINED)
                {
                    let inputs = [
                        evidence.margins[[document, label]],
                        shortfalls[document][label],
                    ];
                    cases.inputs.extend([[0.0; INPUTS], inputs.map(f64::from)]);
                    cases
                        .outcomes
                        .push(usize::from(has.contains(&(label as u32))));
                }
            }
            let [slope, lift, intercept] = means.map(|mean| Belief {
                mean: mean.into(),
                deviation,
            });
            let no = Belief {
                mean: 0.0,
                ..FLATTEST
            };
            let fitted = fit_rising(&cases, vec![slope, lift, no, intercept]);
            [fitted[0], fitted[1], fitted[3]]
        };
        let shared = fit(0..self.lines.len(), [4.0, 0.0, 0.0], 1.0);
        self.lines
            .par_iter_mut()
            .enumerate()
            .for_each(|(label, line)| {
                [line.slope, line.lift, line.intercept] = fit(label..label + 1, shared, 0.5);
            });
    }

    /// By label: how far below zero its best rival's score is, if it has a trained rival.
    pub(crate) fn shortfalls(&self, scores: ArrayView1<'_, f32>) -> Vec<f32> {
        // By family: its number, its best score and its second best.
        let mut leaders: Vec<(u32, f32, f32)> = Vec::new();
        for (line, &score) in self.lines.iter().zip(scores) {
            match leaders.iter_mut().find(|it| it.0 == line.family) {
                Some((_, best, second)) => {
                    (*best, *second) = (best.max(score), second.max(best.min(score)))
                }
                None => leaders.push((line.family, score, UNTRAINED)),
            }
        }
        let shortfall = |(line, &score): (&Line, &f32)| {
            let &(_, best, second) = leaders.iter().find(|it| it.0 == line.family)?;
            let rival = if score == best { second } else { best };
            (rival > UNTRAINED).then_some((-rival).max(0.0))
        };
        self.lines
            .iter()
            .zip(scores)
            .map(|it| shortfall(it).unwrap_or(0.0))
            .collect()
    }

    /// One document's logits, from its blended scores.
    pub(crate) fn logits(&self, scores: ArrayView1<'_, f32>) -> Vec<f32> {
        let logit = |((line, &score), shortfall): ((&Line, &f32), f32)| match score {
            ..=UNTRAINED => UNTRAINED,
            _ => line.slope * score + line.lift * shortfall + line.intercept,
        };
        self.lines
            .iter()
            .zip(scores)
            .zip(self.shortfalls(scores))
            .map(logit)
            .collect()
    }

    /// Turns held-out margins into logits, in place.
    pub(crate) fn apply(&self, margins: &mut Array2<f32>, naive: &Array2<f32>) {
        margins.zip_mut_with(naive, |margin, naive| {
            if *margin > UNTRAINED {
                *margin = self.blend.0 * *margin + self.blend.1 * naive;
            }
        });
        for mut scores in margins.rows_mut() {
            let logits = self.logits(scores.view());
            scores.assign(&ArrayView1::from(&logits));
        }
    }
}

/// Fits the cases, with a positive weight on the first input.
fn fit_rising(cases: &Cases, mut beliefs: Vec<Belief>) -> Vec<f32> {
    let mut fitted = cases.fit(&beliefs);
    if fitted[0] < FLATTEST.mean {
        beliefs[0] = FLATTEST;
        fitted = cases.fit(&beliefs);
    }
    fitted.iter().map(|&it| it as f32).collect()
}

/// The scores of held-out documents, and their labels.
struct Evidence<'a> {
    margins: Array2<f32>,
    naive: Array2<f32>,
    labels: Vec<&'a [u32]>,
}

impl<'a> Evidence<'a> {
    /// The documents and their labels, thinned evenly if a fit is over very many labels.
    fn sample(&self, labels: usize) -> impl Iterator<Item = (usize, &'a [u32])> {
        const MOST_SCORES: usize = 3_000_000;
        let step = (self.labels.len() * labels).div_ceil(MOST_SCORES).max(1);
        self.labels.iter().copied().enumerate().step_by(step)
    }

    fn gather(
        svm: &NbSvm,
        examples: &[Example<'a>],
        labelling: Labelling,
        seed: u64,
    ) -> Option<Self> {
        let count = (examples.len() / ENOUGH_HELD_OUT)
            .max(FEWEST_FOLDS)
            .min(examples.len());
        let folds = Folds::new(examples.len(), count, seed).ok()?;
        let needed = (ENOUGH_HELD_OUT * count)
            .div_ceil(examples.len())
            .min(count);
        let hold_out = |fold| {
            let (train, test) = folds.split(fold);
            let train: Vec<_> = train.into_iter().map(|it| examples[it]).collect();
            let rows: Vec<_> = test.iter().map(|&it| examples[it].row).collect();
            let (held_out, naive) = svm.hold_out(&train, &rows, labelling, 0);
            Self {
                margins: held_out.scores,
                naive,
                labels: test.iter().map(|&it| examples[it].labels).collect(),
            }
        };
        let stack = |a: Array2<f32>, b: Array2<f32>| concatenate![Axis(0), a, b];
        (0..needed)
            .into_par_iter()
            .map(hold_out)
            .reduce_with(|a, b| Self {
                margins: stack(a.margins, b.margins),
                naive: stack(a.naive, b.naive),
                labels: [a.labels, b.labels].concat(),
            })
    }
}
