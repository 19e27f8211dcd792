//! A file's name says truly what is in it, and CSV opens well in a spreadsheet.

use serde_json::{Value, json};

use crate::support::{Home, fixture, trial};

fn home_with_trial(text: &str) -> Home {
    let home = Home::new();
    home.add("a.xml", trial("a", text));
    home
}

#[test]
fn the_extension_chooses_the_format() {
    let home = home_with_trial("words");
    for (flags, start) in [
        ("t.CSV", "\u{feff}id,date"),
        ("t.tsv", "\u{feff}id\tdate"),
        ("t.jsonl", "{\"id\":"),
        ("t.json", "[\n{\"id\":"),
        ("t.txt", "id  date"),
        ("t.xlsx", "PK"),
        ("t", "\u{feff}id,date"),
        ("round.2", "\u{feff}id,date"),
        ("tmp.Xk3jW9qLz0", "\u{feff}id,date"),
        ("t.txt --format csv", "\u{feff}id,date"),
        ("t.json --format jsonl", "{\"id\":"),
        ("t.dat --format jsonl", "{\"id\":"),
    ] {
        assert_eq!(
            home.run_line(&format!("trials a.xml --out {flags}")).ok(),
            ""
        );
        let name = flags.split(' ').next().unwrap();
        assert!(home.bytes(name).starts_with(start.as_bytes()), "{flags}");
    }
}

#[test]
fn a_name_that_would_mislead_is_refused() {
    let home = home_with_trial("words");
    for (line, message) in [
        ("trials a.xml --out finds.ris", ".ris files are not written"),
        ("trials a.xml --out t.dat", ".dat files are not written"),
        ("trials a.xml --out t.csv.gz", ".gz files are not written"),
        (
            "trials a.xml --out t.xls --format csv",
            ".xls files are not written",
        ),
        (
            "trials a.xml --out t.csv --format jsonl",
            "means csv, but --format is jsonl",
        ),
        (
            "trials a.xml --out t.xlsx --format csv",
            "means xlsx, but --format is csv",
        ),
        (
            "trials a.xml --out t.txt --format xlsx",
            "but --format is xlsx",
        ),
        (
            "evaluate a.xml --mistakes wrong.html",
            ".html files are not written",
        ),
        ("train a.xml --model m.csv", "end the name with .model"),
        ("train a.xml --model m.review", "end the name with .model"),
    ] {
        home.run_line(line).says(2, message);
        assert_eq!(home.list("."), ["a.xml"]);
    }
}

#[test]
fn a_json_file_is_one_value() {
    let home = home_with_trial("words");
    home.add("b.xml", trial("b", "more words"));
    let rows = |flags: &str| -> Vec<Value> {
        home.run_line(&format!("trials a.xml b.xml --out t.json {flags}"))
            .ok();
        serde_json::from_str(&home.read("t.json")).unwrap()
    };
    assert_eq!(rows("--word absent").len(), 0);
    assert_eq!(rows("")[1]["text"], "more words");
}

#[test]
fn a_dash_is_standard_output() {
    let home = Home::new();
    let messages = fixture("messages.csv");
    let run = |command: &str, flags: &[&str]| home.run(&[&[command, &messages], flags].concat());
    run("train", &["--model", "spam.model"]).ok();
    let mut train = home.command(crate::support::PROGRAM);
    let piped = train.args(["train", &messages, "--model", "-"]).output();
    assert_eq!(piped.unwrap().stdout, home.bytes("spam.model"));

    let answers = run(
        "classify",
        &["--model=spam.model", "--out=-", "--format=csv"],
    )
    .ok();
    assert!(answers.starts_with("id,label"), "no byte-order mark");
    let both = run("evaluate", &["--mistakes", "-"]).ok();
    assert!(both.contains("confidence") && both.contains("mean_f1"));
    assert_eq!(home.list("."), ["spam.model"]);
}

#[test]
fn no_formula_starts_after_any_separator() {
    let home = Home::new();
    let texts = ["gin;=1+1", "gin\t=1+1", "gin,=1+1", "gin"];
    let rows = texts.map(|text| format!("{}\n", json!({ "text": text })));
    home.add("odd.jsonl", rows.concat());
    home.run_line("rank odd.jsonl --query gin --out r.tsv").ok();
    assert!(home.read("r.tsv").contains("\"gin,=1+1\""));
    assert!(home.read("r.tsv").contains("\"gin;=1+1\""));

    let mut csv = oldbailey_corpus::CsvWriter::new(Vec::new());
    for text in texts {
        csv.text(text);
        csv.end_row().unwrap();
    }
    let written = String::from_utf8(csv.finish().unwrap()).unwrap();
    assert_eq!(written, "\"gin;=1+1\"\n\"gin\t=1+1\"\n\"gin,=1+1\"\ngin\n");
}

#[test]
fn csv_has_no_character_that_a_workbook_forbids() {
    let home = Home::new();
    let document = json!({ "text": "gin\u{1}b\u{ffff}c — £5" });
    home.add("odd.jsonl", document.to_string());
    for name in ["r.csv", "r.tsv"] {
        home.run_line(&format!("rank odd.jsonl --query gin --out {name}"))
            .ok();
        assert!(home.read(name).contains("gin\u{fffd}b\u{fffd}c — £5"));
    }
    let mut csv = oldbailey_corpus::CsvWriter::new(Vec::new());
    csv.text("line\u{b}page\u{c}end");
    csv.end_row().unwrap();
    assert_eq!(csv.finish().unwrap(), b"\"line\npage\nend\"\n");
}

#[test]
fn cells_too_long_for_excel_point_to_xlsx() {
    let fits = home_with_trial(&"é".repeat(32_767)).run_line("trials a.xml --out t.csv");
    assert!(!fits.stderr.contains("xlsx"), "{fits:?}");
    home_with_trial(&"a".repeat(32_768))
        .run_line("trials a.xml --out t.csv")
        .says(
            0,
            "spill 1 of these cells into false rows; write an .xlsx file",
        );
}
