//! `oldbailey search`, `--where` and the cache.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::support::{Home, PROGRAM, fixture, json_lines};

const LETTERS: &str = "id,author,date,text\n\
    a,Ann Smith,1847,\"The famine is worse. No famine, no fever\"\n\
    b,Job Penlow,1848-02,=famine at Ross\n\
    c,Ann Smith,,All is well in a wast-coat\n";

fn home() -> Home {
    let home = Home::new();
    home.add("letters.csv", LETTERS);
    home
}

fn ids(home: &Home, args: &[&str]) -> Vec<String> {
    let rows = json_lines(&home.run(&[args, &["--format", "jsonl"]].concat()).ok());
    let mut ids: Vec<String> = rows
        .iter()
        .map(|it| it["id"].as_str().unwrap().into())
        .collect();
    ids.dedup();
    ids
}

#[test]
fn a_concordance_has_a_row_for_each_match() {
    let run = home().run(&[
        "search",
        "famine author:smith",
        "letters.csv",
        "--format=jsonl",
        "--context=10",
    ]);
    let rows = json_lines(&run.says(0, "2 matches, in 1 of 3 documents").stdout);
    let row = |left, right| json!({ "id": "a", "date": "1847", "left": left, "match": "famine", "right": right, "link": null });
    assert_eq!(
        rows,
        [row("The", "is worse."), row("worse. No", ", no fever")]
    );

    let table = home()
        .run(&["search", "famine", "letters.csv", "--context=12"])
        .ok();
    insta::assert_snapshot!(table);
    let csv = home()
        .run(&["search", "at", "letters.csv", "--format=csv"])
        .ok();
    assert!(csv.contains("'=famine"), "{csv}");
}

#[test]
fn it_says_which_spellings_it_found_and_when_it_found_nothing() {
    let home = home();
    home.run(&["search", "waistcoat~", "letters.csv"])
        .says(0, "spellings of waistcoat: wast-coat (1)");
    let run = home.run(&["search", "plenty", "letters.csv", "--format=csv"]);
    assert_eq!(
        run.says(0, "0 of 3 documents").stdout,
        "id,date,left,match,right,link\n"
    );
    assert_eq!(ids(&home, &["search", "-famine", "letters.csv"]), ["c"]);
}

#[test]
fn a_bad_query_is_refused_wherever_it_is_given() {
    let home = home();
    for start in [
        &["search"][..],
        &["rank", "--query"],
        &["rank", "--query=fever", "--where"],
    ] {
        let run = |query| home.run(&[start, &[query, "letters.csv"]].concat());
        run("(famine").says(2, "at character 1 (`(famine`), a bracket is not closed");
        run("autor:smith").says(1, "the nearest is `author`");
    }
    home.run(&["rank", "letters.csv", "--query=fever", "--where=plenty"])
        .says(1, "none of the 3 documents meets `plenty`");
}

#[test]
fn the_filters_are_short_ways_to_write_a_query() {
    let (home, sample) = (home(), fixture("sample"));
    let query = "date:1830s offence:(burglary OR kill) verdict:guilty gender:male prisoner*";
    let wanted = ids(&home, &["search", query, &sample]);
    assert!((2..100).contains(&wanted.len()), "{}", wanted.len());

    let flags = ["--decades=1830", "--offences=burglary,kill"];
    let short = [
        "trials",
        &sample,
        "--verdict=guilty",
        "--gender=male",
        "--word=prisoner*",
    ];
    assert_eq!(ids(&home, &[&short[..], &flags].concat()), wanted);
    assert_eq!(ids(&home, &["trials", &sample, "--where", query]), wanted);
    let mut ranked = ids(&home, &["rank", &sample, "--query=the", "--where", query]);
    ranked.sort_by_key(|id| wanted.iter().position(|it| it == id));
    assert_eq!(ranked, wanted);

    // The words of --where choose documents, and are no part of the concordance.
    let search = [
        "search",
        "prisoner*",
        &sample,
        "--where=the verdict:guilty gender:male",
    ];
    assert_eq!(
        home.run(&[&search[..], &flags].concat()).ok(),
        home.run(&["search", query, &sample]).ok()
    );
}

#[test]
fn where_chooses_the_documents_to_learn_from_and_to_classify() {
    let (home, messages) = (home(), fixture("messages.csv"));
    let with_you = ids(&home, &["search", "you", &messages]);
    home.run(&["train", &messages, "--model=m.model"]).ok();
    assert_eq!(
        ids(
            &home,
            &["classify", &messages, "--model=m.model", "--where=you"]
        ),
        with_you
    );
    let evaluate = [
        "evaluate",
        &messages,
        "--where=you",
        "--folds=2",
        "--format=jsonl",
    ];
    assert_eq!(
        json_lines(&home.run(&evaluate).ok())[0]["documents"],
        with_you.len()
    );

    let run = home.run(&[
        "experiments",
        &fixture("sample"),
        "--learners=words",
        "--where=gender:male",
    ]);
    assert!(
        run.ok()
            .replace('\n', " ")
            .contains("chosen by the query gender:male")
    );
}

#[test]
fn a_query_moves_its_matches_up_at_any_number_of_labels() {
    let (home, sample) = (home(), fixture("sample"));
    let burglaries = ids(&home, &["trials", &sample, "--offences=burglary"]);
    let rows: Vec<String> = burglaries[..15]
        .iter()
        .map(|id| format!("{id},yes\n"))
        .collect();
    home.add("labels.csv", format!("id,relevant\n{}", rows.concat()));
    let surgeons = ids(&home, &["search", "surgeon", &sample]);
    let first_surgeon = |more: &[&str]| {
        let ranked = ids(
            &home,
            &[&["rank", &sample, "--labels=labels.csv"], more].concat(),
        );
        ranked.iter().position(|id| surgeons.contains(id)).unwrap()
    };
    assert!(first_surgeon(&["--query=surgeon"]) < first_surgeon(&[]));
    home.run(&["rank", &sample, "--labels=labels.csv", "--query=zebra"])
        .says(0, "no unread document meets the query");
}

#[test]
fn every_command_gives_the_same_bytes_with_and_without_the_cache() {
    let sample = fixture("sample");
    let commands = [
        "search prisoner~ SAMPLE --hide names --from 1830",
        "trials SAMPLE --word watch --offences theft --hide charge",
        "rank SAMPLE --query drunk* --decades 1830 --top 50 --format csv",
        "rank SAMPLE --query drunk* --hide charge --top 50 --format csv",
        "train SAMPLE --label category --decades 1820 --model m.model",
        "classify SAMPLE --model m.model --where knife --format csv",
        "explain SAMPLE --model m.model --id i18200412-1",
        "evaluate SAMPLE --label offence --offences kill --learners words --format jsonl",
        "experiments SAMPLE --decades 1820 --hide charge --learners words,nbsvm --offences kill",
    ];
    let run_all = |home: &Home, more: &str| {
        let run = |command: &str| {
            home.run_line(&(command.replace("SAMPLE", &sample) + more))
                .ok()
        };
        let mut outputs = commands.map(|command| run(command).into_bytes()).to_vec();
        let files = [
            "m.model",
            "results/matrix.csv",
            "results/report.html",
            "results/run.json",
        ];
        outputs.extend(files.map(|name| home.bytes(name)));
        outputs
    };
    let home = Home::new();
    let afresh = run_all(&home, " --no-cache");
    assert!(home.run(&["cache"]).ok().contains("holds 0 B"));
    for pass in ["filling the cache", "from the cache"] {
        for (place, output) in run_all(&home, "").iter().enumerate() {
            assert!(*output == afresh[place], "output {place}, {pass}");
        }
    }
}

#[test]
fn the_first_use_says_where_the_cache_is_and_it_can_be_cleared() {
    let home = home();
    let search = ["search", "watch", &fixture("sample")];
    let place = home.cache().display().to_string();
    home.run(&["search", "famine", "letters.csv"]).ok();
    assert!(home.run(&["cache"]).ok().contains("holds 0 B"));
    home.run(&search)
        .says(0, &place)
        .says(0, "MB, of at most 5.00 GB");
    assert!(!home.run(&search).stderr.contains("cache"));
    assert!(home.run(&["cache"]).ok().contains("MB"));
    assert!(home.run(&["cache", "--clear"]).ok().contains("holds 0 B"));
    assert_eq!(std::fs::read_dir(home.cache()).unwrap().count(), 0);
}

#[test]
fn a_query_that_matches_everything_starts_at_once_and_stops_with_its_reader() {
    let home = home();
    let mut command = home.command(PROGRAM);
    let mut child = command
        .args(["search", "*", &fixture("sample")])
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.take(500).count(), 500);
    assert!(child.wait().unwrap().success());
}

#[test]
fn accounts_are_not_asked_for_in_vain() {
    home()
        .run(&["search", "the", &fixture("sample"), "--accounts"])
        .says(2, "none of the Ordinary's Accounts");
}
