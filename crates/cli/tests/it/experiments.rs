//! `oldbailey experiments`, on the invented sample.

use std::collections::BTreeMap;

use oldbailey_corpus::TrialReader;
use oldbailey_eval::{Experiment, Period};
use oldbailey_report::MetricTable;
use serde_json::Value;

use crate::support::{Home, Run, fixture};

fn experiments(home: &Home, flags: &str) -> Run {
    let sample = fixture("sample");
    home.run(&Vec::from_iter(
        ["experiments", &sample]
            .into_iter()
            .chain(flags.split_whitespace()),
    ))
}

fn contents(home: &Home, folder: &str) -> BTreeMap<String, String> {
    home.list(folder)
        .into_iter()
        .map(|name| (name.clone(), home.read(&format!("{folder}/{name}"))))
        .collect()
}

fn record(home: &Home) -> Value {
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
    let mut papers: Vec<_> = std::fs::read_dir(fixture("sample"))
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
fn a_rerun_replaces_its_own_files_and_no_others() {
    let home = Home::new();
    experiments(&home, "--learners tfidf --offences burglary --sweep 5,10").ok();
    home.add("results/notes.txt", "mine");
    home.add("outside.txt", "mine too");
    home.add(
        "results/run.json",
        home.read("results/run.json").replacen(
            "\"matrix.csv\"",
            "\"matrix.csv\", \"../outside.txt\"",
            1,
        ),
    );
    experiments(&home, "--learners no --decades 1830").ok();
    assert!(
        !home
            .list("results")
            .iter()
            .any(|name| name.contains("curves") || name.contains("sweep"))
    );
    assert_eq!(
        [home.read("results/notes.txt"), home.read("outside.txt")],
        ["mine", "mine too"]
    );

    for name in ["matrix.csv", "heat-map.svg", "run.json"] {
        let home = Home::new();
        home.add(&format!("results/{name}"), "mine");
        experiments(&home, "--learners no").says(1, "choose another --out");
        assert_eq!(
            contents(&home, "results"),
            BTreeMap::from([(name.to_owned(), "mine".to_owned())])
        );
    }
}

#[test]
fn a_failed_run_leaves_the_last_one_whole() {
    let home = Home::new();
    experiments(&home, "--learners no").ok();
    let before = contents(&home, "results");
    home.add("cut.xml", "<div1 type=\"trialAccount\" id=\"t\"><p>He was");
    experiments(&home, "cut.xml --learners yes").says(1, "cut.xml");
    experiments(&home, "--offences treason").says(1, "10 or more trials");
    assert!(contents(&home, "results") == before);

    experiments(&home, "cut.xml --learners yes --skip-bad-files").says(0, "skipped");
    assert!(
        record(&home)["corpus"]["skipped_files"][0]
            .as_str()
            .unwrap()
            .contains("cut.xml")
    );
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_last_run_whole() {
    let home = Home::new();
    experiments(&home, "--learners no").ok();
    let before = contents(&home, "results");
    // The tables fit under this limit on a file's size, and the page does not.
    let script = r#"trap '' XFSZ; ulimit -f 60; exec "$0" experiments "$1" --learners yes"#;
    let run = home
        .command("sh")
        .args(["-c", script, crate::support::PROGRAM, &fixture("sample")])
        .output();
    Run::from(run.unwrap()).says(1, "cannot write");
    assert!(contents(&home, "results") == before);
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
