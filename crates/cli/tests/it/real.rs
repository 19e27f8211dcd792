//! What the docs claim, checked on real data, which is not in the repository.

use std::path::PathBuf;

use oldbailey_classifier::{Labels, Learner, Model, Settings};
use oldbailey_corpus::{Dates, Hide, Trial, TrialReader};
use oldbailey_eval::{Experiment, Matrix, Period, PeriodResult, Tally, calibration_error};
use oldbailey_report::MetricTable;
use oldbailey_themes::Ranker;

use crate::support::{Home, json_lines};

const LARCENY: &str = "theft/simpleLarceny";

pub(crate) fn folder(variable: &str) -> PathBuf {
    std::env::var_os(variable)
        .unwrap_or_else(|| panic!("set ${variable} to run this test"))
        .into()
}

fn trials(decades: &[i16], hide: &str) -> Vec<Trial> {
    let dates = Dates {
        decades: decades.to_vec(),
        ..Dates::default()
    };
    let reader = TrialReader {
        dates,
        hide: hide.parse::<Hide>().unwrap(),
        ..TrialReader::default()
    };
    reader
        .read(&[folder("OLDBAILEY_TEST_PAPERS")])
        .unwrap()
        .trials
}

fn turkels_trials() -> Vec<Trial> {
    trials(&[1830], "")
        .into_iter()
        .filter(|trial| Period::TURKEL.contains(trial.date))
        .collect()
}

fn texts(trials: &[Trial]) -> Vec<&str> {
    trials.iter().map(|trial| trial.text.as_str()).collect()
}

fn nbsvm(trials: &[Trial]) -> Matrix {
    Experiment {
        learners: vec![Learner::NbSvm],
        ..Experiment::default()
    }
    .run(trials)
    .unwrap()
}

/// Errors and mean average precision over the offence cells.
fn totals(row: &PeriodResult) -> (f64, f64) {
    let outcomes: Vec<_> = row
        .cells
        .iter()
        .filter(|it| !it.is_category())
        .map(|it| &it.outcomes[0])
        .collect();
    let precisions = outcomes
        .iter()
        .map(|outcome| outcome.average_precision.unwrap());
    (
        outcomes.iter().map(|it| it.tally.errors() as f64).sum(),
        precisions.sum::<f64>() / outcomes.len() as f64,
    )
}

/// The same for scikit-learn's balanced LinearSVC.
fn peers_totals(period: Period, text: &str) -> (f64, f64) {
    let table =
        csv::Reader::from_path(folder("OLDBAILEY_TEST_SHARED").join("expected/peer-errors.csv"));
    let mut rows = table
        .unwrap()
        .into_deserialize::<(String, String, u32, u32, f64, f64)>()
        .map(Result::unwrap);
    rows.find(|row| row.0 == period.to_string() && row.1 == text)
        .map(|row| (row.4, row.5))
        .unwrap()
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS"]
fn turkels_results_and_his_three_findings() {
    let experiment = Experiment {
        period: Some(Period::TURKEL),
        offences: vec![LARCENY.into()],
        ..Experiment::default()
    };
    let matrix = experiment.run(&turkels_trials()).unwrap();
    let tallies: Vec<Tally> = matrix.periods[0].cells[0]
        .outcomes
        .iter()
        .map(|it| it.tally)
        .collect();
    let [
        _,
        _,
        coinflip,
        words,
        bigrams,
        tfidf,
        tfidf_bigrams,
        _,
        nbsvm,
    ] = tallies[..]
    else {
        panic!()
    };
    assert_eq!((words.total(), words.positives()), (13_130, 5_577));
    let percent = |tally: Tally| 100.0 * tally.error_rate().unwrap();
    for (tally, check, turkel) in [
        (words, 39.6, 39.17),
        (bigrams, 28.8, 26.23),
        (tfidf, 25.8, 25.73),
        (tfidf_bigrams, 25.9, 26.0),
    ] {
        assert!(
            (percent(tally) - check).abs() <= 1.0 && (percent(tally) - turkel).abs() <= 3.0,
            "{tally:?}"
        );
    }

    assert!(
        [coinflip, bigrams, tfidf, tfidf_bigrams]
            .iter()
            .all(|it| words.false_positives < it.false_positives)
    );
    assert!((7.0..13.0).contains(&(words.miss_ratio() / bigrams.miss_ratio())));
    for other in [coinflip, tfidf] {
        assert!(bigrams.false_positive_ratio() < other.false_positive_ratio());
        assert!(bigrams.miss_ratio() > other.miss_ratio());
    }
    assert!(
        tfidf.false_positive_ratio() < coinflip.false_positive_ratio()
            && tfidf.miss_ratio() < coinflip.miss_ratio()
    );

    assert!(percent(nbsvm) <= 4.5);
    insta::assert_snapshot!(MetricTable::new(&matrix));
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS and $OLDBAILEY_TEST_SHARED"]
fn nbsvm_beats_linear_svc_in_every_decade_and_halves_its_errors() {
    let matrix = nbsvm(&trials(&[], ""));
    let errors: Vec<_> = matrix
        .periods
        .iter()
        .map(|it| (totals(it).0, peers_totals(it.period, "full").0))
        .collect();
    assert!(
        errors.len() >= 10 && errors.iter().all(|(ours, peer)| ours < peer),
        "{errors:?}"
    );
    assert!(
        errors
            .iter()
            .map(|(ours, peer)| ours - peer / 2.0)
            .sum::<f64>()
            <= 0.0,
        "{errors:?}"
    );

    let top = matrix
        .periods
        .iter()
        .find(|it| it.period == Period::Decade(1830))
        .unwrap()
        .top_label[0];
    assert!(
        top.right_category * 1000 >= top.trials * 985 && top.right_offence * 100 >= top.trials * 94,
        "{top:?}"
    );
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS and $OLDBAILEY_TEST_SHARED"]
fn with_the_charge_hidden_nbsvm_is_no_worse_than_linear_svc() {
    let matrix = nbsvm(&trials(&[1780, 1830], "charge"));
    assert_eq!(matrix.periods.len(), 2);
    for row in &matrix.periods {
        let (ours, peer) = (totals(row), peers_totals(row.period, "charge hidden"));
        assert!(
            ours.0 <= peer.0 && ours.1 >= peer.1,
            "{ours:?} against {peer:?}"
        );
    }
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS"]
fn a_model_of_the_1830s_reads_the_1840s_the_same_from_a_file() {
    let (thirties, forties) = (trials(&[1830], ""), trials(&[1840], ""));
    let labels = Labels::sets(
        thirties
            .iter()
            .map(|it| it.offences.iter().map(|offence| offence.as_str())),
    )
    .unwrap();
    let model = Model::train_with(
        Learner::NbSvm,
        Settings::default(),
        texts(&thirties),
        &labels,
    )
    .unwrap();
    let home = Home::new();
    model.save(home.path().join("model")).unwrap();
    let loaded = Model::load(home.path().join("model")).unwrap();
    assert!(
        forties.len() == 25_574
            && loaded.predict_all(&texts(&forties)) == model.predict_all(&texts(&forties))
    );
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS"]
fn a_models_probability_of_simple_larceny_is_calibrated() {
    let mut trials = turkels_trials();
    fastrand::Rng::with_seed(0).shuffle(&mut trials);
    let (test, train) = trials.split_at(4000);
    let labels = Labels::sets(
        train
            .iter()
            .map(|it| it.offences.iter().map(|offence| offence.as_str())),
    )
    .unwrap();
    let model =
        Model::train_with(Learner::NbSvm, Settings::default(), texts(train), &labels).unwrap();
    let larceny = model.find_label(LARCENY).unwrap();
    let forecasts = model.predict_all(&texts(test)).into_iter().zip(test);
    let error = calibration_error(
        forecasts.map(|(it, trial)| (it.probabilities[larceny], trial.has_offence(LARCENY))),
    );
    assert!(error.unwrap() <= 0.02, "{error:?}");
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_SHARED"]
fn the_default_learner_filters_spam_as_well_as_the_peers() {
    let messages = folder("OLDBAILEY_TEST_SHARED").join("data/sms-spam.tsv");
    let errors = |seed: u8| {
        let flags = format!("--columns label,text --learners nbsvm --format jsonl --seed {seed}");
        let args = ["evaluate", messages.to_str().unwrap()]
            .into_iter()
            .chain(flags.split(' '));
        let line = json_lines(&Home::new().run(&Vec::from_iter(args)).ok()).remove(0);
        // 403 rows repeat exactly. The rest differ in case, marks, a number or a few words.
        assert_eq!([&line["documents"], &line["repeated_texts"]], [5574, 650]);
        assert!(
            line["labels"]["spam"]["calibration_error"]
                .as_f64()
                .unwrap()
                <= 0.02
        );
        line["errors"].as_u64().unwrap()
    };
    assert!((0..5).map(errors).sum::<u64>() <= 5 * 70);
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS"]
fn a_thousand_labels_put_simple_larceny_at_the_top() {
    let trials = turkels_trials();
    let labels: Vec<_> = (0..1000)
        .map(|it| (it, trials[it].has_offence(LARCENY)))
        .collect();
    let ranking = Ranker::new(&texts(&trials), 0).rank(&labels, None).unwrap();
    let hits = ranking.unread()[..3250]
        .iter()
        .filter(|&&it| trials[it].has_offence(LARCENY))
        .count();
    assert!(hits * 100 >= 3250 * 93, "{hits}");
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS"]
fn searches_give_the_counts_that_were_worked_out_from_the_xml() {
    let home = Home::new();
    let papers = folder("OLDBAILEY_TEST_PAPERS");
    let run = |args: &[&str]| home.run(&[args, &[papers.to_str().unwrap()]].concat());
    for (query, trials) in [
        ("\"in liquor\"", 576),
        ("in liquor", 948),
        ("drunk OR tipsy", 1368),
        ("drunk -sober", 607),
        ("wom*n", 3138),
        ("(gin OR rum) \"public house\" -beer", 354),
        ("\"in liquor\" offence:pocketpicking", 136),
        ("£", 576),
    ] {
        run(&["search", "--decades=1830", query])
            .says(0, &format!("in {trials} of 22711 documents"));
    }
    run(&["trials", "--decades=1830", "--word=wom*n"]).says(0, "3138 of 22711 trials");
    run(&["search", "--to=1699", "waistcoat~"])
        .says(0, "wastcoat (")
        .says(0, "wastecoat (")
        .says(0, "wast-coat (");
}
