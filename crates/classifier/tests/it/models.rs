//! Predictions and explanations.

use oldbailey_classifier::{Error, Labelling, Labels, Learner, Model, Settings, Threshold};

use crate::{every_model, made_up, text_learners};

#[test]
fn models_are_send_and_sync() {
    let model = Model::train(Learner::NbSvm, &[("gin", "drink"), ("beef", "food")]).unwrap();
    let shared = std::sync::Arc::new(model);
    assert_eq!(
        std::thread::spawn(move || shared.predict("gin").label.to_owned())
            .join()
            .unwrap(),
        "drink"
    );
}

#[test]
fn learners_names_read_back() {
    let learners = Learner::parse_list("Turkel, tfidf:15,tfidf:50,tfidf-bigrams:3,NBSVM").unwrap();
    let names: Vec<_> = learners.iter().map(Learner::to_string).collect();
    assert_eq!(
        names.join(","),
        "yes,no,coinflip,words,bigrams,tfidf,tfidf-bigrams,tfidf:50,tfidf-bigrams:3,nbsvm"
    );
    for name in ["", "svm", "tfidf:0", "tfidf:x", "words:3"] {
        assert!(
            matches!(name.parse::<Learner>(), Err(Error::UnknownLearner(_))),
            "{name}"
        );
    }
}

#[test]
fn every_learner_learns_and_gives_proper_probabilities() {
    let (texts, topics) = made_up(200, 1);
    for model in every_model() {
        let predictions = model.predict_all(&texts);
        let right = predictions
            .iter()
            .zip(&topics)
            .filter(|(it, topic)| it.label == **topic)
            .count();
        assert!(right > 100, "{} got {right}", model.learner());
        for (prediction, text) in predictions.iter().zip(&texts) {
            assert_eq!(prediction, &model.predict(text));
            assert!(
                prediction
                    .probabilities
                    .iter()
                    .all(|it| (0.0..=1.0).contains(it))
            );
            let sum: f64 = prediction.probabilities.iter().sum();
            assert!(matches!(model.labelling(), Labelling::Sets(_)) || (sum - 1.0).abs() < 1e-12);
        }
    }
}

#[test]
fn contributions_add_up_to_the_score() {
    let text = &made_up(1, 2).0[0];
    for model in every_model() {
        for (label, most) in [(0, usize::MAX), (1, 3), (2, 0)] {
            let mut explanation = model.explain(text, Some(label));
            explanation.shorten(most);
            let sum: f64 = explanation
                .words
                .iter()
                .chain(&explanation.baseline)
                .map(|it| it.weight)
                .sum();
            assert!(
                (sum - explanation.score).abs() < 1e-4,
                "{}: {explanation:?}",
                model.learner()
            );
            if let Some(working) = &explanation.working {
                let own = working
                    .classes
                    .iter()
                    .find(|it| it.class == explanation.label)
                    .unwrap();
                assert!((own.posterior - explanation.probability).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn a_labels_most_telling_words_are_its_own() {
    for model in every_model() {
        let theft = &model.telling_words(3)[2];
        assert!(
            theft.len() == 3 && theft[0].words.contains("theft"),
            "{}: {theft:?}",
            model.learner()
        );
    }
}

#[test]
fn empty_unknown_and_very_long_texts_have_defined_answers() {
    let long = "theft1 riot2 coining3 ".repeat(50_000);
    for model in every_model() {
        for (text, is_known) in [("", false), ("zebra, okapi!", false), (&long[..], true)] {
            let prediction = model.predict(text);
            assert!(
                prediction
                    .probabilities
                    .iter()
                    .chain(&prediction.scores)
                    .all(|it| it.is_finite())
            );
            assert_eq!(prediction.has_known_word, is_known);
        }
    }
}

#[test]
fn a_higher_threshold_gives_the_label_less_often() {
    let (texts, topics) = made_up(300, 3);
    let model = Model::train(
        Learner::NbSvm,
        &texts.iter().zip(topics).collect::<Vec<_>>(),
    )
    .unwrap();
    let predictions = model.predict_all(&made_up(200, 4).0);
    let riots = |threshold| {
        predictions
            .iter()
            .filter(|it| model.decide(it, threshold) == [1])
            .count()
    };
    let counts = [0.0, 0.1, 0.5, 0.9].map(|least| riots(Threshold::For(1, least)));
    assert!(
        counts[0] == 200 && counts.is_sorted_by(|a, b| a > b),
        "{counts:?}"
    );
    assert!(
        predictions
            .iter()
            .all(|it| model.decide(it, Threshold::All(0.8)).is_empty() == (it.probability < 0.8))
    );
}

#[test]
fn what_cannot_be_trained_says_why() {
    let labels = Labels::classes(["a", "b"]).unwrap();
    let train =
        |learner, texts: &[&str]| Model::train_with(learner, Settings::default(), texts, &labels);
    assert!(matches!(
        train(Learner::Coinflip, &["x", "y"]),
        Err(Error::IgnoresText(_))
    ));
    assert!(matches!(
        train(Learner::NbSvm, &["x"]),
        Err(Error::Mismatch { .. })
    ));
    assert!(
        text_learners()
            .into_iter()
            .all(|it| matches!(train(it, &["", " "]), Err(Error::NoFeatures(_))))
    );
    let names: Vec<_> = (0..=Labels::MOST)
        .map(|number| number.to_string())
        .collect();
    assert!(matches!(
        Labels::classes(names.iter().map(String::as_str)),
        Err(Error::TooManyLabels(_))
    ));
}

#[test]
fn counting_in_batches_gives_the_same_model() {
    let (texts, topics) = made_up(100, 0);
    let labels = Labels::classes(topics).unwrap();
    // Spaces change no count, but make the texts too long for one batch.
    let padded = texts.iter().map(|text| text.clone() + &" ".repeat(700_000));
    let settings = Settings::default();
    let whole = Model::train_with(Learner::Multinomial, settings, &texts, &labels).unwrap();
    let in_batches = Model::train_with(Learner::Multinomial, settings, padded, &labels).unwrap();
    assert_eq!(in_batches.predict_all(&texts), whole.predict_all(&texts));
}
