//! `oldbailey review`, as a process that can be killed.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::Child;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::rank::home_with_letters;
use crate::support::{Home, PROGRAM, Run};

const REVIEW: [&str; 5] = ["review", "--project", "drink.review", "--port", "0"];

/// Killed when dropped, with no chance to tidy up: on Unix that is `kill -9`.
struct Running {
    child: Child,
    url: String,
}

impl Running {
    fn start(home: &Home, flags: &[&str]) -> Self {
        let mut command = home.command(PROGRAM);
        let mut child = command
            .args(REVIEW)
            .arg("letters.csv")
            .args(flags)
            .spawn()
            .unwrap();
        let printed = BufReader::new(child.stdout.take().unwrap()).lines().next();
        match printed {
            Some(url) => Self {
                child,
                url: url.unwrap(),
            },
            None => panic!("{:?}", Run::from(child.wait_with_output().unwrap())),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn is_acknowledged(url: &str, id: &str) -> bool {
    let agent = ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build());
    let decision = json!({"id": id, "verdict": "relevant", "source": {"kind": "ranking"}});
    let request = agent
        .post(format!("{url}api/decide"))
        .content_type("application/json");
    request.send(decision.to_string()).is_ok()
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
                exported.contains(&format!("\"{id}\",\"yes\"")),
                "{id} lost in round {round}"
            );
        }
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
        exported.contains("\"d0\",\"yes\",\"'=1;\"\"£\"\"\n2\""),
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
        "begun on 50 documents (letters.csv), but this input has 1",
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
