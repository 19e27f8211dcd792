//! Results as Excel workbooks.

use std::io::{Cursor, Read};

use calamine::{Data, Reader, Xlsx};
use oldbailey_corpus::DocumentReader;
use serde_json::json;

use crate::rank::home_with_letters;
use crate::support::{Home, fixture, trial, workbook};

fn cells(home: &Home, name: &str) -> Vec<Vec<Data>> {
    let mut workbook = Xlsx::new(Cursor::new(home.bytes(name))).unwrap();
    let sheet = workbook.worksheet_range_at(0).unwrap().unwrap();
    sheet.rows().map(<[Data]>::to_vec).collect()
}

fn sheet_xml(home: &Home, name: &str) -> String {
    let mut zip = zip::ZipArchive::new(Cursor::new(home.bytes(name))).unwrap();
    let mut xml = String::new();
    let mut sheet = zip.by_name("xl/worksheets/sheet1.xml").unwrap();
    sheet.read_to_string(&mut xml).unwrap();
    xml
}

/// 75,000 UTF-16 units, with a pair of them astride the end of the first cell.
fn long_text() -> String {
    "a".repeat(32_766) + "𝔄" + &" the deposition".repeat(2_815)
}

#[test]
fn every_command_writes_the_rows_that_it_writes_as_csv() {
    let home = Home::new();
    home.add("m.csv", std::fs::read(fixture("messages.csv")).unwrap());
    home.add("a.xml", trial("a", "words"));
    home.run_line("train m.csv --model spam.model").ok();
    for command in [
        "trials a.xml --out",
        "classify m.csv --model spam.model --out",
        "explain --model spam.model --out",
        "explain m.csv --id 3 --model spam.model --out",
        "evaluate m.csv --out",
        "evaluate m.csv --mistakes",
        "evaluate m.csv --protocol reading --out",
        "rank m.csv --query prize --out",
    ] {
        for name in ["rows.csv", "rows.xlsx", "again.xlsx"] {
            home.run_line(&format!("{command} {name}")).ok();
        }
        assert!(
            home.bytes("rows.xlsx") == home.bytes("again.xlsx"),
            "{command}"
        );
        let csv = home.bytes("rows.csv");
        let mut csv = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(&csv[..]);
        let expected: Vec<csv::StringRecord> = csv.records().map(Result::unwrap).collect();
        let found = cells(&home, "rows.xlsx");
        assert!(
            found.len() > 1 && found.len() == expected.len(),
            "{command}"
        );
        for (cell, text) in found.iter().flatten().zip(expected.iter().flatten()) {
            match cell {
                Data::Float(number) => {
                    assert!((number - text.parse::<f64>().unwrap()).abs() < 1e-12);
                }
                other => assert_eq!(other.to_string(), text, "{command}"),
            }
        }
    }
}

#[test]
fn ids_are_text_scores_are_numbers_and_nothing_is_a_formula() {
    let home = Home::new();
    let row = json!({ "id": "007", "text": "=1+1 gin \u{1} _x0041_" });
    home.add("a.jsonl", format!("{row}\n"));
    home.run_line("rank a.jsonl --query gin --out r.xlsx").ok();
    let row = &cells(&home, "r.xlsx")[1];
    assert_eq!(row[0], Data::String("007".into()));
    assert!(matches!(row[1], Data::Float(_)));
    assert_eq!(row[5], Data::String("=1+1 gin \u{1} _x0041_".into()));
    let xml = sheet_xml(&home, "r.xlsx");
    assert!(xml.contains(r#"state="frozen""#) && xml.contains("customWidth"));
    assert!(!xml.contains("<f>") && !xml.contains('\u{1}'));
}

#[test]
fn a_long_text_goes_on_in_further_columns_and_comes_back_whole() {
    let home = Home::new();
    home.add("a.xml", trial("a", "short"));
    home.add("b.xml", trial("b", &long_text()));
    for _ in 0..2 {
        home.run_line("trials a.xml b.xml --out t.xlsx").ok();
    }
    let rows = cells(&home, "t.xlsx");
    let header: Vec<String> = rows[0][7..].iter().map(Data::to_string).collect();
    assert_eq!(header, ["text", "text (part 2)", "text (part 3)"]);
    for cell in &rows[2] {
        assert!(cell.to_string().encode_utf16().count() <= 32_767);
    }
    let read = DocumentReader::default().read(&[home.path().join("t.xlsx")]);
    let documents = read.unwrap().documents;
    assert_eq!(documents[0].text, "short");
    assert!(documents[1].text == long_text());
}

#[test]
fn a_filled_in_ranking_reads_back_as_labels() {
    let home = home_with_letters(40);
    home.run_line("rank letters.csv --query gin --top 3 --out round1.xlsx")
        .ok();
    let mut rows = cells(&home, "round1.xlsx");
    rows[1][2] = Data::String("yes".into());
    rows[2][2] = Data::String("no".into());
    let line = |row: &Vec<Data>| Vec::from_iter(row.iter().map(Data::to_string)).join(",") + "\n";
    home.add(
        "round1.xlsx",
        workbook(&[&String::from_iter(rows.iter().map(line))]),
    );
    home.run_line("rank letters.csv --labels round1.xlsx")
        .says(0, "from 1 relevant and 1 not");
}

#[test]
#[ignore = "classifies a million lines"]
fn more_rows_than_excel_holds_are_refused() {
    let home = Home::new();
    home.run(&["train", &fixture("messages.csv"), "--model", "m"])
        .ok();
    home.add("lines", "a\n".repeat(1 << 20));
    home.run_line("classify lines --input-format lines --model m --out all.xlsx")
        .says(1, "a workbook holds only 1048575 rows");
    assert_eq!(home.list("."), ["lines", "m"]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice_shows_what_was_written() {
    let home = Home::new();
    let texts = [("007", "=1+1 — café £5".to_owned()), ("1.10", long_text())];
    for (id, text) in &texts {
        home.add(&format!("in/{id}.xml"), trial(id, text));
    }
    home.run_line("trials in --out t.xlsx").ok();
    home.run_line("trials in/007.xml --out c.csv").ok();
    // With no dialogue, LibreOffice must be told that a CSV file is in UTF-8, its character set 76.
    home.shell(
        "soffice --headless --convert-to 'csv:Text - txt - csv (StarCalc):44,34,76' --outdir saved t.xlsx
         soffice --headless --convert-to xlsx --outdir saved t.xlsx
         soffice --headless --infilter=CSV:44,34,76 --convert-to xlsx --outdir saved c.csv",
    )
    .ok();

    let read = |name: &str| {
        let collection = DocumentReader::default().read(&[home.path().join(name)]);
        collection.unwrap().documents
    };
    for name in ["saved/t.csv", "saved/t.xlsx"] {
        let documents = read(name);
        assert_eq!(documents.len(), texts.len());
        for (document, (id, text)) in documents.iter().zip(&texts) {
            assert!(document.id == *id && document.text == *text, "{name}: {id}");
        }
    }
    assert_eq!(read("saved/c.xlsx")[0].text, texts[0].1);
}
