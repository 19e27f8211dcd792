//! Every fast path equals the plain one.

use oldbailey_bayes::{Bayes, Counts, Error, Labelling, NaiveBayes, Prior, Variant};
use proptest::collection::{btree_map, btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::plain::Plain;
use crate::{Document, examples};

const FOLDS: u32 = 3;

#[derive(Clone, Debug)]
struct Case {
    plain: Plain,
    labelling: Labelling,
    documents: Vec<Document>,
    folds: Vec<u32>,
}

fn cases() -> impl Strategy<Value = Case> {
    let variants = vec![
        Variant::Turkel,
        Variant::Multinomial,
        Variant::Bernoulli,
        Variant::Complement,
    ];
    let plain = (
        select(variants),
        select(vec![0.01, 1.0, 3.5]),
        select(vec![Prior::Empirical, Prior::Uniform]),
    )
        .prop_map(|(variant, alpha, prior)| Plain {
            variant,
            alpha,
            prior,
        });
    // More than eight labels take more than one vector, and high counts are not tabulated.
    (plain, 2..11_u32, any::<bool>(), select(vec![4_u8, 40])).prop_flat_map(
        |(plain, labels, is_sets, highest_count)| {
            let label_count = if is_sets { 0..=2 } else { 1..=1 };
            let document = (
                btree_map(0..12_u32, 1..highest_count, 0..7),
                btree_set(0..labels, label_count),
            )
                .prop_map(|(row, labels)| Document {
                    features: row.keys().copied().collect(),
                    values: row.values().map(|&count| count.into()).collect(),
                    labels: labels.into_iter().collect(),
                });
            let labelling = if is_sets {
                Labelling::Sets
            } else {
                Labelling::Classes
            }(labels as usize);
            vec((document, 0..FOLDS), 1..20).prop_map(move |documents| {
                let (documents, folds) = documents.into_iter().unzip();
                Case {
                    plain,
                    labelling,
                    documents,
                    folds,
                }
            })
        },
    )
}

impl Case {
    fn bayes(&self) -> Bayes {
        Bayes::new(self.plain.variant)
            .with_alpha(self.plain.alpha)
            .unwrap()
            .with_prior(self.plain.prior)
    }

    fn counts(&self, documents: &[Document]) -> Counts {
        let mut counts = Counts::new(self.bayes(), self.labelling);
        counts.extend(examples(documents));
        counts
    }

    /// Compares `score(document, label)` with a plain model of the documents that it `trains_on`.
    fn check(
        &self,
        tolerance: f64,
        trains_on: impl Fn(usize, usize) -> bool,
        score: impl Fn(usize, usize) -> f64,
    ) {
        for (test, document) in self.documents.iter().enumerate() {
            let train = (0..self.documents.len()).filter(|&other| trains_on(test, other));
            let train: Vec<_> = train.map(|it| &self.documents[it]).collect();
            for label in 0..self.labelling.labels() {
                let expected = self
                    .plain
                    .score(&train, self.labelling, label as u32, document);
                let found = score(test, label);
                assert!(
                    (found - expected).abs() <= tolerance * expected.abs().max(1.0),
                    "{found} is not {expected}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2008), failure_persistence: None, cases: 200, ..Default::default() })]

    #[test]
    fn cross_validation_equals_retraining_for_every_fold_and_label(case in cases()) {
        let fast = case.bayes().cross_validate(&examples(&case.documents), &case.folds, case.labelling, 3).unwrap();
        case.check(2e-5, |a, b| case.folds[a] != case.folds[b], |at, label| fast.scores[[at, label]].into());
    }

    #[test]
    fn online_learning_equals_retraining_for_every_document(case in cases()) {
        let fast = case.bayes().online(&examples(&case.documents), case.labelling, 3);
        case.check(1e-6, |test, other| other < test, |at, label| fast.scores[[at, label]].into());
    }

    #[test]
    fn a_model_scores_as_the_definitions_say(case in cases()) {
        let first = &case.documents[0].labels;
        match NaiveBayes::new(case.counts(&case.documents)) {
            Ok(model) => case.check(1e-11, |_, _| true, |at, label| model.scores(case.documents[at].row())[label]),
            Err(error) => {
                assert_eq!(error, Error::OneClass);
                assert!(case.documents.iter().all(|it| &it.labels == first));
            }
        }
    }

    #[test]
    fn merged_counts_equal_those_of_all_the_documents(case in cases(), cut in any::<prop::sample::Index>()) {
        let (early, late) = case.documents.split_at(cut.index(case.documents.len()));
        let mut merged = case.counts(late);
        merged.merge(&case.counts(early)).unwrap();
        assert_eq!(merged, case.counts(&case.documents));
    }
}

#[test]
fn alpha_must_be_a_positive_number() {
    for alpha in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(
            Bayes::new(Variant::Multinomial).with_alpha(alpha),
            Err(Error::Alpha(_))
        ));
    }
}

#[test]
fn counts_of_different_kinds_do_not_merge() {
    let counts = |variant| Counts::new(Bayes::new(variant), Labelling::Classes(2));
    assert_eq!(
        counts(Variant::Turkel).merge(&counts(Variant::Bernoulli)),
        Err(Error::Unmergeable)
    );
}

#[test]
fn evenly_balanced_evidence_is_an_exact_tie() {
    let document = |features: &[u32], labels: &[u32]| Document {
        features: features.to_vec(),
        values: vec![1.0; features.len()],
        labels: labels.to_vec(),
    };
    let mut counts = Counts::new(Bayes::new(Variant::Turkel), Labelling::Sets(1));
    counts.extend(examples(&[document(&[0], &[0]), document(&[1], &[])]));
    assert_eq!(
        NaiveBayes::new(counts)
            .unwrap()
            .scores(document(&[0, 1], &[]).row()),
        [0.0]
    );
}

#[test]
fn common_features_cross_validate_as_the_definitions_say_and_fractions_are_declined() {
    for (variant, value) in [
        (Variant::Turkel, 1.0),
        (Variant::Bernoulli, 1.0),
        (Variant::Multinomial, 0.3),
    ] {
        let document = |at: u32| Document {
            features: vec![at % 2, 2 + at % 7],
            values: vec![value; 2],
            labels: vec![at % 5],
        };
        let case = Case {
            plain: Plain {
                variant,
                alpha: 1.0,
                prior: Prior::Empirical,
            },
            labelling: Labelling::Sets(5),
            documents: (0..64).map(document).collect(),
            folds: (0..64).map(|at| at % FOLDS).collect(),
        };
        let fast =
            case.bayes()
                .cross_validate(&examples(&case.documents), &case.folds, case.labelling, 0);
        assert_eq!(fast.is_some(), value == 1.0);
        let Some(fast) = fast else { continue };
        case.check(
            2e-5,
            |a, b| case.folds[a] != case.folds[b],
            |at, label| fast.scores[[at, label]].into(),
        );
    }
}
