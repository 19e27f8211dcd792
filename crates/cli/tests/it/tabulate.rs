//! `oldbailey tabulate` and `oldbailey keywords`.

use crate::real::folder;
use crate::support::{Home, fixture, json_lines};

/// Trials of one charge each: two murders of which one ends in manslaughter, and eight thefts.
fn home() -> Home {
    let mut paper = "<TEI.2>".to_owned();
    for number in 0..10 {
        let (category, offence) = if number < 2 {
            ("kill", "murder")
        } else {
            ("theft", "burglary")
        };
        let (verdict, detail) = match number {
            0 => ("guilty", "manslaughter"),
            1 | 2 => ("guilty", ""),
            _ => ("notGuilty", ""),
        };
        paper += &format!(
            r#"<div1 type="trialAccount" id="t{number}"><interp type="date" value="18{}50105"/>
            <join result="criminalCharge" targets="d o v"/><p><persName id="d" type="defendantName">A B</persName>
            <rs id="o" type="offenceDescription"><interp type="offenceCategory" value="{category}"/>
            <interp type="offenceSubcategory" value="{offence}"/>it</rs>
            <rs id="v" type="verdictDescription"><interp type="verdictCategory" value="{verdict}"/>
            <interp type="verdictSubcategory" value="{detail}"/>so</rs></p></div1>"#,
            2 + number / 5
        );
    }
    let home = Home::new();
    home.add("paper.xml", paper + "</TEI.2>");
    home.add("labels.csv", "id,relevant\nt0,yes\nt9,yes\nt8,no\n");
    home
}

#[test]
fn lesser_convictions_are_told_apart_and_the_unit_is_stated() {
    let run = home().run_line("tabulate paper.xml --by outcome --unit charges --format csv");
    assert_eq!(
        run.says(0, "Charges by outcome: 10 charges").stdout,
        "outcome,count,share,unit\nguilty,2,0.2,charges\nguilty/lesserOffence,1,0.1,charges\nnotGuilty,7,0.7,charges\n"
    );
}

#[test]
fn finds_are_counted_as_finds_and_compared_on_their_own_mix_of_offences() {
    let home = home();
    let table = |flags: &str| {
        home.run_line(&format!(
            "tabulate paper.xml --labels labels.csv --format csv {flags}"
        ))
    };
    let caution = "does not say how common the theme was";
    let finds = table("--by decade --finds --decades 1830")
        .says(0, caution)
        .says(0, "1 of the labels");
    assert_eq!(
        finds.stdout,
        "decade,count,share,unit\n1830s,1,1.0,trials found\n"
    );
    assert!(
        table("--by theme")
            .says(0, caution)
            .stdout
            .contains("not relevant,1,0.1,trials\nunread,7,")
    );

    // Half of the finds are murders, so the one other murder counts for as much as the seven thefts.
    let compared = table("--by verdict --compare --figure chart.svg")
        .says(0, caution)
        .stdout;
    let guilty = compared
        .lines()
        .find(|it| it.starts_with("same offences,guilty,2,0.25,"))
        .unwrap();
    let matched: f64 = guilty.split(',').nth(4).unwrap().parse().unwrap();
    assert!((matched - (0.5 + 0.5 / 7.0)).abs() < 1e-12);
    assert!(home.read("chart.svg").contains("Same offences"));
}

#[test]
fn nothing_to_count_gets_a_message() {
    let home = home();
    home.add("none.csv", "id,relevant\nt0,no\n");
    for (line, cause) in [
        (
            "tabulate paper.xml --by year --where zebra",
            "none of the 10 documents meets",
        ),
        (
            "tabulate paper.xml --by year --finds --labels none.csv",
            "no finds to count",
        ),
        ("tabulate paper.xml --by theme", "`theme` needs --labels"),
        (
            "keywords paper.xml --labels none.csv",
            "no finds to describe",
        ),
        ("export paper.xml --labels none.csv", "no finds to export"),
    ] {
        home.run_line(line).says(1, cause);
    }
}

#[test]
fn a_users_values_stay_text_in_the_table_and_the_chart() {
    let home = Home::new();
    home.add("t.csv", "text,count\na,=1+1\nb,<script>&\u{1}\n");
    home.run_line("tabulate t.csv --by count --out o.csv --figure o.svg")
        .ok();
    assert!(
        home.read("o.csv")
            .contains("count (field),count,share,unit")
            && home.read("o.csv").contains("'=1+1,1")
    );
    assert!(
        home.read("o.svg").contains("&lt;script&gt;&amp;") && !home.read("o.svg").contains('\u{1}')
    );
}

#[test]
fn keywords_are_the_words_of_the_theme_and_agree_with_a_search() {
    let (home, sample) = (Home::new(), fixture("sample"));
    let hits = json_lines(
        &home
            .run(&["search", "sailor", &sample, "--format=jsonl"])
            .ok(),
    );
    let labels = hits
        .iter()
        .map(|hit| format!("{},yes\n", hit["id"].as_str().unwrap()));
    home.add(
        "labels.csv",
        format!("id,relevant\n{}", String::from_iter(labels)),
    );
    let keywords = json_lines(
        &home
            .run(&["keywords", &sample, "--labels=labels.csv", "--format=jsonl"])
            .ok(),
    );
    let sailor = keywords[..12]
        .iter()
        .find(|it| it["words"] == "sailor")
        .unwrap();
    assert_eq!([&sailor["in_finds"], &sailor["in_others"]], [hits.len(), 0]);
}

#[test]
#[ignore = "needs $OLDBAILEY_TEST_PAPERS and $OLDBAILEY_TEST_SHARED"]
fn charges_by_decade_gender_and_verdict_equal_the_counts_made_with_lxml() {
    let papers = folder("OLDBAILEY_TEST_PAPERS");
    let flags = [
        "--by=decade,gender,verdict",
        "--unit=charges",
        "--format=csv",
    ];
    let table = Home::new()
        .run(&[&["tabulate", papers.to_str().unwrap()], &flags[..]].concat())
        .ok();
    let counted: Vec<&str> = table
        .lines()
        .skip(1)
        .map(|it| it.rsplitn(3, ',').last().unwrap())
        .collect();
    let expected = folder("OLDBAILEY_TEST_SHARED").join("expected/charge-counts.csv");
    let expected = std::fs::read_to_string(expected).unwrap();
    let is_of_these_decades = |line: &&str| counted.iter().any(|it| it[..5] == line[..5]);
    assert!(counted.len() > 50);
    assert_eq!(
        counted,
        Vec::from_iter(expected.lines().filter(is_of_these_decades))
    );
}
