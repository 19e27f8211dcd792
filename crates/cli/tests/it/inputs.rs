//! What the commands say about the files that they are given.

use crate::support::{Home, Run, fixture, trial};

fn train(home: &Home, table: &str, flags: &[&str]) -> Run {
    home.add("t.csv", table);
    home.run(&[&["train", "t.csv", "--model", "m.model"], flags].concat())
}

#[test]
fn a_lone_text_is_no_collection() {
    let home = Home::new();
    home.add(
        "books.ris",
        "TY  - BOOK\nTI  - Oars, and their uses\nER  - \n",
    );
    home.add(
        "books.bib",
        "@book{a,\n  title = {Oars},\n  year = 1901\n}\n",
    );
    home.add(
        "tagged.txt",
        "__label__oars We rowed.\n__label__sails We slept.\n",
    );
    let model = fixture("models/v1-bernoulli.model");
    for file in ["books.ris", "books.bib", "tagged.txt"] {
        for command in [
            &["train", file, "--model", "m.model"][..],
            &["evaluate", file],
            &["rank", file, "--query", "oars"],
        ] {
            let cause = format!("{file} was read as one document of plain text");
            home.run(command).says(1, &cause);
        }
        home.run(&["classify", file, "--model", &model])
            .says(0, &format!("{file} is read as one document of plain text"));
    }
}

#[test]
fn labels_are_listed_and_blanks_are_counted() {
    let home = Home::new();
    let table = "label,text\n1,oar\n0,sail\n1.0,oars\n0,sails\n1,rowed\nNA,mast\nNA,keel\n,hull\n";
    for run in [
        train(&home, table, &[]),
        home.run(&["evaluate", "t.csv", "--folds", "2"]),
    ] {
        run.says(0, "Labels: 1 (3), 0 (2)\n").says(
            0,
            "3 of 8 documents have no label, and are left out (1 blank, 2 `NA`)",
        );
    }
    train(&home, table, &["--labels-as-written"])
        .says(0, "Labels: 0 (2), 1 (2), NA (2), 1.0 (1)\n");
}

#[test]
fn a_long_list_of_labels_keeps_its_ends() {
    let mut table = "label,text\nslip,once\n".to_owned();
    for row in 0..200 {
        table += &format!("k{:02},word{row}\n", row / 2);
    }
    train(&Home::new(), &table, &["--learner", "multinomial"])
        .says(0, "Labels: k00 (2), ")
        .says(0, "k09 (2), … 81 more …, k91 (2)")
        .says(0, "k99 (2), slip (1)\n");
}

#[test]
fn a_refusal_names_the_flag_that_helps() {
    let home = Home::new();
    let joined = "label,text\noars,a\nsails,b\noars#sails,c\n";
    train(&home, joined, &[]).says(1, "--label-separator '#'");
    train(&home, joined, &["--label-separator", "#"]).says(0, "Labels: oars (2), sails (2)");

    let headed = "kind,body\noars,a\nsails,b\noars,c\nsails,d\n";
    train(&home, headed, &["--columns", "label,text"]).says(1, "leave out --columns");
    train(&home, headed, &["--columns", "id,label,text"]).says(1, "a name for every column");
}

#[test]
fn a_passage_exported_once_for_each_tag_is_one_document() {
    let home = Home::new();
    let table = "id,tag,content\n1,oars,We rowed\n1,night,We rowed\n2,sails,We slept\n";
    train(
        &home,
        table,
        &["--text-column", "content", "--label", "tag"],
    )
    .says(0, "1 row(s) repeat an earlier row's id and text")
    .says(0, "on 2 documents with 3 labels");
}

#[test]
fn piped_xml_is_decoded_once() {
    let xml = format!(
        "<?xml version='1.0' encoding='ISO-8859-1'?>{}",
        trial("café", "x")
    );
    let latin: Vec<u8> = xml.chars().map(|c| c as u8).collect();
    let model = fixture("models/v1-bernoulli.model");
    for flags in [&[][..], &["--encoding", "windows-1252"]] {
        let args = [&["classify", "-", "--model", &model], flags].concat();
        assert!(Home::new().pipe(&latin, &args).ok().contains("café"));
    }
}

#[test]
fn accounts_are_read_on_request_but_never_learned_from() {
    let home = Home::new();
    let account = r#"<div0 type="ordinarysAccount" id="OA1">
        <interp type="date" value="17050310"/><p>He wept.</p></div0>"#;
    home.add("all/ordinarysAccounts/OA1.xml", account);
    home.add("all/sessionsPapers/1.xml", trial("t1", "A kettle."));
    let model = fixture("models/v1-bernoulli.model");
    let classify = |args: &[&str]| home.run(&[&["classify", "--model", &model], args].concat());
    assert!(!classify(&["all"]).ok().contains("OA1"));
    assert!(classify(&["all", "--accounts"]).ok().contains("OA1"));
    classify(&["all/sessionsPapers", "--accounts"]).says(2, "--accounts has no effect");

    let evaluate = |args: &[&str]| home.run(&[&["evaluate", "--label", "offence"], args].concat());
    evaluate(&["all", "--accounts"]).says(2, "--accounts");
    evaluate(&["all/ordinarysAccounts"]).says(1, "the input has no");
}
