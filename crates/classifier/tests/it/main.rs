//! Learners and models, as a library's user sees them.

mod calibration;
mod files;
mod held_out;
mod models;
mod textbook;

use oldbailey_classifier::{Labels, Learner, Model, Settings};

const TOPICS: [&str; 3] = ["coining", "riot", "theft"];

fn text_learners() -> Vec<Learner> {
    Learner::parse_list("words,bigrams,tfidf,tfidf-bigrams,multinomial,bernoulli,complement,nbsvm")
        .unwrap()
}

/// Texts whose words lean toward their topic, without settling it.
fn made_up(count: usize, seed: u64) -> (Vec<String>, Vec<&'static str>) {
    let mut random = fastrand::Rng::with_seed(seed);
    let document = |_| {
        let topic = [0, 1, 2, 2, 2][random.usize(..5)];
        let length = random.usize(8..30);
        let word = |_| {
            let leaning = if random.u8(..4) == 0 {
                topic
            } else {
                random.usize(..3)
            };
            format!("{}{} ", TOPICS[leaning], random.u8(..6))
        };
        ((0..length).map(word).collect::<String>(), TOPICS[topic])
    };
    (0..count).map(document).unzip()
}

/// The topics as classes, and as sets in which some documents have two labels.
fn labellings(topics: &[&str]) -> [Labels; 2] {
    let sets = topics
        .iter()
        .enumerate()
        .map(|(at, &topic)| [topic].into_iter().chain((at % 7 == 0).then_some("riot")));
    [
        Labels::classes(topics.iter().copied()).unwrap(),
        Labels::sets(sets).unwrap(),
    ]
}

/// Every learner's model, of classes and of sets.
fn every_model() -> Vec<Model> {
    let (texts, topics) = made_up(150, 0);
    let train = |learner| {
        labellings(&topics)
            .map(|labels| Model::train_with(learner, Settings::default(), &texts, &labels).unwrap())
    };
    text_learners().into_iter().flat_map(train).collect()
}
