//! Values worked by hand, which agree with scikit-learn 1.9.

use oldbailey_classifier::Learner::{Bernoulli, Complement, Multinomial};
use oldbailey_classifier::{Error, Labels, Learner, Model, Prior, Settings};

const TEXTS: [&str; 4] = [
    "stole watch watch",
    "stole coat",
    "stole purse",
    "struck coat",
];
const THEFT: usize = 1;

fn train(learner: Learner, settings: Settings) -> Result<Model, Error> {
    Model::train_with(
        learner,
        settings,
        TEXTS,
        &Labels::classes(["theft", "theft", "theft", "assault"])?,
    )
}

fn model(learner: Learner) -> Model {
    train(learner, Settings::default()).unwrap()
}

#[test]
fn posteriors() {
    for (learner, prior, text, expected, tolerance) in [
        (
            Multinomial,
            Prior::Empirical,
            "stole coat",
            49.0 / 61.0,
            1e-13,
        ),
        (
            Multinomial,
            Prior::Empirical,
            "stole coat zebra",
            49.0 / 61.0,
            1e-13,
        ),
        (
            Multinomial,
            Prior::Empirical,
            "struck coat",
            49.0 / 145.0,
            1e-13,
        ),
        (Multinomial, Prior::Empirical, "", 0.75, 1e-13),
        (
            Multinomial,
            Prior::Uniform,
            "stole coat",
            49.0 / 85.0,
            1e-13,
        ),
        (Bernoulli, Prior::Empirical, "stole coat", 0.893595, 5e-7),
        (Complement, Prior::Empirical, "stole coat", 0.576471, 5e-7),
    ] {
        let model = train(
            learner,
            Settings {
                prior,
                ..Settings::default()
            },
        )
        .unwrap();
        let prediction = model.predict(text);
        assert!(
            (prediction.probabilities[THEFT] - expected).abs() < tolerance,
            "{learner} {text}"
        );
        assert_eq!(
            prediction.label,
            if expected > 0.5 { "theft" } else { "assault" }
        );
        assert_eq!(prediction.has_known_word, !text.is_empty());
    }
}

#[test]
fn a_long_text_has_a_finite_probability_and_still_ranks() {
    let model = model(Multinomial);
    let log_odds = |times| model.explain(&"stole ".repeat(times), Some(THEFT)).score;
    assert!((log_odds(1000) - 848.39647).abs() < 5e-6);
    assert!(log_odds(1001) > log_odds(1000));
    assert_eq!(
        model.predict(&"stole ".repeat(1000)).probabilities,
        [0.0, 1.0]
    );
}

#[test]
fn the_working_is_bayes_rule() {
    let working = model(Multinomial)
        .explain("stole coat", None)
        .working
        .unwrap();
    let theft = &working.classes[THEFT];
    let evidence = 0.75 * (4.0 / 12.0) * (2.0 / 12.0) + 0.25 * (1.0 / 7.0) * (2.0 / 7.0);
    let found = [
        theft.prior,
        theft.log_likelihood.exp(),
        working.log_evidence.exp(),
        theft.posterior,
    ];
    for (found, expected) in found
        .into_iter()
        .zip([0.75, 1.0 / 18.0, evidence, 49.0 / 61.0])
    {
        assert!(
            (found - expected).abs() < 1e-13,
            "{found} is not {expected}"
        );
    }
}

#[test]
fn bad_alpha_and_one_class_are_refused() {
    for alpha in [0.0, -1.0, f64::NAN] {
        let error = train(
            Multinomial,
            Settings {
                alpha,
                ..Settings::default()
            },
        )
        .unwrap_err();
        assert!(
            error
                .to_string()
                .contains("alpha must be a positive number")
        );
    }
    let error = Model::train(Multinomial, &TEXTS.map(|text| (text, "theft"))).unwrap_err();
    assert!(error.to_string().contains("only one class"));
}
