//! Measures, against published and hand-worked values.

use oldbailey_eval::{Tally, average_precision, calibration_error};

#[track_caller]
fn assert_near(found: Option<f64>, expected: f64) {
    assert!(
        (found.unwrap() - expected).abs() < 1e-4,
        "{found:?} is not {expected}"
    );
}

#[test]
fn rates_and_ratios() {
    let tally = Tally {
        hits: 9,
        misses: 3,
        false_positives: 6,
        correct_negatives: 82,
    };
    assert_eq!(
        (tally.miss_ratio(), tally.false_positive_ratio()),
        (0.3, 0.6)
    );
    assert_eq!(
        [tally.error_rate(), tally.precision(), tally.recall()],
        [0.09, 0.6, 0.75].map(Some)
    );
    assert_near(tally.f1(), 2.0 / 3.0);
}

#[test]
fn undefined_measures_are_none() {
    let never_yes = Tally {
        misses: 3,
        correct_negatives: 5,
        ..Tally::default()
    };
    assert_eq!(
        (never_yes.precision(), never_yes.recall()),
        (None, Some(0.0))
    );
    assert_eq!(
        (Tally::default().f1(), average_precision([(1.0, false)])),
        (None, None)
    );
}

#[test]
fn wilsons_interval_for_81_of_263_is_newcombes_example() {
    let interval = Tally {
        hits: 81,
        misses: 182,
        ..Tally::default()
    }
    .recall_interval()
    .unwrap();
    assert_near(Some(interval.low), 0.2553);
    assert_near(Some(interval.high), 0.3662);
}

#[test]
fn average_precision_takes_ties_as_one_step() {
    assert_near(
        average_precision([(0.1, false), (0.4, false), (0.35, true), (0.8, true)]),
        5.0 / 6.0,
    );
    assert_near(average_precision((0..100).map(|at| (0.5, at == 0))), 0.01);
    let tied = [
        (3.0, true),
        (2.0, true),
        (2.0, false),
        (2.0, true),
        (0.0, false),
        (-0.0, true),
    ];
    assert_near(
        average_precision(tied),
        (1.0 + 2.0 * 0.75 + 4.0 / 6.0) / 4.0,
    );
}

#[test]
fn calibration_error_weighs_each_bin_by_its_size() {
    let forecasts = [
        (0.25, true),
        (0.25, false),
        (0.25, false),
        (0.25, false),
        (1.0, false),
    ];
    assert_near(calibration_error(forecasts), 0.2);
}
