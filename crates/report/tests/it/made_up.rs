//! Made-up results to report on.

use std::collections::BTreeMap;

use fastrand::Rng;
use jiff::civil::date;
use oldbailey_corpus::Hide;
use oldbailey_eval::{
    Cell, Curve, CurveKind, CurvePoint, Detail, Example, Matrix, OffenceCount, Outcome, Period,
    PeriodResult, Protocol, SmallCell, Tally, TopLabel,
};
use oldbailey_report::{Provenance, Report};

pub(crate) const TRIALS: usize = 2000;
pub(crate) const LEARNERS: [&str; 9] = [
    "yes",
    "no",
    "coinflip",
    "words",
    "bigrams",
    "tfidf",
    "tfidf-bigrams",
    "multinomial",
    "nbsvm",
];
pub(crate) const HOSTILE: &str = "=</script><script>alert(\"x\")</script>'&<img src=x>\u{1b}[2J";

pub(crate) fn provenance() -> Provenance {
    Provenance {
        trials: 6000,
        files: 12,
        fingerprint: "0123abcd".into(),
        version: "1.2.3".into(),
        ..Provenance::default()
    }
}

pub(crate) fn tally(positives: usize, hits: usize, false_positives: usize) -> Tally {
    let correct_negatives = TRIALS - positives - false_positives;
    Tally {
        hits,
        misses: positives - hits,
        false_positives,
        correct_negatives,
    }
}

/// A cell from each learner's hits and false positives. The last learner has the detail.
pub(crate) fn cell(offence: &str, positives: usize, answers: &[(usize, usize)]) -> Cell {
    let outcome = |&(hits, false_positives): &(usize, usize)| Outcome {
        tally: tally(positives, hits, false_positives),
        average_precision: Some((hits + 1) as f64 / (positives + false_positives + 1) as f64),
        false_positives_by_offence: Vec::from_iter((false_positives > 0).then(|| OffenceCount {
            offence: "theft/other".into(),
            trials: false_positives,
        })),
    };
    let example = |id: &str| Example {
        id: id.into(),
        date: date(1785, 2, 23),
        link: format!("https://example.org/record/{id}"),
        opening: "A made-up person was indicted for stealing a made-up kettle".into(),
        offences: vec!["theft/grandLarceny".into()],
        score: 1.0,
    };
    let detail = Detail {
        learner: answers.len() - 1,
        telling_words: vec!["kettle".into(), "by night".into()],
        misses: vec![example("t1")],
        false_positives: vec![example("t2")],
    };
    let outcomes = answers.iter().map(outcome).collect();
    Cell {
        offence: offence.into(),
        positives,
        outcomes,
        detail: Some(detail),
    }
}

/// A matrix of decades from the 1780s on, each with one cell that was too small.
pub(crate) fn matrix(learners: &[&str], decades: Vec<Vec<Cell>>) -> Matrix {
    let top_label = |nth| TopLabel {
        trials: TRIALS,
        right_category: 1000 + nth,
        right_offence: 500 + nth,
    };
    let period = |(cells, nth): (_, i16)| PeriodResult {
        period: Period::Decade(1780 + 10 * nth),
        trials: TRIALS,
        cells,
        too_small: vec![SmallCell {
            offence: "kill/pettyTreason".into(),
            positives: 2,
        }],
        top_label: (0..learners.len()).map(top_label).collect(),
    };
    Matrix {
        protocol: Protocol::Folds(10),
        learners: learners.iter().map(|&name| name.into()).collect(),
        periods: decades.into_iter().zip(0..).map(period).collect(),
        curves: Vec::new(),
    }
}

/// Two decades and three learners.
pub(crate) fn small() -> Matrix {
    let first = vec![
        cell("kill/murder", 20, &[(0, 0), (4, 30), (15, 2)]),
        cell("theft", 1500, &[(0, 0), (1400, 300), (1490, 12)]),
        cell("theft/burglary", 100, &[(0, 0), (60, 200), (90, 5)]),
    ];
    let second = vec![cell("theft/burglary", 150, &[(0, 0), (75, 150), (149, 0)])];
    matrix(&["no", "tfidf", "nbsvm"], vec![first, second])
}

pub(crate) fn one_cell(learners: &[&str], answers: &[(usize, usize)]) -> Matrix {
    matrix(
        learners,
        vec![vec![cell("theft/simpleLarceny", 400, answers)]],
    )
}

/// Random results, many of them tied or all but tied.
pub(crate) fn random(rng: &mut Rng, learners: &[&str], decades: usize, offences: usize) -> Matrix {
    let mut cell = |nth| {
        let positives = rng.usize(10..500);
        let mut count = |most: usize| match rng.u8(..4) {
            0 => 0,
            1 => most - rng.usize(..3),
            2 => most / 2 + rng.usize(..3),
            _ => rng.usize(..=most),
        };
        let answers: Vec<_> = learners
            .iter()
            .map(|_| (count(positives), count(1500)))
            .collect();
        cell(&format!("theft/kind{nth}"), positives, &answers)
    };
    matrix(
        learners,
        (0..decades)
            .map(|_| (0..offences).map(&mut cell).collect())
            .collect(),
    )
}

pub(crate) fn curve(kind: CurveKind, offence: &str, learner: &str) -> Curve {
    let point = |x| CurvePoint {
        x,
        tally: tally(100, x, 100 - x),
    };
    Curve {
        kind,
        period: Period::Decade(1780),
        offence: offence.into(),
        learner: learner.into(),
        points: [15, 30, 50, 100].map(point).into(),
    }
}

/// Results with [`HOSTILE`] wherever text can be.
pub(crate) fn hostile() -> (Matrix, Provenance) {
    let text = || HOSTILE.to_owned();
    let mut cell = cell(HOSTILE, 100, &[(50, 5)]);
    cell.outcomes[0].false_positives_by_offence = vec![OffenceCount {
        offence: text(),
        trials: 5,
    }];
    let detail = cell.detail.as_mut().unwrap();
    detail.telling_words = vec![text()];
    let (miss, false_positive) = (&mut detail.misses[0], &mut detail.false_positives[0]);
    (miss.id, miss.opening, miss.offences) = (text(), text(), vec![text()]);
    (miss.link, false_positive.link) = (
        "javascript:alert(1)".into(),
        format!("https://example.org/{HOSTILE}"),
    );

    let mut matrix = matrix(&[HOSTILE], vec![vec![cell.clone()], vec![cell]]);
    matrix.curves = vec![curve(CurveKind::Sweep, HOSTILE, HOSTILE)];
    (
        matrix,
        Provenance {
            fingerprint: text(),
            version: text(),
            offences: vec![text(), format!("absent {HOSTILE}")],
            skipped_files: vec![text()],
            ..provenance()
        },
    )
}

pub(crate) const HIDE_CHARGE: Hide = Hide {
    charge: true,
    names: false,
};

/// A report's files by name.
pub(crate) fn files(report: &Report) -> BTreeMap<String, String> {
    let files = report.files().into_iter();
    files
        .map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()))
        .collect()
}

pub(crate) fn files_of(matrix: &Matrix) -> BTreeMap<String, String> {
    files(&Report::new(matrix, &provenance()))
}
