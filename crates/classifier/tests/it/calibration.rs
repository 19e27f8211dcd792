//! `nbsvm` is no surer than its data allow, and learns what little they do show.

use oldbailey_classifier::{Labels, Learner, Model, Settings};

use crate::{labellings, made_up};

/// Words of no meaning, from a large stock.
fn noise(random: &mut fastrand::Rng, words: usize) -> String {
    let word = |_| {
        String::from_iter([
            random.lowercase(),
            random.lowercase(),
            random.char('a'..='e'),
            ' ',
        ])
    };
    (0..words).map(word).collect()
}

fn train(examples: &[(String, &str)]) -> Model {
    Model::train(Learner::NbSvm, examples).unwrap()
}

/// The mean stated probability, and the share of answers that are right.
fn stated_and_right(model: &Model, tests: &[(String, &str)]) -> (f64, f64) {
    let (mut stated, mut right) = (0.0, 0.0);
    for (text, class) in tests {
        let prediction = model.predict(text);
        stated += prediction.probability;
        right += f64::from(prediction.label == *class);
    }
    (stated / tests.len() as f64, right / tests.len() as f64)
}

#[test]
fn copies_in_the_training_do_not_make_it_surer() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut example = |_| {
        (
            noise(&mut random, 40),
            ["guilty", "guilty", "acquitted"][random.usize(..3)],
        )
    };
    let once: Vec<_> = (0..500).map(&mut example).collect();
    let tests: Vec<_> = (0..3000).map(&mut example).collect();
    let (stated, right) = stated_and_right(&train(&[&once[..], &once].concat()), &tests);
    assert!((stated - right).abs() < 0.04, "{stated} against {right}");
}

#[test]
fn one_example_against_nine_justifies_little() {
    let (mut stated, mut right) = (0.0, 0.0);
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut example = |number: usize| {
            let text = format!("to you and {}", noise(&mut random, 12));
            (
                text,
                if number.is_multiple_of(10) {
                    "spam"
                } else {
                    "ham"
                },
            )
        };
        let model = train(&Vec::from_iter((0..10).map(&mut example)));
        let result = stated_and_right(&model, &Vec::from_iter((0..100).map(&mut example)));
        stated += result.0 / 20.0;
        right += result.1 / 20.0;
    }
    assert!(
        stated <= right + 0.01 && stated > 0.7,
        "{stated} against {right}"
    );
}

#[test]
fn a_text_with_no_known_word_gets_the_training_shares() {
    let (mut texts, topics) = made_up(300, 2);
    texts[0].push('!');
    for labels in labellings(&topics) {
        let model =
            Model::train_with(Learner::NbSvm, Settings::default(), &texts, &labels).unwrap();
        let mostly_unknown = format!("{} riot1", noise(&mut fastrand::Rng::with_seed(0), 3000));
        for (text, tolerance) in [("", 1e-5), ("zebra okapi!", 1e-5), (&mostly_unknown, 0.05)] {
            let probabilities = model.predict(text).probabilities;
            for (probability, count) in probabilities.iter().zip(labels.counts(0..300)) {
                assert!(
                    (probability - count as f64 / 300.0).abs() < tolerance,
                    "{probabilities:?}"
                );
            }
            let explanation = model.explain(text, Some(0));
            let parts = explanation.words.iter().chain(&explanation.baseline);
            assert!((parts.map(|part| part.weight).sum::<f64>() - explanation.score).abs() < 1e-4);
        }
    }
}

#[test]
fn a_rare_word_that_marks_a_small_class_is_learned() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut text = |marker: &str| {
        format!(
            "{}{marker} {}",
            noise(&mut random, 30),
            noise(&mut random, 30)
        )
    };
    let mut examples: Vec<_> = (0..4000)
        .map(|number| ["theft", "fraud"][number % 2])
        .map(|class| (text(class), class))
        .collect();
    for (marker, count) in [("piracy", 2), ("treason", 6)] {
        examples.extend((0..count).map(|_| (text(marker), marker)));
    }
    let model = train(&examples);
    for marker in ["piracy", "treason"] {
        assert_eq!(
            model.telling_words(1)[model.find_label(marker).unwrap()][0].words,
            marker
        );
        assert_eq!(model.predict(&text(marker)).label, marker);
    }
}

#[test]
fn a_thousand_classes_learn_their_keywords_from_two_examples_each() {
    let mut random = fastrand::Rng::with_seed(4);
    let names: Vec<String> = (0..1000).map(|number| format!("k{number}")).collect();
    let mut text = |name: &String| {
        format!(
            "{}{name} {}",
            noise(&mut random, 10),
            noise(&mut random, 10)
        )
    };
    let twice = names.iter().chain(&names);
    let labels = Labels::classes(twice.clone().map(String::as_str)).unwrap();
    let texts: Vec<String> = twice.map(&mut text).collect();
    let model = Model::train_with(Learner::NbSvm, Settings::default(), texts, &labels).unwrap();
    let right = names
        .iter()
        .filter(|name| model.predict(&text(name)).label == *name)
        .count();
    assert!(right >= 980, "{right}");
}
