//! `oldbailey experiments`, on the invented sample.

use std::collections::BTreeMap;
use std::fs;
use std::process::Child;

use oldbailey_corpus::{Hide, TrialReader};
use oldbailey_eval::{Experiment, Period};
use oldbailey_report::MetricTable;
use serde_json::Value;

use crate::support::{Home, PROGRAM, Run, fixture};

pub(crate) fn start(home: &Home, flags: &str) -> Child {
    let mut command = home.command(PROGRAM);
    command.args(["experiments", &fixture("sample")]);
    command.args(flags.split_whitespace()).spawn().unwrap()
}

pub(crate) fn experiments(home: &Home, flags: &str) -> Run {
    start(home, flags).wait_with_output().unwrap().into()
}

pub(crate) fn contents(home: &Home, folder: &str) -> BTreeMap<String, String> {
    home.list(folder)
        .into_iter()
        .map(|name| (name.clone(), home.read(&format!("{folder}/{name}"))))
        .collect()
}

pub(crate) fn record(home: &Home) -> Value {
    serde_json::from_str(&home.read("results/run.json")).unwrap()
}

#[test]
fn the_samples_metric_table() {
    let trials = TrialReader::default()
        .read(&[fixture("sample")])
        .unwrap()
        .trials;
    let offences = ["theft/simpleLarceny", "theft/burglary", "kill"]
        .map(String::from)
        .to_vec();
    let matrix = Experiment {
        offences,
        ..Experiment::default()
    }
    .run(&trials)
    .unwrap();
    assert_eq!(matrix.periods[0].period, Period::Decade(1820));
    insta::assert_snapshot!(MetricTable::new(&matrix));
}

#[test]
fn a_run_writes_its_files_and_says_that_the_sample_is_invented() {
    let home = Home::new();
    let summary = experiments(&home, "").ok();
    assert!(
        summary.lines().count() <= 35 && summary.lines().all(|line| line.chars().count() <= 80)
    );
    for text in [
        summary,
        home.read("results/turkel.svg"),
        home.read("results/run.json"),
    ] {
        assert!(text.to_lowercase().contains("invented"), "{text}");
    }
    assert!(home.read("results/turkel.svg").contains("24 Nov 1834"));

    let record = record(&home);
    let mut listed: Vec<_> = record["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it.as_str().unwrap())
        .collect();
    listed.push("run.json");
    listed.sort_unstable();
    assert_eq!(home.list("results"), listed);
    let rows = home.read("results/matrix.csv").lines().count() - 1;
    assert_eq!(rows as u64, 9 * record["cells"].as_u64().unwrap());
    assert!(record["too_small"][0]["positives"].as_u64().unwrap() < 10);
}

#[test]
fn threads_and_the_order_of_the_files_change_no_byte() {
    let home = Home::new();
    experiments(&home, "--threads 1 --out one").ok();
    let mut papers: Vec<_> = fs::read_dir(fixture("sample"))
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    papers.sort_by(|a, b| b.cmp(a));
    let papers = papers.iter().map(|path| path.to_str().unwrap());
    home.run(&Vec::from_iter(
        ["experiments", "--threads", "2", "--out", "two"]
            .into_iter()
            .chain(papers),
    ))
    .ok();
    assert!(contents(&home, "one") == contents(&home, "two"));
    experiments(&home, "--seed 1 --out two").ok();
    assert_ne!(home.read("one/matrix.csv"), home.read("two/matrix.csv"));
}

#[test]
fn every_protocol_runs() {
    let home = Home::new();
    experiments(&home, "--protocol online --offences burglary").ok();
    assert!(
        home.read("results/curves.csv").contains("online")
            && !home.read("results/matrix.csv").contains("nbsvm")
    );
    experiments(
        &home,
        "--protocol transfer --learners nbsvm --learning-curve 50",
    )
    .ok();
    assert!(
        home.list("results").contains(&"transfer.svg".into())
            && !home.read("results/matrix.csv").contains("1820s")
    );
    let summary = experiments(
        &home,
        "--protocol reading --decades 1830 --offences burglary --starts 2",
    )
    .ok();
    assert!(summary.contains("over 2 searches"));
    assert_eq!(home.list("results"), ["reading.csv", "run.json"]);
}

#[test]
fn an_open_range_ends_with_the_trials() {
    let home = Home::new();
    experiments(&home, "--from 1841 --learners no").ok();
    assert!(
        home.read("results/matrix.csv")
            .contains("\n1841-01-01/1849-06-11,")
    );
}

#[test]
fn mistakes_say_what_to_do() {
    let home = Home::new();
    for (flags, code, message) in [
        ("--offences burglery", 1, "the nearest is theft/burglary"),
        ("--learners svm", 2, "choose from nbsvm"),
        (
            "--protocol online --learners nbsvm",
            2,
            "the counting learners can",
        ),
        ("--protocol reading --learners words", 2, "only nbsvm"),
        ("--protocol transfer --from 1830", 2, "two decades in a row"),
        (
            "--protocol transfer --decades 1820,1840",
            1,
            "two decades in a row",
        ),
        ("--alpha -1", 2, "alpha must be a positive number"),
        ("--from 1839 --to 1834", 2, "swap them"),
        ("--decades 1700", 1, "widen --decades"),
        (
            "--from 1820 --to 1820 --folds 1000",
            1,
            "fewer than the 1000 folds",
        ),
    ] {
        experiments(&home, flags).says(code, message);
    }
    home.run(&["experiments"]).says(1, "oldbailey download");
}

#[test]
fn a_narrowed_run_states_its_own_scope_and_settings() {
    let home = Home::new();
    let flags = "--decades 1820 --offences burglary,kill,piracy --learners multinomial \
        --alpha 0.25 --prior uniform --hide names";
    let summary = experiments(&home, flags).ok().replace('\n', " ");
    let page = home.read("results/report.html");
    for account in [&summary, &page, &home.read("results/run.json")] {
        for phrase in [
            "trials in 6 files",
            "6 sessions, 12 Apr 1820 to 29 Oct 1829",
            "Alpha 0.25 and uniform prior for multinomial.",
            "Hidden from the learners: names, but not the charge.",
            "No trials to test: piracy.",
        ] {
            assert!(account.contains(phrase), "{phrase} in {account}");
        }
        assert!(!account.contains("Every offence"));
    }
    assert_eq!(record(&home)["corpus"]["papers"], 6);

    let flags =
        "--protocol reading --decades 1830 --offences burglary,piracy --starts 1 --hide charge";
    let summary = experiments(&home, flags).ok();
    for phrase in [
        "INVENTED SAMPLE",
        "Searched for burglary: 8 sessions, 7 Apr 1831 to 16 Dec 1839.",
        "Hidden from the learners: charge.",
        "Too few trials to search for: piracy.",
    ] {
        assert!(summary.contains(phrase), "{phrase} in {summary}");
        assert!(home.read("results/run.json").contains(phrase));
    }
}

#[test]
fn turkels_period_is_featured_only_when_the_trials_cover_it() {
    let home = Home::new();
    experiments(&home, "--learners words").ok();
    let row = "\n1834-11-24/1839-12-31,theft/simpleLarceny,words,";
    assert!(home.read("results/featured.csv").contains(row));
    assert!(!home.read("results/matrix.csv").contains(row));

    let one_year = fixture("sample/18350706.xml");
    let summary = home
        .run(&["experiments", &one_year, "--learners", "words"])
        .ok();
    assert!(!home.list("results").contains(&"featured.csv".into()));
    for account in [summary, home.read("results/turkel.svg")] {
        assert!(
            account.contains("1830s (1835)") && !account.contains("1834"),
            "{account}"
        );
    }
}

#[test]
fn a_hidden_charge_is_a_gap_in_quotations_and_not_in_the_text() {
    let reader = TrialReader {
        hide: Hide {
            charge: true,
            names: false,
        },
        ..TrialReader::default()
    };
    let trials = reader.read(&[fixture("sample")]).unwrap().trials;
    assert!(trials.iter().all(|trial| !trial.text.contains('…')));

    let home = Home::new();
    for (hide, has_gaps) in [("charge", true), ("none", false)] {
        let flags =
            format!("--decades 1830 --offences simpleLarceny --learners words --hide {hide}");
        experiments(&home, &flags).ok();
        let page = home.read("results/report.html");
        let quotations = Vec::from_iter(page.split("<blockquote>").skip(1));
        assert!(!quotations.is_empty());
        for quotation in quotations {
            let (quotation, _) = quotation.split_once("</blockquote>").unwrap();
            assert_eq!(
                quotation.contains("indicted for […]"),
                has_gaps,
                "{quotation}"
            );
        }
    }
}

#[test]
fn every_table_starts_with_a_byte_order_mark() {
    let home = Home::new();
    for (flags, count) in [
        ("--learners tfidf --decades 1830 --sweep 5", 6),
        (
            "--protocol reading --decades 1830 --offences burglary --starts 1",
            1,
        ),
    ] {
        experiments(&home, flags).ok();
        let mut tables = contents(&home, "results");
        tables.retain(|name, _| name.ends_with(".csv"));
        assert_eq!(tables.len(), count);
        assert!(tables.values().all(|it| it.starts_with("\u{feff}period,")));
    }
}

#[test]
fn a_plot_names_its_query_and_the_report_names_no_folder() {
    let home = Home::new();
    home.add("private/18500101.xml", "<TEI.2><div1");
    let sample = fixture("sample");
    let flags = "private --skip-bad-files --learners words --where gender:female";
    let args = Vec::from_iter(["experiments", &sample].into_iter().chain(flags.split(' ')));
    home.run(&args).ok();
    assert!(home.read("results/turkel.svg").contains("gender:female"));
    let record = home.read("results/run.json");
    assert!(record.contains("18500101.xml") && !record.contains("private"));
}
