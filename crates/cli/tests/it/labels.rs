//! A label reaches its own document, or the run stops.

use crate::support::{Home, Run, fixture, json_lines};

const SUBJECTS: [&str; 4] = [
    "Gin shops — and the café trade",
    "Canal shares and dividends",
    "Wool prices at the fair",
    "Turnpike tolls in winter",
];

/// A home whose `docs.csv` has the subjects in order, under these ids.
fn home_with_ids(ids: [&str; 4]) -> Home {
    let rows = ids.iter().zip(SUBJECTS);
    let rows: String = rows.map(|(id, text)| format!("{id},{text}\n")).collect();
    let home = Home::new();
    home.add("docs.csv", format!("id,text\n{rows}"));
    home
}

/// A home whose `docs.csv` has these texts and no ids.
fn home_with_rows(texts: &[&str]) -> Home {
    let home = Home::new();
    home.add("docs.csv", format!("text\n{}\n", texts.join("\n")));
    home
}

fn rank(home: &Home, labels: &str) -> Run {
    home.add("labels.csv", labels);
    home.run_line("rank docs.csv --labels labels.csv --format jsonl")
}

/// The subjects that took a label, and so are left out of the ranking.
#[track_caller]
fn labelled(run: Run) -> Vec<usize> {
    let rows = json_lines(&run.ok());
    let is_ranked = |subject: usize| rows.iter().any(|row| row["opening"] == SUBJECTS[subject]);
    (0..SUBJECTS.len()).filter(|&it| !is_ranked(it)).collect()
}

fn with_opening(id: &str, opening: &str) -> String {
    format!("id,relevant,opening\n{id},yes,{opening}\n")
}

#[test]
fn a_label_follows_its_row_when_the_documents_are_sorted() {
    let [gin, canal, wool, turnpike] = SUBJECTS;
    let home = home_with_rows(&[canal, turnpike, gin, wool]);
    for opening in [
        gin,
        "Gin shops â€” and the cafÃ© trade",
        "Gin shops ? and the caf? trade",
    ] {
        let run = rank(&home, &with_opening("1", opening)).says(0, "found by `opening`");
        assert_eq!(labelled(run), [0]);
    }
    assert_eq!(labelled(rank(&home, &with_opening("9", wool))), [2]);
    assert_eq!(labelled(rank(&home, &with_opening("old.csv:4", wool))), [2]);
    rank(&home, &with_opening("1", "A row that has been deleted"))
        .says(1, "line 2: `1` does not start with this row's opening");
}

#[test]
fn moved_rows_that_start_alike_stop_the_run() {
    let start = "I have the honour to acknowledge your letter. ".repeat(5);
    let [first, second] = ["Gin", "Wool"].map(|end| format!("{start}{end}"));
    let before = home_with_rows(&[&first, &second, SUBJECTS[0]]);
    let ranking = before
        .run_line("rank docs.csv --query gin --format csv")
        .ok();
    let filled = ranking.replace(",,,,I have", ",yes,,,I have");
    rank(&before, &filled).says(0, "2 of the labels go by row number alone");
    rank(&home_with_rows(&[SUBJECTS[0], &second, &first]), &filled)
        .says(1, "the documents' rows have moved");
}

#[test]
fn bare_row_numbers_are_taken_unless_rows_are_known_to_have_moved() {
    let home = home_with_rows(&SUBJECTS);
    let run = rank(&home, "id,relevant\n2,yes\n").says(0, "go by row number alone");
    assert_eq!(labelled(run), [1]);
    home.add("round.csv", with_opening("1", SUBJECTS[3]));
    home.run_line("rank docs.csv --labels labels.csv --labels round.csv")
        .says(1, "labels.csv, line 2: `2` is only a row number");
}

#[test]
fn an_id_that_a_spreadsheet_changed_is_followed_or_named() {
    for (id, saved) in [
        ("1.10", "1.1"),
        ("1.10", "\"1,1\""),
        ("007", "7"),
        ("7", "7.0"),
        ("3-12", "12-Mar"),
        ("3-12", "12/03/2027"),
        ("3/12", "2027-03-12"),
        ("1E5", "1.00E+05"),
        ("123456789012345678901", "1.23457E+20"),
        ("123456789012345678901", "123456789012345000000"),
        ("true", "TRUE"),
    ] {
        let home = home_with_ids(["a", id, "4-12", "70"]);
        assert_eq!(
            labelled(rank(&home, &with_opening(saved, SUBJECTS[1]))),
            [1]
        );
        rank(&home, &format!("id,relevant\n{saved},yes\n"))
            .says(1, &format!("but it is probably `{id}`;"));
    }
}

#[test]
fn a_changed_id_never_labels_the_document_that_it_now_names() {
    for (id, saved) in [("1.10", "1.1"), ("007", "7"), ("3-12", "12-Mar")] {
        let home = home_with_ids([saved, id, "c", "d"]);
        rank(&home, &format!("id,relevant\n{saved},yes\n"))
            .says(1, &format!("may also be what a spreadsheet made of `{id}`"));
        assert_eq!(
            labelled(rank(&home, &with_opening(saved, SUBJECTS[1]))),
            [1]
        );
        assert_eq!(
            labelled(rank(&home, &with_opening(saved, SUBJECTS[0]))),
            [0]
        );
        assert_eq!(
            labelled(rank(&home, &with_opening(saved, "canal shares"))),
            [1]
        );
        // The second id has come through, so the first is as it was written too.
        let intact = format!("id,relevant\n{saved},yes\n{id},no\n");
        assert_eq!(labelled(rank(&home, &intact)), [0, 1]);
    }
}

#[test]
fn an_opening_must_bear_out_the_id() {
    let home = home_with_ids(["a", "b", "c", "d"]);
    let corrected = with_opening("b", "Canal shares and divdends");
    assert_eq!(labelled(rank(&home, &corrected)), [1]);
    rank(&home, &with_opening("b", SUBJECTS[2]))
        .says(1, "the id is `b`, but the opening is that of `c`");
    rank(&home, &with_opening("b", "From some other collection"))
        .says(1, "check that these are the documents that were labelled");
}

#[test]
fn a_trial_keeps_its_label_whatever_is_hidden() {
    let home = Home::new();
    let sample = fixture("sample");
    let rank = |flags: &[&str]| home.run(&[&["rank", &sample, "--decades=1830"], flags].concat());
    rank(&["--query=watch", "--top=20", "--out=round.csv"]).ok();
    home.add(
        "round.csv",
        home.read("round.csv").replace(",,183", ",yes,183"),
    );
    rank(&["--labels=round.csv", "--hide=charge,names"]).says(0, "from 20 relevant");
}

#[test]
fn what_r_and_pandas_write_for_a_blank_is_blank() {
    let home = home_with_ids(["a", "b", "c", "d"]);
    let labels = "id,relevant,note\na,yes,NA\nb,NA,NA\nc,#N/A,\nunknown,NA,NA\n";
    assert_eq!(labelled(rank(&home, labels)), [0]);
}

#[test]
fn a_project_gives_the_labels_that_its_export_would() {
    let [gin, canal, wool, turnpike] = SUBJECTS;
    let home = home_with_rows(&SUBJECTS);
    home.begin_project("p.review", "docs.csv", &[("1", true), ("3", false)]);
    let project = home.bytes("p.review");
    home.run_line("review --project p.review --export p.xlsx")
        .ok();
    home.add("docs.csv", ["text", canal, wool, turnpike, gin].join("\n"));

    let rank = |labels| home.run_line(&format!("rank docs.csv --labels {labels} --format jsonl"));
    assert_eq!(rank("p.review").ok(), rank("p.xlsx").ok());
    let run = rank("p.review").says(0, "1 relevant and 1 not");
    assert_eq!(labelled(run), [0, 2]);
    assert!(home.bytes("p.review") == project);
}

#[test]
fn a_label_on_a_row_that_is_left_out_never_goes_to_its_twin() {
    let home = Home::new();
    let rows =
        "1825,No evidence was offered.\n1826,gin\n1835,No evidence was offered.\n1836,debt\n";
    home.add("rows.csv", format!("date,text\n{rows}"));
    home.add(
        "labels.csv",
        "id,relevant,opening\n1,yes,No evidence was offered.\n",
    );
    for subset in ["--decades 1830", "--where date:1830s"] {
        home.run_line(&format!("rank rows.csv --labels labels.csv {subset}"))
            .says(
                1,
                "`1` is in the input, but not among the documents that were chosen",
            );
    }
}
