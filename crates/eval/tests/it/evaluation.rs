//! Cross-validation of any documents.

use oldbailey_eval::{Experiment, Labels, Learner, Period, Settings, evaluate, repeated_texts};

use crate::{sample, texts};

#[test]
fn the_counts_of_classes_agree_with_each_other() {
    let trials = sample();
    let labels = Labels::classes(
        trials
            .iter()
            .map(|it| it.categories().first().copied().unwrap_or("none")),
    )
    .unwrap();
    let learners = Learner::parse_list("no,multinomial,nbsvm").unwrap();
    let evaluations =
        evaluate(&texts(&trials), &labels, &learners, Settings::default(), 3).unwrap();
    for it in &evaluations {
        let wrong: usize = it
            .confusion
            .iter()
            .filter(|((truth, answer), _)| truth != answer)
            .map(|it| it.1)
            .sum();
        let false_positives: usize = it
            .labels
            .iter()
            .map(|label| label.tally.false_positives)
            .sum();
        assert_eq!([wrong, false_positives, it.mistakes.len()], [it.errors; 3]);
        assert_eq!(it.confusion.values().sum::<usize>(), trials.len());
        assert!(
            it.mistakes
                .is_sorted_by(|a, b| a.confidence >= b.confidence)
        );
    }
    assert_eq!(
        evaluations[0].errors,
        trials.len() - labels.counts(0..trials.len()).iter().max().unwrap()
    );
    assert!(evaluations[2].errors < evaluations[1].errors);
    assert!(
        evaluations[2].calibration_error < Some(0.03),
        "{:?}",
        evaluations[2].calibration_error
    );
}

#[test]
fn sets_are_counted_as_the_matrix_counts_them() {
    let mut trials = sample();
    trials.retain(|trial| Period::Decade(1830).contains(trial.date));
    let labels = Labels::sets(
        trials
            .iter()
            .map(|it| it.offences.iter().map(String::as_str)),
    )
    .unwrap();
    let learners = vec![Learner::Tfidf(15)];
    let evaluation =
        &evaluate(&texts(&trials), &labels, &learners, Settings::default(), 10).unwrap()[0];
    let matrix = Experiment {
        learners,
        ..Experiment::default()
    }
    .run(&trials)
    .unwrap();
    let cells: Vec<_> = matrix.periods[0]
        .cells
        .iter()
        .filter(|cell| !cell.is_category())
        .collect();
    assert!(cells.len() > 3);
    for cell in cells {
        let label = evaluation
            .labels
            .iter()
            .find(|it| it.label == cell.offence)
            .unwrap();
        assert_eq!(
            (label.tally, label.average_precision),
            (cell.outcomes[0].tally, cell.outcomes[0].average_precision)
        );
    }
}

#[test]
fn repeats_are_counted_after_the_first() {
    assert_eq!(repeated_texts(&["a", "b", "a", "a", "A"]), 2);
}
