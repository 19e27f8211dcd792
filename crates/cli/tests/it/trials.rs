//! `oldbailey trials`, and how input is found.

use serde_json::{Value, json};

use crate::support::{Home, PROGRAM, Run, fixture, trial};

fn found(args: &[&str]) -> Vec<Value> {
    let lines = Home::new()
        .run(&[&["trials", "--format", "jsonl"], args].concat())
        .ok();
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn ids(filter: &[&str]) -> Vec<String> {
    let trials = found(&[&[fixture("traps").as_str()], filter].concat());
    trials
        .iter()
        .map(|trial| trial["id"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_trial_is_a_row_in_every_format() {
    let input = fixture("traps/age.xml");
    let (link, text) = (
        "https://www.oldbaileyonline.org/record/age",
        "Ann Oakcott and Job Penlow robbed Eli Radden.",
    );
    let defendants = json!([
        { "name": "Ann Oakcott", "gender": "female", "age": null },
        { "name": "Job Penlow", "gender": "male", "age": 31 },
    ]);
    let expected = json!({
        "id": "age", "date": "1835-01-05", "offences": [], "verdicts": [], "sentences": [],
        "defendants": defendants, "link": link, "text": text,
    });
    assert_eq!(found(&[&input]), [expected]);

    let csv = format!(
        "id,date,offences,verdicts,sentences,defendants,link,text\n\
         age,1835-01-05,,,,\"Ann Oakcott (female);Job Penlow (male, 31)\",{link},{text}\n"
    );
    assert_eq!(
        Home::new().run(&["trials", &input, "--format", "csv"]).ok(),
        csv
    );

    let table = Home::new().run(&["trials", &input]).ok();
    let [header, row] = table.lines().collect::<Vec<_>>()[..] else {
        panic!("{table}")
    };
    assert_eq!(
        (header.find("link"), header.find("text")),
        (row.find(link), row.find(text))
    );
}

#[test]
fn filters_choose_trials() {
    assert_eq!(
        ids(&["--offences", "Burglary,deception"]),
        ["editorial-note", "two-offences"]
    );
    assert_eq!(
        ids(&["--verdict", "pleaded guilty"]),
        ["verdict-subcategory"]
    );
    assert_eq!(ids(&["--gender", "female"]), ["age"]);
    assert_eq!(ids(&["--word", "CUSTODY"]), ["line-break"]);
    assert_eq!(
        ids(&["--word", "sworn.", "--word", "coop*"]),
        ["paragraphs"]
    );
    assert_eq!(ids(&["--word", "hat"]), [""; 0]);
    assert_eq!(ids(&["--word", "sworn. i"]), [""; 0]);
    let trials = found(&[&fixture("sample"), "--from", "24 Nov 1834", "--to", "1835"]);
    assert_eq!(
        (&trials[0]["date"], &trials[trials.len() - 1]["date"]),
        (&json!("1834-11-24"), &json!("1835-07-06"))
    );
}

#[test]
fn mistakes_get_an_exit_code_and_advice() {
    let sample = fixture("sample");
    for (flags, code, message) in [
        (
            &["--offences", "burglery"][..],
            1,
            "the nearest is theft/burglary",
        ),
        (&["--verdict", "giulty"], 1, "the nearest is guilty"),
        (&["--decades", "1750s"], 1, "no trials in the 1750s; widen"),
        (&["--decades", "1835"], 2, "such as 1830"),
        (
            &["--from", "1840", "--to", "1830"],
            2,
            "the date range is empty",
        ),
        (&["--from", "1/2/1834"], 2, "write it year first"),
        (&["--hide", "verdict"], 2, "charge, names or charge,names"),
        (&["--threads", "0"], 2, "--threads"),
        (&["--out", "t.ods"], 2, ".ods files are not written"),
        (&["missing.xml"], 1, "missing.xml: cannot be read"),
        (&["."], 1, "holds no sessions papers"),
    ] {
        let run = Home::new()
            .run(&[&["trials", &sample], flags].concat())
            .says(code, message);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn bad_files_stop_the_run_or_are_listed() {
    let home = Home::new();
    home.add("in/a.xml", trial("a", "whole"));
    home.add("in/b.xml", "<TEI.2>\n<text>");
    home.run(&["trials", "in"])
        .says(1, "b.xml, line 2: the file is cut off")
        .says(1, "--skip-bad-files");
    assert!(
        home.run(&["trials", "in", "--skip-bad-files"])
            .says(0, "warning: skipped")
            .ok()
            .contains("whole")
    );
}

#[test]
fn with_no_input_the_corpus_is_named_or_missing() {
    let home = Home::new();
    home.run(&["trials"]).says(1, "run `oldbailey download`");
    let named = |path: &str| {
        Run::from(
            home.command(PROGRAM)
                .arg("trials")
                .env("OLDBAILEY_CORPUS", path)
                .output()
                .unwrap(),
        )
    };
    named(&fixture("sample")).says(0, "this is the invented sample");
    named("gone").says(1, "$OLDBAILEY_CORPUS is gone, which does not exist");
}

#[test]
fn a_paper_can_be_piped() {
    assert!(
        Home::new()
            .pipe(trial("a", "piped words"), &["trials", "-"])
            .ok()
            .contains("piped words")
    );
}

#[test]
fn completions_know_the_flags() {
    assert!(
        Home::new()
            .run(&["completions", "bash"])
            .ok()
            .contains("--skip-bad-files")
    );
}
