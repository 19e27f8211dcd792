//! Nothing that depends on labels crosses a fold.

use oldbailey_classifier::{Copies, Dataset, Error, Folds, Labels, Learner, Settings, Tokens};

use crate::{labellings, made_up, text_learners};

fn datasets(texts: &[String]) -> impl Iterator<Item = (Learner, Dataset)> + use<> {
    let tokens = Tokens::new(texts);
    let copies = Copies::find(&tokens);
    let dataset = move |learner| Dataset::new(learner, Settings::default(), &tokens).unwrap();
    let calibrated = (Learner::NbSvm, dataset(Learner::NbSvm).calibrated(&copies));
    let all = text_learners()
        .into_iter()
        .chain([Learner::Yes, Learner::No, Learner::Coinflip]);
    all.map(move |learner| (learner, dataset(learner)))
        .chain([calibrated])
}

#[test]
fn folds_are_even_seeded_and_checked() {
    let folds = Folds::new(103, 10, 5).unwrap();
    assert!((0..10).all(|fold| (10..=11).contains(&folds.split(fold).test.len())));
    assert_eq!(folds, Folds::new(103, 10, 5).unwrap());
    assert_ne!(folds, Folds::new(103, 10, 6).unwrap());
    assert!(matches!(Folds::new(9, 10, 0), Err(Error::Folds { .. })));
}

#[test]
fn changing_a_held_out_label_changes_no_score_in_its_fold() {
    let (texts, topics) = made_up(120, 5);
    let folds = Folds::new(texts.len(), 4, 0).unwrap();
    let own_fold = folds.split(0).test;
    // The new label is either one of the others, or one that nothing else has; it sorts last.
    for new in ["coining", "treason"] {
        let mut changed = topics.clone();
        changed[*own_fold.iter().find(|&&it| topics[it] != new).unwrap()] = new;
        for (learner, dataset) in datasets(&texts) {
            for (before, after) in labellings(&topics).iter().zip(&labellings(&changed)) {
                // A class that only the held-out document has takes a share of any uniform prior.
                if new == "treason" && before == &labellings(&topics)[0] {
                    continue;
                }
                let [before, after] =
                    [before, after].map(|it| dataset.cross_validate(it, &folds).scores);
                let is_same =
                    |it: usize| (0..3).all(|label| before[[it, label]] == after[[it, label]]);
                assert!(
                    own_fold.iter().all(|&it| is_same(it)),
                    "{learner} with {new}"
                );
                assert!(
                    !learner.reads_text() || !(0..texts.len()).all(is_same),
                    "{learner}"
                );
            }
        }
    }
}

#[test]
fn degenerate_folds_give_finite_scores() {
    let mut texts = made_up(30, 6).0;
    (texts[3], texts[4]) = (String::new(), "riot1 theft2 coining3 ".repeat(50_000));
    let sets = (0..30).map(|at| {
        ["everywhere"]
            .into_iter()
            .chain((at == 0).then_some("once"))
    });
    let (labels, folds) = (Labels::sets(sets).unwrap(), Folds::new(30, 5, 0).unwrap());
    for (learner, dataset) in datasets(&texts) {
        let scores = dataset.cross_validate(&labels, &folds).scores;
        assert!(scores.iter().all(|score| score.is_finite()), "{learner}");
        // It has not seen both answers for either label.
        assert!(
            !learner.reads_text() || scores.row(0).iter().all(|&score| score < 0.0),
            "{learner}"
        );
    }
}

#[test]
fn only_nbsvm_cannot_learn_online() {
    let (texts, topics) = made_up(20, 7);
    for (learner, dataset) in datasets(&texts) {
        assert_eq!(
            dataset.online(&labellings(&topics)[1]).is_err(),
            learner == Learner::NbSvm
        );
    }
}
