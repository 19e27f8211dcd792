//! Model files.

use oldbailey_classifier::{FileProblem, Learner, Model};

use crate::{every_model, made_up};

const HEADER: usize = 24;

fn bytes(model: &Model) -> Vec<u8> {
    let mut bytes = Vec::new();
    model.write(&mut bytes).unwrap();
    bytes
}

fn small(learner: Learner) -> Vec<u8> {
    bytes(&Model::train(learner, &[("gin and rum", "drink"), ("beef", "food")]).unwrap())
}

/// Makes the checksum right again.
fn reseal(bytes: &mut [u8]) {
    let checksum = crc32fast::hash(&[&bytes[8..12], &bytes[HEADER..]].concat());
    bytes[20..HEADER].copy_from_slice(&checksum.to_le_bytes());
}

#[test]
fn a_saved_model_answers_exactly_as_it_did() {
    let (folder, texts) = (tempfile::tempdir().unwrap(), made_up(50, 8).0);
    let path = folder.path().join("a.model");
    for mut model in every_model() {
        model.set_note("hide", "charge");
        model.save(&path).unwrap();
        let loaded = Model::load(&path).unwrap();
        assert_eq!(loaded.predict_all(&texts), model.predict_all(&texts));
        assert_eq!(
            (loaded.learner(), loaded.note("hide")),
            (model.learner(), Some("charge"))
        );
        assert_eq!(bytes(&loaded), bytes(&model));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn training_twice_gives_the_same_bytes() {
    assert!(
        every_model()
            .iter()
            .map(bytes)
            .eq(every_model().iter().map(bytes))
    );
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let whole = small(Learner::NbSvm);
    for length in 0..whole.len() {
        let problem = Model::read(&whole[..length]).unwrap_err();
        assert!(matches!(
            (length, problem),
            (..8, FileProblem::NotAModel) | (8.., FileProblem::CutOff)
        ));
    }
    for bit in 0..8 * whole.len() {
        let mut flipped = whole.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        let problem = Model::read(&flipped[..]).unwrap_err();
        assert!(matches!(
            (bit / 8, problem),
            (..8, FileProblem::NotAModel) | (8.., FileProblem::Damaged)
        ));
    }
    assert!(matches!(
        Model::read(&[&whole[..], b"x"].concat()[..]),
        Err(FileProblem::Damaged)
    ));
}

#[test]
fn a_newer_format_and_other_files_are_named_as_such() {
    let mut newer = small(Learner::Multinomial);
    newer[8] = 3;
    reseal(&mut newer);
    assert!(matches!(
        Model::read(&newer[..]),
        Err(FileProblem::Newer(3))
    ));
    assert!(matches!(
        Model::read(&b"id,text\n1,hello\n"[..]),
        Err(FileProblem::NotAModel)
    ));
    assert!(
        Model::load("no-such.model")
            .unwrap_err()
            .to_string()
            .starts_with("no-such.model: ")
    );
}
