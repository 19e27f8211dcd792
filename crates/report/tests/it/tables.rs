//! The metric table and the CSV files.

use insta::assert_snapshot;
use oldbailey_eval::CurveKind;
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
        "period,offence,learner,trials,positives,hits,misses,false_positives,correct_negatives,\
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
            .map(|name| format!("{name}\n{}", files[name]))
            .join("\n")
    );
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_a_terminal() {
    let (matrix, provenance) = made_up::hostile();
    let report = Report::new(&matrix, &provenance);
    for (name, table) in made_up::files(&report)
        .iter()
        .filter(|file| file.0.ends_with(".csv"))
    {
        for row in csv::Reader::from_reader(table.as_bytes())
            .records()
            .map(Result::unwrap)
        {
            assert!(
                row.iter().any(|field| field.ends_with(made_up::HOSTILE)),
                "{name}"
            );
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
