//! The metric table and the CSV files.

use insta::assert_snapshot;
use oldbailey_eval::{CurveKind, Period};
use oldbailey_report::{MetricTable, Report};

use crate::made_up::{self, files_of};

#[test]
fn the_metric_table_keeps_its_form() {
    assert_snapshot!(MetricTable::new(&made_up::small()));
}

#[test]
fn the_matrix_has_its_columns_and_leaves_undefined_measures_empty() {
    let matrix = made_up::one_cell(&["no", "nbsvm"], &[(0, 0), (300, 50)]);
    assert_eq!(
        files_of(&matrix)["matrix.csv"],
        "\u{feff}period,offence,learner,trials,positives,hits,misses,false_positives,correct_negatives,\
         error_rate,miss_ratio,false_positive_ratio,precision,recall,f1,average_precision\n\
         1780s,theft/simpleLarceny,no,2000,400,0,400,0,1600,\
         0.200000,400.000000,0.000000,,0.000000,0.000000,0.002494\n\
         1780s,theft/simpleLarceny,nbsvm,2000,400,300,100,50,1550,\
         0.075000,0.332226,0.166113,0.857143,0.750000,0.800000,0.667406\n"
    );
}

#[test]
fn the_other_tables_keep_their_form() {
    let mut matrix = made_up::small();
    assert!(!files_of(&matrix).contains_key("curves.csv"));
    matrix.curves = vec![made_up::curve(CurveKind::Sweep, "theft/burglary", "tfidf")];
    let files = files_of(&matrix);
    let tables = ["false-positives.csv", "top-label.csv", "curves.csv"];
    assert_snapshot!(
        tables
            .map(|name| format!("{name}\n{}", files[name].strip_prefix('\u{feff}').unwrap()))
            .join("\n")
    );
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_a_terminal() {
    let (matrix, provenance) = made_up::hostile();
    let report = Report::new(&matrix, &provenance);
    // A spreadsheet can't convert a table that holds an escape character.
    let guarded = format!("'{}", made_up::HOSTILE.replace('\u{1b}', "\u{fffd}"));
    for (name, table) in made_up::files(&report)
        .iter()
        .filter(|file| file.0.ends_with(".csv"))
    {
        for row in csv::Reader::from_reader(table.as_bytes())
            .records()
            .map(Result::unwrap)
        {
            assert!(row.iter().any(|field| field == guarded), "{name}");
            assert!(!row.iter().any(|field| field.starts_with('=')), "{name}");
        }
    }
    for text in [
        MetricTable::new(&matrix).to_string(),
        report.summary().to_string(),
    ] {
        assert!(
            text.contains("</script>") && !text.contains('\u{1b}'),
            "{text}"
        );
    }
}

#[test]
fn the_files_are_the_same_whatever_the_threads() {
    let matrix = made_up::random(&mut fastrand::Rng::with_seed(1), &made_up::LEARNERS, 3, 10);
    let with = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| files_of(&matrix))
    };
    assert!(with(1) == with(3));
}

#[test]
fn a_featured_cell_from_outside_the_matrix_has_its_own_tables_and_is_in_no_total() {
    let (matrix, provenance) = (made_up::small(), made_up::provenance());
    let cell = made_up::cell("theft/simpleLarceny", 400, &[(0, 0), (100, 7), (300, 50)]);
    let plain = Report::new(&matrix, &provenance);
    let featuring = Report::new(&matrix, &provenance).with_featured(Period::TURKEL, &cell, 2000);
    let (without, with) = (made_up::files(&plain), made_up::files(&featuring));

    let names = "1834-11-24/1839-12-31,theft/simpleLarceny,nbsvm";
    assert!(with["featured.csv"].contains(&format!("{names},2000,400,300,100,50,1550,")));
    assert!(with["featured-false-positives.csv"].contains(&format!("{names},theft/other,50")));
    assert_eq!(
        with["featured.csv"].lines().next(),
        with["matrix.csv"].lines().next()
    );
    assert!(!without.contains_key("featured.csv"));
    for table in ["matrix.csv", "false-positives.csv", "top-label.csv"] {
        assert_eq!(with[table], without[table]);
    }
    assert_eq!(featuring.summary(), plain.summary());
    assert_eq!(featuring.record()["cells"], 4);
}
