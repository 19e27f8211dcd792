//! The matrix and its protocols, on the invented sample.

use oldbailey_corpus::{Decade, Trial, decade_of};
use oldbailey_eval::{CurveKind, Error, Experiment, Learner, Matrix, Period, Protocol, Tally};

use crate::sample;

const LARCENY: &str = "theft/simpleLarceny";

fn experiment(learners: &str) -> Experiment {
    Experiment {
        learners: Learner::parse_list(learners).unwrap(),
        ..Experiment::default()
    }
}

fn larceny(learners: &str) -> Experiment {
    Experiment {
        period: Some(Period::TURKEL),
        offences: vec![LARCENY.into()],
        ..experiment(learners)
    }
}

fn only_tally(matrix: &Matrix) -> Tally {
    matrix.periods[0].cells[0].outcomes[0].tally
}

#[test]
fn a_cell_does_not_depend_on_what_else_was_asked_for() {
    let trials = sample();
    let all = Experiment::default().run(&trials).unwrap();
    let one = Experiment {
        offences: vec![LARCENY.into()],
        ..experiment("nbsvm,coinflip")
    };
    let thirties: Vec<Trial> = trials
        .into_iter()
        .filter(|it| Period::Decade(1830).contains(it.date))
        .collect();
    let alone = &one.run(&thirties).unwrap().periods[0].cells[0];
    let among = all.periods[1]
        .cells
        .iter()
        .find(|cell| cell.offence == LARCENY)
        .unwrap();
    assert_eq!(
        [&alone.outcomes[0], &alone.outcomes[1]],
        [&among.outcomes[8], &among.outcomes[2]]
    );
}

#[test]
fn small_cells_are_listed_apart() {
    let matrix = experiment("no").run(&sample()).unwrap();
    for row in &matrix.periods {
        assert!(row.cells.iter().all(|cell| cell.positives >= 10));
        assert!(
            !row.too_small.is_empty()
                && row
                    .too_small
                    .iter()
                    .all(|it| (1..10).contains(&it.positives))
        );
    }
}

#[test]
fn with_shuffled_labels_no_learner_beats_chance() {
    let mut trials = sample();
    let mut offences: Vec<_> = trials.iter().map(|trial| trial.offences.clone()).collect();
    fastrand::Rng::with_seed(0).shuffle(&mut offences);
    trials
        .iter_mut()
        .zip(offences)
        .for_each(|(trial, offences)| trial.offences = offences);
    let everything = Period::Range(trials[0].date, trials[trials.len() - 1].date);
    let experiment = Experiment {
        period: Some(everything),
        ..larceny("turkel,multinomial,bernoulli,complement,nbsvm")
    };
    let cell = &experiment.run(&trials).unwrap().periods[0].cells[0];
    let share = cell.positives as f64 / trials.len() as f64;
    for (outcome, learner) in cell.outcomes.iter().zip(&experiment.learners) {
        let tally = outcome.tally;
        let false_alarms =
            tally.false_positives as f64 / (tally.total() - tally.positives()) as f64;
        // Both margins are about three standard errors.
        assert!(tally.recall().unwrap() - false_alarms < 0.08, "{learner}");
        assert!(
            outcome.average_precision.unwrap() < share + 0.04,
            "{learner}"
        );
    }
}

#[test]
fn the_detail_is_of_the_best_learner_and_its_worst_mistakes() {
    let matrix = larceny("yes,words,nbsvm,tfidf").run(&sample()).unwrap();
    let cell = &matrix.periods[0].cells[0];
    let detail = cell.detail.as_ref().unwrap();
    assert_eq!((detail.learner, detail.telling_words.len()), (2, 15));
    assert!(
        detail
            .misses
            .iter()
            .all(|it| it.offences.contains(&cell.offence) && it.score <= 0.0)
    );
    assert!(
        !detail.false_positives.is_empty()
            && detail
                .false_positives
                .is_sorted_by(|a, b| a.score >= b.score)
    );
    let by_offence = &cell.outcomes[0].false_positives_by_offence;
    assert!(
        by_offence.iter().map(|it| it.trials).sum::<usize>()
            >= cell.outcomes[0].tally.false_positives
    );
    assert!(by_offence.iter().all(|it| it.offence != LARCENY));
}

#[test]
fn the_sweep_agrees_with_each_k_run_alone() {
    let trials = sample();
    let curves = Experiment {
        sweep: vec![50, 5],
        ..larceny("no")
    }
    .run(&trials)
    .unwrap()
    .curves;
    assert_eq!((curves.len(), curves[0].kind), (1, CurveKind::Sweep));
    for (point, k) in curves[0].points.iter().zip([5, 50]) {
        let alone = larceny(&format!("tfidf:{k}")).run(&trials).unwrap();
        assert_eq!((point.x, point.tally), (k, only_tally(&alone)));
    }
}

#[test]
fn an_online_curve_ends_at_the_cells_tally() {
    let matrix = Experiment {
        protocol: Protocol::Online,
        ..larceny("tfidf:50")
    }
    .run(&sample())
    .unwrap();
    let points = &matrix.curves[0].points;
    assert!(points.iter().all(|point| point.tally.total() == point.x));
    assert_eq!(points.last().unwrap().tally, only_tally(&matrix));
}

#[test]
fn a_learning_curve_searches_only_the_rest() {
    let matrix = Experiment {
        learning_curve: vec![10, 200],
        ..larceny("nbsvm")
    }
    .run(&sample())
    .unwrap();
    let [few, many] = matrix.curves[0].points[..] else {
        panic!("{:?}", matrix.curves)
    };
    assert_eq!(
        [few, many].map(|it| it.x + it.tally.total()),
        [matrix.periods[0].trials; 2]
    );
    assert!(many.tally.f1() > few.tally.f1());
}

#[test]
fn transfer_never_trains_on_the_decade_that_it_tests() {
    let mut trials = sample();
    let forties = trials.iter_mut().filter(|trial| trial.date.year() >= 1840);
    forties.step_by(2).for_each(|trial| {
        trial.offences = vec!["damage/novel".into()];
        trial.text.insert_str(0, "unmistakable ");
    });
    let transfer = Experiment {
        protocol: Protocol::Transfer,
        ..experiment("multinomial,nbsvm")
    };
    let matrix = transfer.run(&trials).unwrap();
    assert!(
        matrix
            .periods
            .iter()
            .map(|row| row.period)
            .eq([1830, 1840].map(Period::Decade))
    );
    let cell = |name| {
        matrix.periods[1]
            .cells
            .iter()
            .find(|cell| cell.offence == name)
            .unwrap()
    };
    assert!(
        cell("damage/novel")
            .outcomes
            .iter()
            .all(|it| it.tally.hits == 0)
    );
    assert!(cell(LARCENY).outcomes.iter().all(|it| it.tally.hits > 0));
}

#[test]
fn what_cannot_run_says_why() {
    let trials = sample();
    let error = |experiment: Experiment, trials| experiment.run(trials).unwrap_err();
    let with = |protocol| Experiment {
        protocol,
        ..Experiment::default()
    };
    assert!(
        with(Protocol::Online)
            .check()
            .unwrap_err()
            .to_string()
            .contains("`nbsvm` can't learn")
    );
    assert!(matches!(
        error(with(Protocol::Transfer), &trials[..50]),
        Error::NoNextDecade
    ));
    assert!(matches!(
        error(experiment("no"), &trials[..4]),
        Error::FewerTrialsThanFolds { trials: 4, .. }
    ));
    assert!(matches!(error(experiment("no"), &[]), Error::NoCells));
    let too_long = Experiment {
        learning_curve: vec![5000],
        ..experiment("no")
    };
    assert!(matches!(
        error(too_long, &trials),
        Error::NothingToSearch(5000)
    ));
}

#[test]
fn a_decade_at_a_time_gives_the_same_matrix() {
    let trials = sample();
    for protocol in [Protocol::Folds(5), Protocol::Online, Protocol::Transfer] {
        let experiment = Experiment {
            protocol,
            ..experiment("coinflip,tfidf-bigrams,bernoulli")
        };
        let decades = trials.chunk_by(|a, b| decade_of(a.date) == decade_of(b.date));
        let decades = decades.map(|trials| {
            let trials = trials.to_vec();
            Ok::<_, Error>(Decade { trials, share: 0.0 })
        });
        let by_decade = experiment.run_by_decade(decades, |_| ()).unwrap();
        assert_eq!(by_decade, experiment.run(&trials).unwrap());
    }
}
