//! The folder that `experiments` writes holds one whole run, and loses no other file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};

use crate::experiments::{contents, experiments, record, start};
use crate::support::{Home, PROGRAM, Run, fixture};

#[test]
fn a_rerun_replaces_its_own_files_and_no_others() {
    let home = Home::new();
    experiments(&home, "--learners tfidf --offences burglary --sweep 5,10").ok();
    home.add("results/notes.txt", "mine");
    home.add("outside.txt", "mine too");
    home.add(
        "results/run.json",
        home.read("results/run.json").replacen(
            "\"matrix.csv\"",
            "\"matrix.csv\", \"../outside.txt\"",
            1,
        ),
    );
    experiments(&home, "--learners no --decades 1830").ok();
    assert!(
        !home
            .list("results")
            .iter()
            .any(|name| name.contains("curves") || name.contains("sweep"))
    );
    assert_eq!(
        [home.read("results/notes.txt"), home.read("outside.txt")],
        ["mine", "mine too"]
    );

    for name in ["matrix.csv", "heat-map.svg", "run.json"] {
        let home = Home::new();
        home.add(&format!("results/{name}"), "mine");
        experiments(&home, "--learners no").says(1, "choose another --out");
        assert_eq!(
            contents(&home, "results"),
            BTreeMap::from([(name.to_owned(), "mine".to_owned())])
        );
    }
}

#[test]
fn a_failed_run_leaves_the_last_one_whole() {
    let home = Home::new();
    experiments(&home, "--learners no").ok();
    let before = contents(&home, "results");
    home.add("cut.xml", "<div1 type=\"trialAccount\" id=\"t\"><p>He was");
    experiments(&home, "cut.xml --learners yes").says(1, "cut.xml");
    experiments(&home, "--offences treason").says(1, "10 or more trials");
    assert!(contents(&home, "results") == before);

    experiments(&home, "cut.xml --learners yes --skip-bad-files").says(0, "skipped");
    assert!(
        record(&home)["corpus"]["skipped_files"][0]
            .as_str()
            .unwrap()
            .contains("cut.xml")
    );
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_last_run_whole() {
    let home = Home::new();
    experiments(&home, "--learners no").ok();
    let before = contents(&home, "results");
    // The tables fit under this limit on a file's size, and the page does not.
    let script = r#"trap '' XFSZ; ulimit -f 60; exec "$0" experiments "$1" --learners yes"#;
    let run = home
        .command("sh")
        .args(["-c", script, PROGRAM, &fixture("sample")])
        .output();
    Run::from(run.unwrap()).says(1, "cannot write");
    assert!(contents(&home, "results") == before);
}

/// Two quick runs whose files differ, both in their names and in what they hold.
const RIVALS: [&str; 2] = [
    "--learners tfidf --decades 1830 --offences burglary,kill --sweep 5,10",
    "--learners no --decades 1820,1840",
];

/// What each of [`RIVALS`] writes by itself.
fn rivals_files(home: &Home) -> [BTreeMap<String, String>; 2] {
    RIVALS.map(|flags| {
        experiments(home, &format!("{flags} --out alone")).ok();
        contents(home, "alone")
    })
}

#[test]
fn runs_that_share_a_folder_leave_one_runs_files() {
    let home = Home::new();
    let alone = rivals_files(&home);
    for _ in 0..5 {
        let runs = [RIVALS, RIVALS]
            .concat()
            .into_iter()
            .map(|flags| start(&home, flags));
        for run in Vec::from_iter(runs) {
            Run::from(run.wait_with_output().unwrap()).ok();
        }
        assert!(alone.contains(&contents(&home, "results")));
    }
}

#[test]
fn a_run_waits_while_another_has_the_folder() {
    let home = Home::new();
    let lock = File::create(home.add("results/.oldbailey.lock", "")).unwrap();
    lock.lock().unwrap();
    let mut run = start(&home, "--learners no");
    let mut messages = BufReader::new(run.stderr.take().unwrap()).lines();
    assert!(messages.any(|line| line.unwrap().contains("waiting for another run")));
    assert_eq!(home.list("results"), [".oldbailey.lock"]);

    lock.unlock().unwrap();
    assert!(run.wait().unwrap().success());
    assert_eq!(record(&home)["complete"], true);
    assert!(!home.list("results").contains(&".oldbailey.lock".into()));
}

/// Runs the second of [`RIVALS`] over the first's files, and signals it at its `nth` such `call`.
/// False if it made fewer than that.
#[cfg(target_os = "linux")]
fn signal_at(home: &Home, signal: &str, call: &str, nth: usize) -> bool {
    experiments(home, RIVALS[0]).ok();
    let mut strace = home.command("strace");
    strace.args([
        "-o",
        "/dev/null",
        "-e",
        &format!("inject=/^{call}:signal={signal}:when={nth}"),
    ]);
    strace.args([PROGRAM, "experiments", &fixture("sample")]);
    let output = strace.args(RIVALS[1].split_whitespace()).output();
    let run = Run::from(output.expect("strace runs"));
    assert!(matches!(run.code, None | Some(0)), "{run:?}");
    run.code.is_none()
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn ctrl_c_during_the_renames_waits_for_them() {
    let home = Home::new();
    let [_, new] = rivals_files(&home);
    for (signal, nth) in [("INT", 1), ("INT", 4), ("TERM", 2), ("HUP", 3)] {
        assert!(signal_at(&home, signal, "rename", nth));
        assert!(contents(&home, "results") == new);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn a_killed_run_never_passes_for_a_whole_one_and_the_next_recovers() {
    let [old, new] = rivals_files(&Home::new());
    let shown = |home: &Home| {
        let mut files = contents(home, "results");
        files.retain(|name, _| !name.starts_with('.'));
        files
    };
    for call in ["unlink", "rename"] {
        let home = Home::new();
        let mut nth = 1;
        while signal_at(&home, "KILL", call, nth) {
            let mut left = shown(&home);
            if left != old && left != new {
                assert_eq!(record(&home)["complete"], false);
                left.remove("run.json");
                let is_part_of = |whole: &BTreeMap<_, _>| {
                    left.iter()
                        .all(|(name, text)| whole.get(name) == Some(text))
                };
                assert!(is_part_of(&old) || is_part_of(&new), "{call} {nth}");
            }
            experiments(&home, RIVALS[1]).ok();
            assert!(shown(&home) == new, "{call} {nth}");
            nth += 1;
        }
        assert!(nth > 6, "{call} was reached only {nth} times");
    }
}

#[cfg(unix)]
#[test]
fn a_rerun_writes_through_a_symbolic_link() {
    let home = Home::new();
    experiments(&home, "--learners no").ok();
    let page = home.path().join("results/report.html");
    fs::rename(&page, home.path().join("published.html")).unwrap();
    std::os::unix::fs::symlink("../published.html", &page).unwrap();
    experiments(&home, "--learners coinflip").ok();
    assert!(page.is_symlink() && home.read("published.html").contains("Tosses a coin"));
}

#[test]
fn work_under_a_name_that_the_last_run_lists_is_neither_replaced_nor_removed() {
    let project = fs::read(fixture("review/version-1.review")).unwrap();
    let labels = b"id,relevant\nt1,yes\nt2,no\n".to_vec();
    let annotated = b"period,offence,verdict on it\n1830s,kill,worth a chapter\n".to_vec();
    for work in [project, labels, annotated] {
        let home = Home::new();
        experiments(&home, RIVALS[0]).ok();
        let before = contents(&home, "results");

        // The second run needs this name, so it must stop.
        let needed = home.add("results/top-label.csv", &work);
        experiments(&home, RIVALS[1]).says(1, "top-label.csv");
        assert_eq!(fs::read(&needed).unwrap(), work);
        fs::write(&needed, &before["top-label.csv"]).unwrap();
        assert!(contents(&home, "results") == before);

        // It has no curves, so it would remove this one.
        let stale = home.add("results/curves.csv", &work);
        experiments(&home, RIVALS[1]).says(0, "curves.csv is not from this run, but is kept");
        assert_eq!(fs::read(&stale).unwrap(), work);
        assert!(!home.read("results/run.json").contains("curves.csv"));
    }
}
