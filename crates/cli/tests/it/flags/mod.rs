//! A flag has its effect, or stops the run with exit code 2 before anything is written.

mod cases;
mod checks;
mod inputs;
mod outcome;
mod walk;

use crate::support::{Home, PROGRAM, Run, trial};

/// A home with a paper, two tables and a model.
fn furnished_home() -> Home {
    let home = Home::new();
    home.add("a.xml", trial("a", "He was drunk on gin"));
    home.add("t.csv", "id,label,text\nb,drink,gin\nc,other,wool\n");
    home.add("body.csv", "id,body\nd,gin and water\n");
    home.run_line("train t.csv --model t.model").ok();
    home
}

#[test]
fn a_refusal_says_why_and_what_to_do() {
    let home = furnished_home();
    let mut refusals = String::new();
    for line in [
        "train t.csv --model new.model --hide charge",
        "train t.csv --model new.model --alpha 1 --prior uniform",
        "train t.csv --model new.model --learner words --seed 1",
        "evaluate t.csv --starts 2",
        "evaluate t.csv --protocol reading --alpha 2",
        "experiments a.xml --protocol online --learners words,bigrams --seed 1",
        "classify a.xml --model t.model --text-column body",
        "classify t.csv body.csv --model t.model --sheet one",
        "classify t.csv --model t.model --label-separator ;",
        "classify t.csv --model t.model --positive drink",
        "explain --model t.model --decades 1830",
        "review --project p.review --export - --decades 1830",
    ] {
        let run = home.run_line(line).says(2, "has no effect");
        refusals += &format!("$ oldbailey {line}\n{}\n", run.stderr);
    }
    insta::assert_snapshot!(refusals);
}

#[test]
fn a_flag_that_narrows_must_hold_for_every_input_and_others_for_one() {
    let home = furnished_home();
    home.add("letter.txt", "More gin");
    let classify = |flags: &str| home.run_line(&format!("classify --model t.model a.xml {flags}"));
    for flags in [
        "t.csv --hide none",
        "t.csv --offences burglary",
        "letter.txt --decades 1830",
    ] {
        let other = flags.split(' ').next().unwrap();
        let run = classify(flags).says(2, &format!("has no effect on {other}"));
        assert_eq!(run.stdout, "");
    }
    let answers = classify("body.csv --text-column body --quoting no --skip-bad-files").ok();
    assert_eq!(answers.matches("drink").count(), 2);
}

#[test]
fn one_learner_that_uses_a_setting_is_enough() {
    let home = furnished_home();
    home.add("t.csv", "label,text\na,gin\na,rum\nb,wool\nb,silk\n");
    let evaluate = "evaluate t.csv --folds 2 --alpha 2 --learners nbsvm";
    home.run_line(evaluate).says(2, "--alpha has no effect");
    home.run_line(&format!("{evaluate},complement")).ok();
}

#[test]
fn the_kind_of_piped_input_and_of_the_default_corpus_counts_too() {
    let home = furnished_home();
    let rank = ["rank", "--query", "gin", "--hide", "names", "-"];
    home.pipe(home.read("t.csv"), &rank)
        .says(2, "--hide has no effect on standard input");
    home.pipe(home.read("a.xml"), &rank).ok();

    let mut rank = home.command(PROGRAM);
    rank.args(["rank", "--query", "gin", "--text-column", "body"]);
    let output = rank.env("OLDBAILEY_CORPUS", "a.xml").output().unwrap();
    Run::from(output).says(2, "--text-column has no effect on a.xml");
}
