//! `oldbailey review`, as a process that can be killed.

use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::net::TcpListener;
use std::process::Child;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::rank::home_with_letters;
use crate::real::folder;
use crate::support::{Home, PROGRAM, Run, fixture, json_lines};

const REVIEW: [&str; 5] = ["review", "--project", "drink.review", "--port", "0"];

/// Killed when dropped, with no chance to tidy up: on Unix that is `kill -9`.
struct Running {
    child: Child,
    url: String,
}

impl Running {
    fn start(home: &Home, flags: &[&str]) -> Self {
        Self::on(home, "letters.csv", flags)
    }

    fn on(home: &Home, input: &str, flags: &[&str]) -> Self {
        let mut child = spawn(home, input, flags);
        let printed = BufReader::new(child.stdout.take().unwrap()).lines().next();
        match printed {
            Some(url) => Self {
                child,
                url: url.unwrap(),
            },
            None => panic!("{:?}", Run::from(child.wait_with_output().unwrap())),
        }
    }

    /// Stops it, and returns what it said on standard error.
    fn messages(mut self) -> String {
        let mut stderr = self.child.stderr.take().unwrap();
        drop(self);
        let mut messages = String::new();
        stderr.read_to_string(&mut messages).unwrap();
        messages
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn spawn(home: &Home, input: &str, flags: &[&str]) -> Child {
    let mut command = home.command(PROGRAM);
    command.args(REVIEW).arg(input).args(flags);
    command.spawn().unwrap()
}

/// The answer to one of the page's requests, if it succeeds.
pub(crate) fn ask(url: &str, name: &str, request: Value) -> Option<Value> {
    let agent = ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build());
    let post = agent.post(format!("{url}api/{name}"));
    let reply = post
        .content_type("application/json")
        .send(request.to_string());
    serde_json::from_reader(reply.ok()?.body_mut().as_reader()).ok()
}

fn is_acknowledged(url: &str, id: &str) -> bool {
    let decision = json!({"id": id, "verdict": "relevant", "source": {"kind": "ranking"}});
    ask(url, "decide", decision).is_some()
}

fn export(home: &Home, path: &str) -> Run {
    home.run(&["review", "--project", "drink.review", "--export", path])
}

#[test]
fn acknowledged_labels_survive_being_killed() {
    const ROUNDS: usize = 25;
    const LABELS_A_ROUND: usize = 100;
    let home = home_with_letters(ROUNDS * LABELS_A_ROUND + 100);
    let mut acknowledged = HashSet::new();
    for round in 0..ROUNDS {
        let server = Running::start(&home, &[]);
        let (url, (sender, saved)) = (server.url.clone(), mpsc::channel());
        thread::spawn(move || {
            let ids = (0..LABELS_A_ROUND).map(|n| format!("d{}", round * LABELS_A_ROUND + n));
            ids.take_while(|id| is_acknowledged(&url, id))
                .try_for_each(|id| sender.send(id))
        });
        // The kill falls at once after an acknowledgement, or ever later into the next saves.
        acknowledged.insert(saved.recv().unwrap());
        thread::sleep(Duration::from_micros(370 * round as u64));
        drop(server);
        acknowledged.extend(saved);

        let exported = export(&home, "-").ok();
        for id in &acknowledged {
            assert!(
                exported.contains(&format!("\n{id},yes,")),
                "{id} lost in round {round}"
            );
        }
    }
}

#[test]
fn an_acknowledged_mark_and_its_removal_survive_being_killed() {
    let home = home_with_letters(50);
    let source = json!({"kind": "ranking"});
    let server = Running::start(&home, &[]);
    let shown = ask(&server.url, "show", json!({"id": "d0", "source": source})).unwrap();
    let mark = |url: &str, start: usize, end: usize| {
        let selection = json!({"span": {"start": start, "end": end}, "digest": shown["digest"]});
        ask(
            url,
            "mark",
            json!({"id": "d0", "selection": selection, "source": source}),
        )
        .unwrap()
    };
    let first = mark(&server.url, 26, 38);
    drop(server);
    assert_eq!(exported_quotes(&home), ["drunk on gin"]);

    mark(&Running::start(&home, &[]).url, 17, 21);
    assert_eq!(exported_quotes(&home), ["drunk on gin\ncoat"]);
    let name = json!({"id": "d0", "mark": first["mark"]});
    ask(&Running::start(&home, &[]).url, "unmark", name).unwrap();
    assert_eq!(exported_quotes(&home), ["coat"]);
}

/// The last column of the project's export.
fn exported_quotes(home: &Home) -> Vec<String> {
    let exported = export(home, "-").ok();
    let rows = csv::Reader::from_reader(exported.as_bytes()).into_records();
    rows.map(|row| row.unwrap()[9].to_owned()).collect()
}

#[test]
fn marks_pass_from_a_sheet_to_a_project_and_on_to_others() {
    let home = home_with_letters(50);
    home.add(
        "sheet.csv",
        "id,relevant,quote\nd0,,“Drunk  on gin” … the man\nd1,no,\n",
    );
    let quotes = ["drunk on gin\nThe man", ""];
    for _ in 0..2 {
        drop(Running::start(&home, &["--labels", "sheet.csv"]));
        assert_eq!(exported_quotes(&home), quotes);
    }
    home.run(&["rank", "letters.csv", "--labels", "drink.review"])
        .says(0, "1 of the relevant are quoted");

    for name in ["drink.csv", "drink.xlsx", "drink.jsonl", "drink.review"] {
        if name != "drink.review" {
            export(&home, name).ok();
        }
        let other = home_with_letters(50);
        let labels = home.path().join(name);
        drop(Running::start(
            &other,
            &["--labels", labels.to_str().unwrap()],
        ));
        assert_eq!(exported_quotes(&other), quotes, "{name}");
    }
}

#[test]
fn an_export_is_accepted_by_rank_and_by_a_new_project() {
    let (home, other) = (home_with_letters(50), home_with_letters(60));
    home.add(
        "labels.csv",
        "id,relevant,notes\nd0,y,\"=1;\"\"£\"\"\n2\"\nd1,n,\nd2,,later\n",
    );
    drop(Running::start(&home, &["--labels", "labels.csv"]));
    export(&home, "drink.csv").ok();
    let exported = home.read("drink.csv");
    assert!(
        exported.contains("d0,yes,\"'=1;\"\"£\"\"\n2\""),
        "{exported}"
    );
    home.run(&["rank", "letters.csv", "--labels", "drink.csv"])
        .says(0, "1 relevant and 1 not");

    other.add("drink.csv", &exported);
    drop(Running::start(&other, &["--labels", "drink.csv"]));
    let without_times = |export: &str| -> Vec<Vec<String>> {
        let rows = csv::Reader::from_reader(export.as_bytes()).into_records();
        rows.map(|row| row.unwrap().iter().take(8).map(String::from).collect())
            .collect()
    };
    assert_eq!(
        without_times(&export(&other, "-").ok()),
        without_times(&exported)
    );
    assert_eq!(without_times(&exported).len(), 3);
}

#[test]
fn mistakes_get_their_cause_and_change_nothing() {
    let home = home_with_letters(50);
    let review = |flags: &[&str]| home.run(&[&REVIEW[..], flags].concat());
    home.add("unknown.csv", "id,relevant\nd1,no\nd99,yes\n");
    review(&["letters.csv", "--labels", "unknown.csv"]).says(1, "line 3: no document has the id");
    export(&home, "-").says(1, "cannot open the project drink.review");

    home.add("yes.csv", "id,relevant\nd0,yes\n");
    home.add("no.csv", "id,relevant\nd1,no\nd0,no\n");
    home.add("other.csv", "id,text\nd0,Another letter\n");
    drop(Running::start(&home, &["--labels", "yes.csv"]));
    let before = export(&home, "-").ok();
    review(&["letters.csv", "--labels", "no.csv"]).says(1, "nothing was imported");
    review(&["other.csv"]).says(
        1,
        "begun on 50 documents (letters.csv), but this input has other text under the same ids",
    );
    export(&home, "drink.review").says(1, "is a review project");
    export(&home, "yes.csv").says(1, "would be lost");
    home.run(&[
        "rank",
        "letters.csv",
        "--query",
        "gin",
        "--out",
        "drink.review",
    ])
    .says(1, "is a review project");
    assert_eq!(export(&home, "-").ok(), before);

    let letters = home.read("letters.csv");
    home.run(&["review", "letters.csv", "--project", "letters.csv"])
        .says(1, "not a review project");
    assert_eq!(home.read("letters.csv"), letters);

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    home.run(&[
        "review",
        "letters.csv",
        "--project",
        "drink.review",
        "--port",
        &port,
    ])
    .says(1, "choose another with --port");
}

#[test]
fn the_address_keeps_its_key_after_a_restart_and_another_user_has_another() {
    let key_of = |home: &Home| {
        let server = Running::start(home, &[]);
        server.url.split('/').nth(3).unwrap().to_owned()
    };
    let (home, other) = (home_with_letters(20), home_with_letters(20));
    let key = key_of(&home);
    assert_eq!(key_of(&home), key);
    assert_ne!(key_of(&other), key);
}

fn home_with_version_1() -> Home {
    let home = Home::new();
    home.add(
        "drink.review",
        fs::read(fixture("review/version-1.review")).unwrap(),
    );
    home
}

#[test]
fn an_export_takes_its_format_from_its_name() {
    let home = home_with_version_1();
    export(&home, "drink.jsonl").ok();
    let rows = json_lines(&home.read("drink.jsonl"));
    assert_eq!(rows.len(), 11);
    assert_eq!(rows[6]["note"], "=gin, \"full of\"\nSee the café");

    export(&home, "drink.xlsx").ok();
    let mut letters = String::new();
    for row in &rows {
        letters += &format!("{}\n", json!({"id": row["id"], "text": row["opening"]}));
    }
    home.add("letters.jsonl", letters);
    home.run(&["rank", "letters.jsonl", "--labels", "drink.xlsx"])
        .says(0, "6 relevant and 4 not");

    export(&home, "drink.ris").says(2, ".ris files are not written");
}

#[test]
fn an_export_rescues_what_is_whole_and_says_what_is_not() {
    let home = home_with_version_1();
    let whole = export(&home, "-").ok();
    let mut bytes = fs::read(home.path().join("drink.review")).unwrap();
    bytes.truncate(3 * 4096);
    home.add("drink.review", &bytes);
    home.run(&[&REVIEW[..], &["letters.csv"]].concat())
        .says(1, "rescue what is whole with --export");

    let rescued = export(&home, "-")
        .says(0, "drink.review is damaged")
        .says(0, "could not be rescued")
        .says(0, "any entries made after 2027-01-02 08:09:18 UTC")
        .ok();
    // The cut falls before the note on the seventh document, and before the audit.
    assert!(rescued.lines().take(7).eq(whole.lines().take(7)));
    assert!(rescued.contains("\nd30,yes,,"), "{rescued}");
    assert!(!rescued.contains("d138"), "{rescued}");

    home.add("drink.review", &bytes[..4096]);
    export(&home, "-").says(1, "no entry in it is whole");
}

#[cfg(unix)]
#[test]
fn ctrl_c_in_a_large_import_leaves_one_whole_file() {
    const LETTERS: usize = 40_000;
    let home = home_with_letters(LETTERS);
    let rows: String = (0..LETTERS).map(|n| format!("d{n},no\n")).collect();
    home.add("labels.csv", format!("id,relevant\n{rows}"));

    let mut child = spawn(&home, "letters.csv", &["--labels", "labels.csv"]);
    let journal = home.path().join("drink.review-journal");
    while !journal.exists() {
        assert!(
            child.try_wait().unwrap().is_none(),
            "the import never began"
        );
        thread::sleep(Duration::from_millis(1));
    }
    home.shell(&format!("kill -INT {}", child.id())).ok();
    assert_eq!(child.wait().unwrap().code(), Some(130));

    assert_eq!(home.list(""), ["drink.review", "labels.csv", "letters.csv"]);
    assert_eq!(export(&home, "-").ok().lines().count(), 1 + LETTERS);
}

#[test]
fn a_project_on_trials_opens_on_another_period_and_with_the_charge_hidden() {
    let (home, sample) = (Home::new(), fixture("sample"));
    let server = Running::on(&home, &sample, &["--decades", "1830"]);
    assert!(is_acknowledged(&server.url, "i18341124-1"));
    drop(server);
    let before = export(&home, "-").ok();

    let messages = Running::on(&home, &sample, &["--decades", "1820"]).messages();
    assert!(
        messages.contains("which the project keeps: 1"),
        "{messages}"
    );
    let server = Running::on(&home, &sample, &["--hide", "charge"]);
    assert_eq!(ask(&server.url, "progress", json!({})).unwrap()["found"], 1);
    assert!(!server.messages().contains("changed"));
    assert_eq!(export(&home, "-").ok(), before);
}

#[test]
fn a_sorted_or_edited_table_is_reported() {
    let home = Home::new();
    home.add("letters.csv", "text\ncoal\ngin\nbread\nrum\n");
    let server = Running::start(&home, &[]);
    assert!(is_acknowledged(&server.url, "2") && is_acknowledged(&server.url, "4"));
    drop(server);
    home.add("letters.csv", "text\nbread\ncoal\ngin\nsoap\n");
    let messages = Running::start(&home, &[]).messages();
    assert!(
        messages.contains("followed their documents: 1"),
        "{messages}"
    );
    assert!(
        messages.contains("the text that you read as `4`"),
        "{messages}"
    );
    assert!(export(&home, "-").ok().contains("\n3,yes,,,,gin,"));

    let home = home_with_letters(20);
    assert!(is_acknowledged(&Running::start(&home, &[]).url, "d0"));
    home.add(
        "letters.csv",
        home.read("letters.csv").replacen("drunk", "sober", 1),
    );
    let messages = Running::start(&home, &[]).messages();
    assert!(
        messages.contains("changed since you read `d0`"),
        "{messages}"
    );
}

#[test]
#[ignore = "needs the real data"]
fn a_project_from_the_first_release_opens_whole() {
    let released = folder("OLDBAILEY_TEST_SHARED").join("released");
    let papers = folder("OLDBAILEY_TEST_PAPERS");
    let original = fs::read(released.join("drink-1780s.review")).unwrap();
    let table = |bytes: &[u8]| -> Vec<csv::StringRecord> {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(bytes);
        // That release had no column `quote`.
        let rows = reader.into_records().map(Result::unwrap);
        rows.map(|row| row.iter().take(9).collect()).collect()
    };
    let expected = table(&fs::read(released.join("drink-1780s.csv")).unwrap());

    let home = Home::new();
    home.add("drink.review", &original);
    assert_eq!(table(export(&home, "-").ok().as_bytes()), expected);
    for flags in [
        &["--decades", "1780"][..],
        &["--from", "1780", "--to", "1790", "--hide", "charge"],
    ] {
        let server = Running::on(&home, papers.to_str().unwrap(), flags);
        let progress = ask(&server.url, "progress", json!({})).unwrap();
        assert_eq!([&progress["read"], &progress["found"]], [121, 59]);
        let audits = ask(&server.url, "audits", json!({})).unwrap();
        assert_eq!([&audits[0]["waiting"], &audits[0]["missed"]], [0, 1439]);
        assert_eq!([&audits[1]["waiting"], &audits[1]["size"]], [12, 20]);
        assert_eq!(table(export(&home, "-").ok().as_bytes()), expected);
    }
    let copy = fs::read(home.path().join("drink.schema-1.review")).unwrap();
    assert_eq!(copy, original);
}
