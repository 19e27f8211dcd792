//! The terminal's summary.

use fastrand::Rng;
use insta::assert_snapshot;
use oldbailey_eval::{CurveKind, Matrix, Period};
use oldbailey_report::{Provenance, Report};

use crate::made_up::{self, LEARNERS, provenance};

fn summary(matrix: &Matrix) -> String {
    Report::new(matrix, &provenance()).summary().to_string()
}

#[test]
fn one_cell_of_the_sample_shows_its_counts() {
    let matrix = made_up::one_cell(&["yes", "no", "words"], &[(400, 1600), (0, 0), (30, 3)]);
    let provenance = Provenance {
        invented: true,
        hide: made_up::HIDE_CHARGE,
        skipped_files: vec!["17850223.xml".into()],
        ..provenance()
    };
    assert_snapshot!(Report::new(&matrix, &provenance).summary());
}

#[test]
fn a_few_cells_and_a_curve_follow_the_ranking() {
    let mut matrix = made_up::small();
    matrix.curves = vec![made_up::curve(CurveKind::Sweep, "theft/burglary", "tfidf")];
    assert_snapshot!(summary(&matrix));
}

#[test]
fn a_large_matrix_shows_the_featured_cell() {
    let matrix = made_up::random(&mut Rng::with_seed(0), &LEARNERS, 5, 10);
    let cell = made_up::cell("theft/simpleLarceny", 800, &[(700, 70); 9]);
    let provenance = provenance();
    let report = Report::new(&matrix, &provenance).with_featured(Period::TURKEL, &cell, 2000);
    let title = "Simple larceny, 24 Nov 1834 to 31 Dec 1839: 800 of 2,000 trials";
    assert!(report.summary().to_string().contains(title));
}

#[test]
fn categories_are_ranked_only_when_there_are_no_offences() {
    let mut matrix = made_up::small();
    assert!(summary(&matrix).contains("over 3 offence cells"));
    let theft = matrix.periods[0].cells[1].clone();
    matrix
        .periods
        .iter_mut()
        .for_each(|period| period.cells = vec![theft.clone()]);
    assert!(summary(&matrix).contains("over 2 category cells"));
}

#[test]
fn any_matrix_fits_on_a_screen() {
    let mut rng = Rng::with_seed(2);
    let (_, mut provenance) = made_up::hostile();
    provenance.skipped_files = vec!["a damaged file.xml".into(); 50];
    provenance.offences = (0..50).map(|nth| format!("theft/kind{nth}")).collect();
    for _ in 0..200 {
        let learners: Vec<_> = LEARNERS
            .into_iter()
            .cycle()
            .take(rng.usize(1..20))
            .collect();
        let (decades, offences) = (rng.usize(0..4), rng.usize(0..12));
        let mut matrix = made_up::random(&mut rng, &learners, decades, offences);
        let curve = |nth| made_up::curve(CurveKind::Online, &format!("kind{}", nth % 5), "words");
        matrix.curves = (0..rng.usize(..30)).map(curve).collect();

        let text = Report::new(&matrix, &provenance).summary().to_string();
        assert!(text.lines().count() <= 32, "{text}");
        assert!(
            text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
        let mut rows = text.lines().filter(|line| line.contains('%'));
        assert!(
            rows.all(|row| !row.ends_with('…')),
            "no figure is cut off:\n{text}"
        );
    }
}
