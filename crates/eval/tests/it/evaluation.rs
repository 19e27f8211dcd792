//! Cross-validation of any documents.

use oldbailey_classifier::{Copies, Tokens};
use oldbailey_eval::{Experiment, Labels, Learner, Period, Settings, evaluate};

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
    // Without copies, the folds are the matrix's.
    loop {
        let copies = Copies::find(&Tokens::new(&texts(&trials)));
        if copies.count() == 0 {
            break;
        }
        let mut originals = copies.originals().iter().enumerate();
        trials.retain(|_| {
            originals
                .next()
                .is_some_and(|(trial, &original)| trial == original)
        });
    }
    let labels = Labels::sets(
        trials
            .iter()
            .map(|it| it.offences.iter().map(|offence| offence.as_str())),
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
fn copies_give_no_answers_away() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut originals = Vec::new();
    for _ in 0..300 {
        let text: String = (0..12)
            .map(|_| format!("w{}x ", random.u16(..2000)))
            .collect();
        originals.push((text, ["heads", "tails"][random.usize(..2)]));
    }
    for has_reference in [false, true] {
        let twice = originals.iter().chain(&originals);
        let text = |(number, (text, _)): (usize, &(String, _))| {
            format!(
                "{text} ref {}",
                if has_reference { 7000 + number } else { 1 }
            )
        };
        let texts: Vec<String> = twice.clone().enumerate().map(text).collect();
        let labels = Labels::classes(twice.map(|(_, label)| *label)).unwrap();
        let learners = [Learner::NbSvm, Learner::Multinomial];
        let results = evaluate(&texts, &labels, &learners, Settings::default(), 10).unwrap();
        for result in &results {
            assert_eq!(result.copies, 300);
            assert!(
                (0.4..0.6).contains(&result.error_rate),
                "{}",
                result.error_rate
            );
        }
        let mistakes = &results[0].mistakes;
        assert!(mistakes[mistakes.len() / 2].confidence < 0.6);
    }
}

#[test]
fn too_few_different_texts_are_refused_with_the_cause() {
    let texts = ["gin", "beef"].repeat(10);
    let labels = Labels::classes(texts.iter().copied()).unwrap();
    let error = evaluate(&texts, &labels, &[Learner::NbSvm], Settings::default(), 10).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("copies or near copies of only 2 texts")
    );
}

#[test]
fn thousands_of_classes_are_counted_without_a_table_of_all_scores() {
    // Each class has its own word, which one of its three documents lacks.
    let classes = 2500;
    let names: Vec<String> = (0..3 * classes)
        .map(|number| format!("c{}x", number % classes))
        .collect();
    let text = |(number, name): (usize, &String)| {
        format!(
            "{} u{number}a v{number}",
            if number < classes { "nothing" } else { name }
        )
    };
    let texts: Vec<String> = names
        .iter()
        .enumerate()
        .map(text)
        .map(|text| letters_for_digits(&text))
        .collect();
    let labels = Labels::classes(names.iter().map(String::as_str)).unwrap();
    let result = &evaluate(
        &texts,
        &labels,
        &[Learner::Multinomial],
        Settings::default(),
        20,
    )
    .unwrap()[0];
    let counted: usize = result.confusion.values().sum();
    assert_eq!(counted, texts.len());
    assert!(
        (0.33..0.42).contains(&result.error_rate),
        "{}",
        result.error_rate
    );
    let precisions = result
        .labels
        .iter()
        .map(|label| label.average_precision.unwrap());
    let mean = precisions.sum::<f64>() / classes as f64;
    assert!((0.58..0.68).contains(&mean), "{mean}");
}

/// Keeps made-up words from passing for reference numbers.
fn letters_for_digits(text: &str) -> String {
    let letter = |c: char| {
        c.to_digit(10)
            .map_or(c, |digit| char::from(b'a' + digit as u8))
    };
    text.chars().map(letter).collect()
}
