//! The NB-SVM.

use oldbailey_bayes::{Labelling, NbSvm, UNTRAINED};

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
    // These fill one lane, part of four, and two groups of sixteen with some left over.
    for labels in [2, 17, 35] {
        let documents = documents(40 * labels + 50, labels as u32);
        let (test, train) = documents.split_at(50);
        let rows: Vec<_> = test.iter().map(Document::row).collect();
        let (held_out, _) =
            NbSvm::new(0).hold_out(&examples(train), &rows, Labelling::Sets(labels), 1);
        for ((at, label), &score) in held_out.scores.indexed_iter() {
            assert_eq!(
                score > 0.0,
                test[at].labels == [label as u32],
                "{labels} labels"
            );
        }
        assert!(
            held_out
                .telling
                .iter()
                .zip(0..)
                .all(|(telling, label)| telling[0].0 == label)
        );
    }
}

#[test]
fn stored_weights_score_as_the_solver_does() {
    let (documents, labelling) = (documents(300, 20), Labelling::Classes(20));
    let rows: Vec<_> = documents.iter().map(Document::row).collect();
    let (held_out, naive) = NbSvm::new(0).hold_out(&examples(&documents), &rows, labelling, 0);
    let weights = NbSvm::new(0)
        .fit(&examples(&documents), labelling, usize::MAX)
        .blend(2.0, 0.5);
    for ((at, label), margin) in held_out.scores.indexed_iter() {
        let expected = 2.0 * margin + 0.5 * naive[[at, label]];
        assert!((weights.scores(rows[at])[label] - expected).abs() < 1e-4);
    }
}

#[test]
fn pruning_keeps_the_strongest_weights() {
    let documents = documents(300, 3);
    let weights = NbSvm::new(0)
        .fit(&examples(&documents), Labelling::Sets(3), 9)
        .blend(1.0, 0.0);
    let kept: Vec<_> = (0..160)
        .filter(|&feature| weights.weight(feature, 0) != 0.0)
        .collect();
    assert_eq!(kept, [0, 1, 2]);
}

#[test]
fn a_label_on_no_document_or_on_every_one_says_no() {
    let mut documents = documents(20, 2);
    documents
        .iter_mut()
        .for_each(|document| document.labels.push(2));
    let (held_out, _) = NbSvm::new(0).hold_out(
        &examples(&documents),
        &[documents[0].row()],
        Labelling::Sets(4),
        0,
    );
    assert_eq!(held_out.scores.row(0).to_vec()[2..], [UNTRAINED; 2]);
}

#[test]
fn one_hyperplane_ranks_the_positives_first() {
    let documents = documents(200, 10);
    let plane = NbSvm::for_few_labels(0).separate(&examples(&documents[..50]));
    let (yes, no): (Vec<_>, Vec<_>) = documents[50..].iter().partition(|it| it.labels == [0]);
    assert!(yes.iter().all(|yes| {
        no.iter()
            .all(|no| plane.score(yes.row()) > plane.score(no.row()))
    }));
}
