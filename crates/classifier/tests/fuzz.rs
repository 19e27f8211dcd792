//! Seeded fuzzing of model files. `OLDBAILEY_FUZZ_ROUNDS` makes it last longer.
//!
//! It is a program of its own, so that it can have a limit on memory.

use std::alloc::System;
use std::panic::catch_unwind;

use cap::Cap;
use fastrand::Rng;
use oldbailey_classifier::{FileProblem, Labels, Learner, Model, Settings, Threshold};

/// The files are a few kilobytes long. Asking for more than this aborts the test.
#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, 32 << 20);

const HEADER: usize = 24;
const TEXTS: [&str; 6] = [
    "gin and rum, 2s.",
    "beef and bread",
    "a quartern of gin",
    "bread, butter and gin",
    "a ſilver ſpoon",
    "the silver watch\nand chain",
];
const TOPICS: [&str; 6] = ["drink", "food", "drink", "food", "plate", "plate"];

/// The body of each learner's file, for classes and for sets.
fn bodies() -> Vec<Vec<u8>> {
    let classes = Labels::classes(TOPICS).unwrap();
    let sets = Labels::sets(TOPICS.map(|topic| [topic])).unwrap();
    let mut bodies = Vec::new();
    for &learner in Learner::ALL.iter().filter(|learner| learner.reads_text()) {
        for labels in [&classes, &sets] {
            let mut model = Model::train_with(learner, Settings::default(), TEXTS, labels).unwrap();
            model.set_note("hide", "charge");
            let mut file = Vec::new();
            model.write(&mut file).unwrap();
            bodies.push(file.split_off(HEADER));
        }
    }
    bodies
}

/// Reads `body` under a header with the right length and checksum, so that it reaches the decoder.
fn read(body: &[u8]) -> Result<Model, FileProblem> {
    let version = 2_u32.to_le_bytes();
    let length = (body.len() as u64).to_le_bytes();
    let checksum = crc32fast::hash(&[&version, body].concat()).to_le_bytes();
    let file = [&b"\x89OBMODEL"[..], &version, &length, &checksum, body].concat();
    Model::read(&file[..])
}

/// The bytes of a number that code is likely to trip on.
fn awkward_number(random: &mut Rng) -> Vec<u8> {
    let floats = [
        f64::NAN,
        f64::INFINITY,
        f64::NEG_INFINITY,
        -1.0,
        0.0,
        -1e30,
        3e38,
    ];
    let float = floats[random.usize(..floats.len())];
    let integer = u64::MAX >> random.u32(..64);
    match random.u8(..5) {
        0 => float.to_le_bytes().into(),
        1 => (float as f32).to_le_bytes().into(),
        2 => integer.to_le_bytes().into(),
        3 => (integer as u32).to_le_bytes().into(),
        _ => random.u32(..4).to_le_bytes().into(),
    }
}

fn mutate(body: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(..body.len());
    let end = body.len().min(start + random.usize(1..=16));
    match random.u8(..10) {
        0 => drop(body.drain(start..end)),
        1 => drop(body.splice(start..start, awkward_number(random))),
        2 => {
            let target = random.usize(..=body.len() - (end - start));
            body.copy_within(start..end, target);
        }
        3 => body[start] ^= 1 << random.u8(..8),
        4 => body[start] = random.u8(..),
        _ => {
            for (byte, new) in body[start..].iter_mut().zip(awkward_number(random)) {
                *byte = new;
            }
        }
    }
}

fn use_in_every_way(model: &Model) {
    let labels = model.labels().len();
    for text in [&TEXTS.join(" "), "gin", "zzyzx", ""] {
        let prediction = model.predict(text);
        assert_eq!(prediction.probabilities.len(), labels);
        assert!(model.decide(&prediction, Threshold::default()).len() <= labels);
        model.explain(text, None).shorten(2);
        model.explain(text, Some(labels - 1));
    }
    assert_eq!(model.telling_words(3).len(), labels);
    model.write(Vec::new()).unwrap();
}

#[test]
fn a_changed_body_is_refused_or_usable() {
    let given = std::env::var("OLDBAILEY_FUZZ_ROUNDS");
    let rounds: u64 = given.map_or(5_000, |rounds| rounds.parse().unwrap());
    let bodies = bodies();
    let mut loaded = 0;
    for round in 0..rounds {
        let mut random = Rng::with_seed(round);
        let mut body = bodies[random.usize(..bodies.len())].clone();
        for _ in 0..random.u8(1..4) {
            mutate(&mut body, &mut random);
        }
        let outcome = catch_unwind(|| read(&body).map(|model| use_in_every_way(&model)));
        match outcome {
            Ok(Ok(())) => loaded += 1,
            Ok(Err(FileProblem::Damaged)) => {}
            other => panic!("round {round}: {other:?}"),
        }
    }
    assert!((rounds / 20..rounds).contains(&loaded), "{loaded} loaded");
}

#[test]
fn a_length_of_a_gigabyte_sets_no_memory_aside_wherever_it_stands() {
    let body = &bodies()[0];
    let length = (1_u64 << 30).to_le_bytes();
    // Without this, the zeros of the length could pass for the end of a smaller model.
    let end = [0xff];
    for start in 0..body.len() - length.len() - end.len() {
        let cut_off = [&body[..start], &length, &end].concat();
        assert!(matches!(read(&cut_off), Err(FileProblem::Damaged)));
    }
}
