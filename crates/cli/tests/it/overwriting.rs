//! No output of any command replaces a person's work, and every command can be run again.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;

use crate::download::serve_corpus;
use crate::support::{Home, PROGRAM, Run, fixture, trial, workbook};

/// A command line for each way of writing, which ends with the flag that takes the path.
const OUTPUTS: [&str; 20] = [
    "search prize m.csv --out",
    "download --papers 1 --url URL --out",
    "trials a.xml --out",
    "train m.csv --model",
    "classify m.csv --model spam.model --out",
    "explain --model spam.model --out",
    "explain m.csv --id 3 --model spam.model --out",
    "evaluate m.csv --learners words --out",
    "evaluate m.csv --learners words --mistakes",
    "evaluate m.csv --protocol reading --out",
    "rank m.csv --query prize --out",
    "review --project drink.review --export",
    "tabulate m.csv --by label --out",
    "tabulate m.csv --by label --figure",
    "keywords m.csv --labels l.csv --out",
    "estimate m.csv --plan 20 --out",
    "estimate m.csv --sample s.csv --out",
    "estimate m.csv --sample s.csv --figure",
    "compare m.csv --labels l.csv --with l.csv --out",
    "export m.csv --labels l.csv --out",
];

/// The flags whose paths are only read, or have tests of their own.
const OTHER_PATHS: [&str; 13] = [
    "compare --labels",
    "compare --with",
    "estimate --labels",
    "estimate --sample",
    "export --labels",
    "keywords --labels",
    "tabulate --labels",
    "classify --model",
    "explain --model",
    "rank --labels",
    "review --labels",
    "review --project",
    "experiments --out",
];

const RANKING: &str = "id,score,relevant,date,link,opening,deciding_words";

/// A home with all that the commands of `OUTPUTS` read.
fn furnished_home() -> Home {
    let home = Home::new();
    home.add("m.csv", std::fs::read(fixture("messages.csv")).unwrap());
    home.add("a.xml", trial("a", "words"));
    home.run_line("train m.csv --model spam.model").ok();
    home.add("l.csv", "id,relevant\n1,yes\n2,no\n");
    home.run_line("estimate m.csv --draw 20 --out s.csv").ok();
    home.begin_project("drink.review", "a.xml", &[("a", true)]);
    home
}

fn write_to(home: &Home, command: &str, path: &str) -> Run {
    if command.contains("URL") {
        return home.run_line(&format!(
            "{} {path}",
            command.replace("URL", &serve_corpus())
        ));
    }
    home.run_line(&format!("{command} {path}"))
}

/// Files that hold work, each with the extension that it would usually have.
fn work(home: &Home) -> Vec<(&'static str, Vec<u8>)> {
    let project = home.bytes("drink.review");
    let utf16 = "\u{feff}id\trelevant\r\nd1\tyes\r\n".encode_utf16();
    let export = home
        .run_line("review --project drink.review --export -")
        .ok();
    let blank_ranking = format!("{RANKING}\nd1,0.5,,,,words,gin\n");
    vec![
        ("review", project.clone()),
        ("review", project[..project.len() / 2].to_vec()),
        ("review", [&[0; 100], &project[100..]].concat()),
        ("csv", export.into()),
        (
            "csv",
            format!("{RANKING}\nd1,0.5,,,,a,b\nd2,0.4,yes,,,a,b\n").into(),
        ),
        (
            "csv",
            format!("{RANKING},mine\nd1,0.5,,,,a,b,see husband\n").into(),
        ),
        (
            "csv",
            format!("{RANKING}\nd1,0.5,,,,a,b,see husband\n").into(),
        ),
        (
            "csv",
            "id,label,probability,note\n1,ham,0.9,check this\n".into(),
        ),
        ("csv", "id,relevant,note\nd1,,only a note\n".into()),
        (
            "csv",
            b"My reading\r\rRelevant;ID;Note\ry;d1;\xa35\r".into(),
        ),
        ("csv", "label,text\nspam,Call now\n".into()),
        ("csv", "id,label,text\n1,spam,Call now\n".into()),
        ("csv", "Letter|Topic\nSend coal|fuel\n".into()),
        ("csv", "id,relevant\nd1,\"yes\n".into()),
        ("tsv", "spam\tCall now\nham\tSee you at six\n".into()),
        ("txt", utf16.flat_map(u16::to_le_bytes).collect()),
        ("jsonl", r#"{"id":"d1","relevant":true}"#.into()),
        ("json", r#"[{"id":"d1","relevant":true}]"#.into()),
        ("xlsx", workbook(&["id,relevant\nd1,yes"])),
        ("xlsx", workbook(&[&blank_ranking.replace("5,,", "5,yes,")])),
        ("xlsx", workbook(&[&blank_ranking, "id,relevant\nd1,yes"])),
    ]
}

/// Each flag that takes a path, as `command --flag`.
fn path_flags() -> BTreeSet<String> {
    let mut flags = BTreeSet::new();
    for command in oldbailey::command().get_subcommands() {
        for argument in command.get_arguments() {
            if let Some(flag) = argument.get_long()
                && argument.get_value_parser().type_id() == TypeId::of::<PathBuf>()
            {
                flags.insert(format!("{} --{flag}", command.get_name()));
            }
        }
    }
    flags
}

#[test]
fn no_output_replaces_a_project_or_a_table_of_labels() {
    let home = furnished_home();
    let mut known = BTreeSet::from(OTHER_PATHS.map(String::from));
    for line in OUTPUTS {
        let words: Vec<&str> = line.split(' ').collect();
        known.insert(format!("{} {}", words[0], words[words.len() - 1]));
    }
    assert_eq!(path_flags(), known, "every output needs a line in OUTPUTS");

    for (extension, contents) in work(&home) {
        // A name with no extension suits every output, so that only the contents can stop it.
        for name in [format!("work.{extension}"), "work".to_owned()] {
            home.add(&name, &contents);
            for command in OUTPUTS {
                write_to(&home, command, &name).says(1, "write to another file");
                assert!(home.bytes(&name) == contents, "{command} {name}");
            }
        }
    }
    for command in OUTPUTS {
        write_to(&home, command, "drink.review-journal").says(1, "part of the review project");
    }
}

#[test]
fn no_file_in_the_folder_of_results_replaces_work() {
    let home = furnished_home();
    let sample = fixture("sample");
    let flags = ["--decades=1830", "--offences=burglary", "--learners=words"];
    let experiments = || home.run(&[&["experiments", &sample], &flags[..]].concat());
    experiments().ok();
    experiments().ok();
    let matrix = home.read("results/matrix.csv");
    let mut work = work(&home);
    work.push(("csv", matrix.replacen('\n', ",mine\n", 2).into()));
    for (_, contents) in work {
        home.add("results/matrix.csv", &contents);
        experiments().says(1, "matrix.csv");
        assert!(home.bytes("results/matrix.csv") == contents);
    }
}

#[test]
fn every_command_replaces_its_own_earlier_output_and_an_empty_file() {
    let home = furnished_home();
    // An export has labels, and so is never replaced.
    for command in OUTPUTS.iter().filter(|line| !line.contains("export")) {
        let names = match command.split(' ').next() {
            _ if command.ends_with("--figure") => &["o.svg"][..],
            Some("download") => &["out.zip"],
            Some("train") => &["out.model"],
            _ => &["o.csv", "o.tsv", "o.xlsx", "o.jsonl", "o.json", "o.txt"],
        };
        for name in names {
            home.add(name, "");
            write_to(&home, command, name).ok();
            write_to(&home, command, name).ok();
        }
    }
    home.run_line("trials a.xml --out o.csv").ok();
}

#[test]
fn a_model_replaces_only_a_model_and_nothing_else_replaces_one() {
    let home = furnished_home();
    home.add("notes", "Ask the archivist");
    home.run_line("train m.csv --model notes")
        .says(1, "is not a model");
    home.add("model", &home.bytes("spam.model")[..30]);
    home.run_line("trials a.xml --out model")
        .says(1, "would be lost");
    home.run_line("train m.csv --model model").ok();
}

#[test]
fn labels_that_are_saved_during_the_run_are_spared() {
    let home = Home::new();
    let mut trials = home.command(PROGRAM);
    trials.args(["trials", "-", "--out", "t.csv"]);
    let mut child = trials.stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // More than a pipe holds: once this is written, the output has been opened.
    let paper = trial("a", "words") + &" ".repeat(1 << 21);
    stdin.write_all(paper.as_bytes()).unwrap();
    home.add("t.csv", "id,relevant\na,yes\n");
    drop(stdin);
    Run::from(child.wait_with_output().unwrap()).says(1, "would be lost");
    assert_eq!(home.read("t.csv"), "id,relevant\na,yes\n");
}

#[cfg(unix)]
#[test]
fn two_outputs_are_never_one_file() {
    let home = furnished_home();
    home.shell("mkdir sub; ln -s new.csv dangling.csv; touch old.csv; ln old.csv twin.csv")
        .ok();
    for flags in [
        "--out new.csv --mistakes sub/../new.csv",
        "--out new.csv --mistakes dangling.csv",
        "--out old.csv --mistakes twin.csv",
        "--mistakes old.csv > old.csv",
        "--format csv --mistakes /dev/stdout",
    ] {
        home.shell(&format!("$OLDBAILEY evaluate m.csv {flags}"))
            .says(2, "the same file");
    }
    home.run_line("evaluate m.csv --out /dev/null --mistakes /dev/null")
        .ok();
}

#[test]
fn a_corrected_answer_is_not_replaced() {
    let home = Home::new();
    home.add("m.csv", std::fs::read(fixture("messages.csv")).unwrap());
    home.run_line("train m.csv --model spam.model").ok();
    let classify = || home.run_line("classify m.csv --model spam.model --out sorted.csv");
    classify().ok();
    classify().ok();

    let corrected = home.read("sorted.csv").replacen(",spam,", ",ham,", 1);
    home.add("sorted.csv", &corrected);
    classify().says(1, "is not just as oldbailey wrote it");
    assert_eq!(home.read("sorted.csv"), corrected);

    std::fs::remove_file(home.path().join("sorted.csv")).unwrap();
    classify().ok();
}
