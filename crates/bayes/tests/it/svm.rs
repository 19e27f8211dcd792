//! The NB-SVM.

use oldbailey_bayes::{Blend, Labelling, NbSvm, UNTRAINED};

use crate::{Document, examples};

/// Feature n marks class n; the rest are noise.
fn documents(count: usize, classes: u32) -> Vec<Document> {
    let mut random = fastrand::Rng::with_seed(3);
    let document = |number: u32| {
        let mut features = vec![number % classes];
        features.extend((100..160).filter(|_| random.u8(..8) == 0));
        Document {
            values: vec![0.5; features.len()],
            features,
            labels: vec![number % classes],
        }
    };
    (0..count as u32).map(document).collect()
}

#[test]
fn it_finds_the_deciding_feature_however_many_labels_there_are() {
    // These fill part of four lanes, and one or two groups of sixteen with some left over.
    for labels in [2, 17, 35] {
        let documents = documents(40 * labels + 50, labels as u32);
        let (test, train) = documents.split_at(50);
        let weights = NbSvm::default()
            .fit(&examples(train), Labelling::Sets(labels))
            .margins;
        for document in test {
            for (label, score) in (0..).zip(weights.scores(document.row())) {
                assert_eq!(score > 0.0, document.labels == [label], "{labels} labels");
            }
        }
        for (label, top) in (0..).zip(weights.top_features(1)) {
            assert_eq!(top[0].feature, label);
        }
    }
}

#[test]
fn a_blend_scores_as_its_halves_do_pruned_or_not() {
    let documents = documents(300, 20);
    for most_weights in [usize::MAX, 20 * 30] {
        let svm = NbSvm {
            most_weights,
            ..NbSvm::default()
        };
        let solution = svm.fit(&examples(&documents), Labelling::Classes(20));
        let blend = Blend {
            margin: 2.0,
            naive: 0.5,
        };
        let blended = solution.clone().blend(blend).into_sparse();
        for row in documents.iter().map(Document::row) {
            let margins = solution.margins.scores(row);
            let naive = solution.naive.as_ref().unwrap().scores(row);
            for (label, score) in blended.scores(row).into_iter().enumerate() {
                assert!((score - 2.0 * margins[label] - 0.5 * naive[label]).abs() < 1e-4);
            }
        }
    }
}

#[test]
fn pruning_keeps_the_strongest_weights() {
    let svm = NbSvm {
        most_weights: 9,
        ..NbSvm::default()
    };
    let weights = svm
        .fit(&examples(&documents(300, 3)), Labelling::Sets(3))
        .margins;
    let kept: Vec<_> = (0..160)
        .filter(|&feature| weights.weight(feature, 0) != 0.0)
        .collect();
    assert_eq!(kept, [0, 1, 2]);
}

#[test]
fn trimming_passes_over_a_faint_feature_unless_it_tells_the_labels_apart() {
    const FAINT_NOISE: u32 = 50;
    let mut documents = documents(400, 2);
    for document in &mut documents {
        document.features.push(FAINT_NOISE);
        document.values.push(0.1);
        // The class's own feature is just as faint.
        document.values[0] = 0.1;
    }
    let fit = |svm: NbSvm| svm.fit(&examples(&documents), Labelling::Sets(2)).margins;
    let trimmed = fit(NbSvm::default());
    let whole = fit(NbSvm {
        trimming: 0.0,
        ..NbSvm::default()
    });
    assert_ne!(whole.weight(FAINT_NOISE, 0), 0.0);
    assert_eq!(trimmed.weight(FAINT_NOISE, 0), 0.0);
    for document in &documents {
        let says_yes = trimmed.scores(document.row())[0] > 0.0;
        assert_eq!(says_yes, document.labels == [0]);
    }
}

#[test]
fn trimming_keeps_evidence_that_is_spread_evenly() {
    let mut documents = documents(400, 2);
    for document in &mut documents {
        document.features.remove(0);
        document.values.remove(0);
    }
    let solution = NbSvm::default().fit(&examples(&documents), Labelling::Sets(2));
    for feature in 100..160 {
        assert_ne!(solution.margins.weight(feature, 0), 0.0, "{feature}");
    }
}

#[test]
fn a_label_on_no_document_or_on_every_one_says_no() {
    let mut documents = documents(20, 2);
    for document in &mut documents {
        document.labels.push(2);
    }
    let solution = NbSvm::default().fit(&examples(&documents), Labelling::Sets(4));
    assert_eq!(
        solution.margins.scores(documents[0].row())[2..],
        [UNTRAINED; 2]
    );
}

/// One label's objective, written out from its definition: the squared hinge on scaled features,
/// with a penalised bias.
struct Primal<'a> {
    documents: &'a [Document],
    label: u32,
    svm: &'a NbSvm,
    share: f64,
    /// By feature, and last for the bias: the squared scale.
    scales: Vec<f64>,
}

impl<'a> Primal<'a> {
    const BIAS: usize = 160;

    fn new(documents: &'a [Document], label: u32, svm: &'a NbSvm) -> Self {
        let positives = documents.iter().filter(|it| it.labels == [label]).count();
        let share = (positives as f64 + 0.5) / (documents.len() as f64 + 1.0);
        let mut scales = Vec::new();
        for feature in 0..Self::BIAS as u32 {
            let with = documents.iter().filter(|it| it.features.contains(&feature));
            let total = with.clone().count() as f64;
            let seen = with.filter(|it| it.labels == [label]).count() as f64;
            let odds = |count: f64| (count + 1.0) / (total - count + 1.0);
            scales.push(f64::from(svm.floor) + (odds(seen) / odds(total * share)).ln().powi(2));
        }
        scales.push(1.0);
        Self {
            documents,
            label,
            svm,
            share,
            scales,
        }
    }

    /// The objective at `weights`, and its gradient.
    fn at(&self, weights: &[f64]) -> (f64, Vec<f64>) {
        let mut gradient: Vec<f64> = weights
            .iter()
            .zip(&self.scales)
            .map(|(w, s)| w / s)
            .collect();
        let mut value: f64 = weights
            .iter()
            .zip(&gradient)
            .map(|(w, g)| 0.5 * w * g)
            .sum();
        for document in self.documents {
            let is_positive = document.labels == [self.label];
            let (sign, share) = if is_positive {
                (1.0, self.share)
            } else {
                (-1.0, 1.0 - self.share)
            };
            let cost = f64::from(self.svm.cost) / (2.0 * share).powf(self.svm.balance.into());
            let features = document.features.iter().map(|&feature| feature as usize);
            let values = document.values.iter().map(|&value| f64::from(value));
            let entries = features.zip(values).chain([(Self::BIAS, 1.0)]);
            let margin: f64 = entries.clone().map(|(at, x)| weights[at] * x).sum();
            let violation = (1.0 - sign * margin).max(0.0);
            value += cost * violation * violation;
            for (at, x) in entries {
                gradient[at] -= 2.0 * cost * violation * sign * x;
            }
        }
        (value, gradient)
    }

    /// The lowest value, by plain gradient descent.
    fn optimum(&self) -> f64 {
        let mut weights = vec![0.0; self.scales.len()];
        for _ in 0..5000 {
            let gradient = self.at(&weights).1;
            for (weight, slope) in weights.iter_mut().zip(gradient) {
                *weight -= 0.01 * slope;
            }
        }
        self.at(&weights).0
    }
}

#[test]
fn the_solver_reaches_the_optimum_that_gradient_descent_finds() {
    let mut documents = documents(80, 5);
    // Wrong labels keep the classes from being separable.
    for document in documents.iter_mut().step_by(7) {
        document.labels[0] = (document.labels[0] + 1) % 5;
    }
    let one_round = |tolerance, passes| NbSvm {
        sharing: 0.0,
        marker_trust: 0.0,
        trimming: 0.0,
        tolerance,
        passes: vec![passes],
        ..NbSvm::default()
    };
    for (svm, most_excess) in [(one_round(0.0, 100), 1e-4), (one_round(0.02, 4), 0.1)] {
        let fitted = svm.fit(&examples(&documents), Labelling::Sets(5)).margins;
        for label in [0, 4] {
            let features = 0..Primal::BIAS as u32;
            let mut weights: Vec<f64> =
                features.map(|it| fitted.weight(it, label).into()).collect();
            weights.push(fitted.biases()[label].into());
            let primal = Primal::new(&documents, label as u32, &svm);
            let excess = primal.at(&weights).0 / primal.optimum() - 1.0;
            assert!(excess.abs() < most_excess, "label {label}: {excess}");
        }
    }
}
