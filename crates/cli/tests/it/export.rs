//! `oldbailey export`, in every format.

use serde_json::{Value, json};

use crate::real::folder;
use crate::support::{Home, Run, json_lines};

const NOTE: &str = "=1+1 <b>café</b>\nER  - \nTY  - BOOK";
const FOOTNOTE: &str = "Old Bailey Proceedings Online (www.oldbaileyonline.org, version 7.2), January 1835, \
                        trial of ANN REED and TOM REED (t18350105-7).";

fn home() -> Home {
    let person = |name: &str| {
        format!(
            r#"<persName type="defendantName"><interp type="given" value="{name}"/>
            <interp type="surname" value="REED"/>{name} REED</persName>"#
        )
    };
    let paper = format!(
        r#"<div1 type="trialAccount" id="t18350105-7"><interp type="date" value="18350105"/><p>{} and {} , for
        <rs type="offenceDescription"><interp type="offenceCategory" value="theft"/>
        <interp type="offenceSubcategory" value="simpleLarceny"/>a kettle</rs> . He was drunk , and fell.
        <rs type="verdictDescription"><interp type="verdictCategory" value="notGuilty"/>NOT GUILTY</rs></p></div1>"#,
        person("ANN"),
        person("TOM")
    );
    let home = Home::new();
    home.add("18350105.xml", paper);
    home.add(
        "labels.csv",
        format!("id,relevant,quote,note\nt18350105-7,yes,drunk and fell,\"{NOTE}\"\n"),
    );
    home
}

fn export(home: &Home, flags: &str) -> Run {
    home.run_line(&format!("export 18350105.xml --labels labels.csv {flags}"))
}

#[test]
fn a_find_has_its_quotation_note_people_outcome_and_footnote() {
    let home = home();
    let find = json_lines(&export(&home, "--format jsonl").ok()).remove(0);
    assert_eq!(
        [&find["quote"], &find["note"], &find["footnote"]],
        ["drunk, and fell", NOTE, FOOTNOTE]
    );
    assert_eq!(
        find["defendants"],
        json!(["ANN REED (unknown)", "TOM REED (unknown)"])
    );
    assert_eq!(
        [&find["offences"][0], &find["verdicts"][0]],
        ["theft/simpleLarceny", "notGuilty"]
    );

    for name in ["finds.csv", "finds.xlsx"] {
        export(&home, &format!("--out {name}")).ok();
        let again = home.run_line(&format!(
            "export 18350105.xml --labels {name} --format jsonl"
        ));
        assert_eq!(json_lines(&again.ok())[0], find, "{name}");
    }
    assert!(home.read("finds.csv").contains("'=1+1"));
}

#[test]
fn a_note_cannot_start_a_reference_and_references_replace_nothing() {
    let home = home();
    export(&home, "--out finds.ris").ok();
    let ris = home.read("finds.ris");
    let tags: Vec<&str> = ris.lines().filter_map(|line| line.get(..2)).collect();
    assert_eq!(
        tags.join(" "),
        "TY ID TI PY DA PB SV KW AB DB UR N1 N1 N1 ER"
    );
    export(&home, "--out finds.ris").says(1, "would be lost");
}

#[test]
fn texts_get_safe_names_of_their_own_and_a_users_columns_are_kept() {
    let home = Home::new();
    let ids = ["../up", "A", "a", "con"];
    let rows = ids
        .map(|id| format!("{id},Text of {id},M. Doyle,1847\n"))
        .concat();
    home.add("letters.csv", format!("id,text,author,date\n{rows}"));
    home.add(
        "labels.csv",
        format!(
            "id,relevant\n{}",
            ids.map(|id| format!("{id},yes\n")).concat()
        ),
    );
    let export =
        |flags: &str| home.run_line(&format!("export letters.csv --labels labels.csv {flags}"));
    export("--format texts --out texts").ok();
    assert_eq!(
        home.list("texts"),
        ["%2E%2E%2Fup.txt", "A.txt", "a~2.txt", "con_.txt"]
    );
    assert_eq!(home.read("texts/a~2.txt"), "Text of a");
    export("--format texts --out texts").says(1, "not an empty folder");

    let find = json_lines(&export("--format jsonl").ok()).remove(1);
    assert_eq!(
        [&find["author"], &find["footnote"]],
        ["M. Doyle", "M. Doyle, “Text of A”, 1847 (A)."]
    );
}

#[test]
#[cfg(unix)]
#[ignore = "needs LibreOffice, and $OLDBAILEY_TEST_PYTHON with rispy"]
fn other_programs_read_the_references_and_the_workbook() {
    let home = home();
    export(&home, "--out finds.ris").ok();
    let script =
        "import json, rispy; print(json.dumps(rispy.load(open('finds.ris', encoding='utf-8'))))";
    let mut python = home.command(folder("OLDBAILEY_TEST_PYTHON").to_str().unwrap());
    let parsed = Run::from(python.args(["-c", script]).output().unwrap()).ok();
    let references: Vec<Value> = serde_json::from_str(&parsed).unwrap();
    let [trial] = &references[..] else {
        panic!("{parsed}")
    };
    assert_eq!(
        [&trial["type_of_reference"], &trial["title"], &trial["date"]],
        ["CASE", "Trial of ANN REED and TOM REED", "1835/01/05"]
    );
    assert_eq!(
        trial["notes"],
        json!([
            "“drunk, and fell”",
            "=1+1 <b>café</b> ER - TY - BOOK",
            FOOTNOTE
        ])
    );

    export(&home, "--out finds.xlsx").ok();
    home.shell(
        "soffice --headless --convert-to 'csv:Text - txt - csv (StarCalc):44,34,76' finds.xlsx",
    )
    .ok();
    let saved = home.read("finds.csv");
    assert!(saved.contains(NOTE) && saved.contains(FOOTNOTE), "{saved}");
}

#[test]
fn a_column_of_her_own_is_kept_whatever_it_is_called() {
    let home = Home::new();
    home.add("a.csv", "id,text,Note,Town\na,gin,torn,Cork\n");
    home.add("b.csv", "id,text,town\nb,rum,Sligo\n");
    home.add("labels.csv", "id,relevant,note\na,yes,mine\nb,yes,\n");
    let rows = home.run_line("export a.csv b.csv --labels labels.csv --format jsonl");
    let rows = json_lines(&rows.ok());
    assert_eq!(rows[0]["note"], "mine");
    assert_eq!(rows[0]["Note (document)"], "torn");
    assert_eq!([&rows[0]["Town"], &rows[1]["Town"]], ["Cork", "Sligo"]);
}
