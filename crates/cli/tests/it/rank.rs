//! `oldbailey rank`, and the tables of labels that `review` takes too.

use crate::support::{Home, PROGRAM, Run, fixture};

/// A home with `letters.csv`, in which every tenth letter is about drink.
pub(crate) fn home_with_letters(count: usize) -> Home {
    const GOODS: [&str; 7] = [
        "coat", "watch", "spoon", "saddle", "bonnet", "kettle", "shawl",
    ];
    let letter = |n: usize| {
        let news = if n.is_multiple_of(10) {
            "was drunk on gin"
        } else {
            "was at his work"
        };
        format!("d{n},The man with the {} {news}\n", GOODS[n % 7])
    };
    let home = Home::new();
    home.add(
        "letters.csv",
        format!("id,text\n{}", (0..count).map(letter).collect::<String>()),
    );
    home
}

fn rank(home: &Home, flags: &[&str]) -> Run {
    home.run(&[&["rank", "letters.csv", "--format", "csv"], flags].concat())
}

fn rank_from(home: &Home, labels: impl AsRef<[u8]>) -> Run {
    home.add("labels.csv", labels);
    rank(home, &["--labels", "labels.csv"])
}

fn ids(ranking: &str) -> Vec<&str> {
    ranking
        .lines()
        .skip(1)
        .map(|row| row.split(',').next().unwrap())
        .collect()
}

#[test]
fn the_words_of_the_query_are_not_suggested() {
    let sample = fixture("sample");
    let run = Home::new().run(&["rank", &sample, "--query", "Drunk liquor"]);
    let (_, suggested) = run.stderr.split_once("to try with --query:").unwrap();
    assert!(suggested.contains(" drinking ("), "{suggested}");
    assert!(!suggested.contains(" drunk (") && !suggested.contains(" liquor ("));
}

#[test]
fn starts_from_examples_alone_or_a_query_alone() {
    let home = home_with_letters(100);
    let ranking = rank_from(&home, "id,relevant\nd0,yes\nd10,yes\nd20,\n").ok();
    assert!(
        ranking.starts_with("id,score,relevant,date,link,opening,deciding_words,passage,quote\n")
    );
    assert_eq!(ids(&ranking).len(), 98);
    assert!(
        ids(&ranking)[..8].iter().all(|id| id.ends_with('0')),
        "{ranking}"
    );
    let deciding = ranking.lines().nth(1).unwrap().rsplit(',').nth(2).unwrap();
    assert!(
        deciding.contains("gin") || deciding.contains("drunk"),
        "{deciding}"
    );

    let ranking = rank(&home, &["--query", "GIN", "--top", "10"]).ok();
    assert_eq!(
        ids(&ranking).iter().filter(|id| id.ends_with('0')).count(),
        10
    );
    assert_eq!(ids(&ranking).len(), 10);
    rank(&home, &[]).says(2, "--query");
    rank_from(&home, "id,relevant\nd1,no\n").says(1, "no document is labelled relevant");
}

#[test]
fn labels_as_people_save_them_give_the_same_ranking() {
    let home = home_with_letters(100);
    let clean = rank_from(&home, "id,relevant\nd0,yes\nd10,yes\nd1,no\nd2,no\n").ok();
    for labels in [
        "id,relevant\nd2,0\nd1,FALSE\nd10,True\nd0,1\n",
        "\u{feff}My reading\r\n\r\n Relevant ;ID;\r\n Y ; d0 ;\r\n;;\r\nYES;d10;\r\nn;d1;\r\nNo;d2;\r\n",
        "id,relevant\nd0,1.0\nd0,y\nd10,1\nd1,\nd1,0.0\nd2,n\nunread and unknown,\n",
    ] {
        assert_eq!(rank_from(&home, labels).ok(), clean, "{labels}");
    }
    assert_eq!(
        rank(&home, &["--labels", "labels.csv", "--threads", "1"]).ok(),
        clean
    );

    let saved_by_excel = b"id,relevant,note\nd0,y,\xa35\nd10,y,\nd1,n,\nd2,n,\n";
    rank_from(&home, saved_by_excel).says(1, "--labels-encoding windows-1252");
    let flags = [
        "--labels",
        "labels.csv",
        "--labels-encoding",
        "windows-1252",
    ];
    assert_eq!(rank(&home, &flags).ok(), clean);
}

#[test]
fn bad_labels_get_their_place_and_cause() {
    let home = home_with_letters(20);
    for (rows, cause) in [
        ("d1,7", "labels.csv, line 3: `relevant` is `7`"),
        (
            "d99,no\nd98,no",
            "labels.csv, line 3: no document has the id `d99`, nor 1 more",
        ),
        (
            "d0,no",
            "`d0` is relevant in labels.csv, line 2 but not relevant in labels.csv, line 3",
        ),
        (",yes", "line 3: this label has no id"),
    ] {
        let run = rank_from(&home, format!("id,relevant\nd0,yes\n{rows}\n")).says(1, cause);
        assert_eq!(run.stdout, "");
    }
    rank_from(&home, "id,label\nd0,yes\n").says(1, "labels need the columns `id` and `relevant`");
}

#[test]
fn a_filled_in_ranking_comes_back_and_is_never_written_over() {
    let home = home_with_letters(100);
    home.add("first.csv", "id,relevant\nd0,yes\n");
    let to_round = ["--labels", "first.csv", "--out", "round.csv"];
    rank(&home, &to_round).ok();
    rank(&home, &to_round).ok();
    let blank = home.read("round.csv");
    let (filled, best) = (blank.replacen(",,,,", ",yes,,,", 1), ids(&blank)[0]);
    home.add("round.csv", &filled);

    rank(&home, &to_round).says(1, "labels or notes that would be lost");
    rank(&home, &["--labels", "round.csv", "--out", "round.csv"]).says(1, "is an input");
    assert_eq!(home.read("round.csv"), filled);
    rank(&home, &["--labels", "round.csv"]).says(0, "give --labels again");
    let next = rank(&home, &["--labels", "first.csv", "--labels", "round.csv"]).ok();
    assert!(ids(&next).len() == 98 && !ids(&next).contains(&best));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let home = home_with_letters(5_000);
    let mut command = home.command(PROGRAM);
    let mut child = command
        .args(["rank", "letters.csv", "--query", "gin"])
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_quotation_teaches_and_must_be_in_its_document() {
    let home = home_with_letters(100);
    let quoting = |quote: &str| rank_from(&home, format!("id,relevant,quote\nd0,yes,{quote}\n"));
    let clean = quoting("was drunk on gin").says(0, "1 of the relevant are quoted");
    assert_eq!(quoting(" WAS  drunk on “gin”").ok(), clean.stdout);
    assert_ne!(quoting("").ok(), clean.stdout);
    assert!(
        clean
            .stdout
            .lines()
            .nth(1)
            .unwrap()
            .ends_with("was drunk on gin,")
    );
    quoting("was drunk on rum").says(1, "labels.csv, line 2");
}

#[test]
fn the_labels_and_quotes_that_a_reader_has_not_given_change_no_score() {
    let home = Home::new();
    home.add("labels.csv", "id,relevant,quote\nd0,yes,drunk on gin\n");
    let rank_letters_with = |label: &str, quotes: &str| {
        let mut letters = String::from("id,text,label,quotes\n");
        for n in 0..40 {
            let news = ["drunk on gin", "at his work", "ill in bed"][n % 3];
            letters.push_str(&format!("d{n},He was {news} on day {n},{label},{quotes}\n"));
        }
        home.add("letters.csv", letters);
        rank(&home, &["--labels", "labels.csv"]).ok()
    };
    assert_eq!(
        rank_letters_with("drink", "He was"),
        rank_letters_with("work", "on day")
    );
}
