//! `oldbailey estimate`, from the plan to the paragraph, and the samples that it refuses.

use serde_json::Value;

use crate::support::{Home, Run, fixture, json_lines};

/// 900 letters of two decades, of which every ninth is about gin. Their ids look like numbers.
fn home() -> Home {
    let home = Home::new();
    let mut letters = "id,date,town,text\n".to_owned();
    for number in 0..900 {
        let words = if number % 9 == 0 {
            "gin and water"
        } else {
            "coal and wool"
        };
        let (year, town) = (1840 + number / 45, ["Cork", "Bray"][number % 2]);
        letters += &format!("{number:04},{year},{town},Letter {number} of {words}\n");
    }
    home.add("letters.csv", letters);
    home.add("labels.csv", "id,relevant\n0000,yes\n0009,yes\n0001,no\n");
    home
}

/// The header and the rows of a sample that has been drawn and read truly.
fn read_sample(home: &Home, flags: &str) -> (String, Vec<String>) {
    home.run_line(&format!(
        "estimate letters.csv --draw 120 --out drawn.csv {flags}"
    ))
    .ok();
    let drawn = home.read("drawn.csv");
    let (header, rows) = drawn.split_once('\n').unwrap();
    let answer =
        |row: &str| row.replacen(",,", if row.contains("gin") { ",yes," } else { ",no," }, 1);
    (header.to_owned(), rows.lines().map(answer).collect())
}

fn estimate(home: &Home, header: &str, rows: &[String], flags: &str) -> Run {
    home.add("sample.csv", format!("{header}\n{}\n", rows.join("\n")));
    home.run_line(&format!(
        "estimate letters.csv --sample sample.csv --format jsonl {flags}"
    ))
}

fn limits(row: &Value) -> [u64; 2] {
    ["low", "high"].map(|name| row[name].as_u64().unwrap())
}

#[test]
fn a_sample_gives_each_period_with_a_figure_and_a_paragraph() {
    let home = home();
    let plan = home.run_line("estimate letters.csv --labels labels.csv --plan 120 --format jsonl");
    let plan = json_lines(&plan.says(0, "After 120 reads, the interval").stdout);
    assert_eq!(plan[2]["to_read"], 120);

    let (header, mut rows) = read_sample(&home, "--labels labels.csv");
    let run = estimate(
        &home,
        &header,
        &rows,
        "--labels labels.csv --figure share.svg",
    );
    let table = run
        .says(0, "3 documents had been read and 2 found relevant")
        .stdout;
    let periods = json_lines(&table);
    for (row, (period, truth)) in periods
        .iter()
        .zip([("1840s", 50), ("1850s", 50), ("all", 100)])
    {
        let [low, high] = limits(row);
        assert!(
            row["period"] == period && low <= truth && truth <= high,
            "{row}"
        );
    }
    assert!(home.read("share.svg").contains("95% confidence intervals"));

    // The sample knows what had been read, and survives a sort and a spreadsheet's way with ids.
    rows.sort();
    let saved: Vec<String> = rows
        .iter()
        .map(|it| it.trim_start_matches('0').to_owned())
        .collect();
    assert_eq!(estimate(&home, &header, &saved, "").ok(), table);

    for row in &mut rows[..9] {
        *row = row.replacen(",yes,", ",,", 1).replacen(",no,", ",,", 1);
    }
    let partly =
        estimate(&home, &header, &rows, "").says(0, "The 9 documents left without a decision");
    let ([low, high], [full_low, full_high]) =
        (limits(&json_lines(&partly.stdout)[2]), limits(&periods[2]));
    assert!(low <= full_low && high > full_high);
}

#[test]
fn periods_may_be_listed_or_be_a_column() {
    let home = home();
    for (periods, wanted) in [
        ("town", "Bray Cork all"),
        ("1840-1844,1850s", "1840-1844 1850s all"),
        ("none", "all"),
    ] {
        let plan = home.run_line(&format!(
            "estimate letters.csv --periods {periods} --format jsonl"
        ));
        let rows = json_lines(&plan.ok());
        assert_eq!(
            Vec::from_iter(rows.iter().map(|it| it["period"].as_str().unwrap())).join(" "),
            wanted
        );
    }
    home.run_line("estimate letters.csv --periods year --plan 50")
        .says(1, "read at least 80");
    home.run_line("estimate letters.csv --draw 50")
        .says(2, "give --out");
}

#[test]
fn a_sample_that_is_not_as_it_was_drawn_is_refused_with_the_cause() {
    let home = home();
    let (_, others) = read_sample(&home, "--seed 1");
    let (header, rows) = read_sample(&home, "");
    let with_first = |row: String| [&[row], &rows[1..]].concat();
    let with_more = |row: &str| [&rows[..], &[row.to_owned()]].concat();
    for (changed, cause) in [
        (rows[1..].to_vec(), "only 119 of the 120 rows"),
        (
            with_more("0002,yes,,,,,,"),
            "line 122: this row was not drawn",
        ),
        (with_more(&rows[0]), "line 122: this row repeats another"),
        (with_more(&others[0]), "from another sample"),
        (
            with_first(rows[0].replace("s1_", "s1_1")),
            "line 2: this row's `design` has been altered",
        ),
        (
            with_first(format!("{}{}", &rows[1][..4], &rows[0][4..])),
            "line 2: the id has been altered",
        ),
    ] {
        estimate(&home, &header, &changed, "").says(1, cause);
    }
    estimate(&home, &header, &rows, "--decades 1840").says(1, "belongs to other documents");
    home.run_line("estimate letters.csv --sample labels.csv")
        .says(1, "is not a sample");
}

#[test]
fn a_project_counts_its_draws() {
    let home = home();
    home.begin_project(
        "gin.review",
        "letters.csv",
        &[("0000", true), ("0001", false)],
    );
    home.run_line("estimate --sample gin.review")
        .says(1, "has no sample");
    let (header, rows) = read_sample(&home, "--labels gin.review");
    read_sample(&home, "--labels gin.review");
    estimate(&home, &header, &rows, "--labels gin.review")
        .says(0, "the only sample drawn in the project");
    read_sample(&home, "--labels gin.review --seed 5");
    estimate(&home, &header, &rows, "--labels gin.review")
        .says(0, "sample 1 of the 2 drawn in the project");
    home.run_line("estimate --sample gin.review")
        .says(0, "sample 2 of the 2");
}

#[test]
fn samples_in_the_first_stored_formats_still_give_their_results() {
    let home = Home::new();
    let [messages, sheet, project, expected] = [
        "messages.csv",
        "samples/sheet-1.csv",
        "samples/project-2.review",
        "samples/estimate.csv",
    ]
    .map(fixture);
    let expected = std::fs::read_to_string(expected).unwrap();
    for source in [
        &[messages.as_str(), "--sample", &sheet][..],
        &["--sample", &project],
    ] {
        let run = home.run(&[&["estimate", "--format=csv"], source].concat());
        assert_eq!(run.says(0, "sample").stdout, expected);
    }
}
