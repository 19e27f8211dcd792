//! Output never harms a file, a spreadsheet or a terminal.

use std::io::Read;

use oldbailey_corpus::DocumentReader;

use crate::support::{Home, PROGRAM, Run, fixture, trial};

#[test]
fn formulas_stay_text_and_read_back_unchanged() {
    let home = Home::new();
    home.add("a.xml", trial("-5", "=1+1, \"quoted\""));
    home.run(&["trials", "a.xml", "--out", "t.csv"]).ok();
    let path = home.path().join("t.csv");
    let row = csv::Reader::from_path(&path)
        .unwrap()
        .records()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!((&row[0], &row[7]), ("'-5", "'=1+1, \"quoted\""));
    let document = DocumentReader::default()
        .read(&[path])
        .unwrap()
        .documents
        .remove(0);
    assert_eq!(
        (document.id.as_str(), document.text.as_str()),
        ("-5", "=1+1, \"quoted\"")
    );
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let home = Home::new();
    home.add("a.xml", trial("a\u{1b}[2J", "b\u{1b}[2J \u{9b}2J \u{7f}"));
    home.add("b.xml", "<x\u{1b}[2J/>");
    for args in [
        ["a.xml", "--format=table"],
        ["a.xml", "--format=csv"],
        ["a.xml", "--format=jsonl"],
        ["b.xml", "-v"],
    ] {
        let Run { stdout, stderr, .. } = home.run(&[&["trials"], &args[..]].concat());
        let shown = stdout + &stderr;
        assert!(
            shown.contains("[2J") && !shown.contains(|c: char| c.is_control() && c != '\n'),
            "{shown:?}"
        );
    }
}

#[test]
fn no_output_replaces_an_input() {
    let home = Home::new();
    let paper = home.add("in/a.xml", trial("a", "words"));
    std::fs::hard_link(paper, home.path().join("twin.csv")).unwrap();
    for (input, out) in [
        ("in/a.xml", "in/../in/a.xml"),
        ("in", "in/a.xml"),
        ("in/a.xml", "twin.csv"),
    ] {
        home.run(&["trials", input, "--out", out])
            .says(1, "is an input");
    }
    assert_eq!(home.read("in/a.xml"), trial("a", "words"));
    for _ in 0..2 {
        home.run(&["trials", "in", "--out", "in/t.csv"]).ok();
    }
}

#[test]
fn a_failed_run_leaves_the_earlier_file_and_no_litter() {
    let home = Home::new();
    home.add("bad.xml", "prose");
    home.add("t.csv", "earlier");
    home.run(&["trials", "bad.xml", "--out", "t.csv"])
        .says(1, "not XML");
    assert_eq!(home.read("t.csv"), "earlier");
    assert_eq!(home.list("."), ["bad.xml", "t.csv"]);
}

#[test]
fn places_that_cannot_be_written_are_named() {
    let home = Home::new();
    let locked = home.add("locked.csv", "earlier");
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(locked, permissions).unwrap();
    for out in ["locked.csv", "no/such/folder.csv", "."] {
        home.run(&["trials", &fixture("sample"), "--out", out])
            .says(1, &format!("cannot write {out}"));
    }
    assert_eq!(home.read("locked.csv"), "earlier");
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    for format in ["table", "csv", "tsv", "xlsx", "jsonl", "json"] {
        let home = Home::new();
        let mut child = home
            .command(PROGRAM)
            .args(["trials", &fixture("sample"), "--format", format])
            .spawn()
            .unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        let run = Run::from(child.wait_with_output().unwrap());
        assert!(
            run.code == Some(0) && !run.stderr.contains("error"),
            "{run:?}"
        );
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;
    use std::{fs, io::Write, process::Stdio};

    use super::*;

    #[test]
    fn a_full_disk_is_an_error_and_spares_the_earlier_file() {
        let (home, sample) = (Home::new(), fixture("sample"));
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let run = home
            .command(PROGRAM)
            .args(["trials", &sample])
            .stdout(full)
            .output()
            .unwrap();
        Run::from(run).says(1, "cannot write standard output: No space left");

        home.add("t.csv", "earlier");
        let limited = [
            "-c",
            r#"trap '' XFSZ; ulimit -f 8; exec "$@""#,
            "sh",
            PROGRAM,
        ];
        let run = home
            .command("sh")
            .args(limited)
            .args(["trials", &sample, "--out", "t.csv"])
            .output()
            .unwrap();
        Run::from(run).says(1, "cannot write t.csv");
        assert_eq!(
            (home.read("t.csv"), home.list(".").len()),
            ("earlier".to_owned(), 1)
        );
    }

    #[test]
    fn a_read_only_folder_is_an_error() {
        let home = Home::new();
        home.add("a.xml", trial("a", "words"));
        let program = home.path().join("program");
        // A child copies it: a file that this process had open for writing could not be run yet.
        assert!(
            home.command("cp")
                .arg(PROGRAM)
                .arg(&program)
                .status()
                .unwrap()
                .success()
        );
        let mode =
            |mode| fs::set_permissions(home.path(), fs::Permissions::from_mode(mode)).unwrap();
        mode(0o555);
        let mut command = home.command(program.to_str().unwrap());
        // Permissions mean nothing to root.
        if std::os::unix::fs::MetadataExt::uid(&program.metadata().unwrap()) == 0 {
            command.uid(65534);
        }
        let run = command
            .args(["trials", "a.xml", "--out", "t.csv"])
            .output()
            .unwrap();
        mode(0o755);
        Run::from(run).says(1, "cannot write t.csv: Permission denied");
    }

    #[test]
    fn a_killed_run_spares_the_earlier_file() {
        let home = Home::new();
        home.add("t.csv", "earlier");
        let mut command = home.command(PROGRAM);
        let mut child = command
            .args(["trials", "-", "--out", "t.csv"])
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        // More than a pipe holds: once this is written, the output has been opened.
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(&vec![b' '; 1 << 21])
            .unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(home.read("t.csv"), "earlier");
    }

    #[test]
    fn a_dangling_link_gets_its_target_with_the_usual_mode() {
        let home = Home::new();
        home.add("a.xml", trial("a", "words"));
        home.shell(
            "mkdir kept; ln -s kept/real.csv near.csv; ln -s near.csv far.csv
             umask 027; $OLDBAILEY trials a.xml --out far.csv",
        )
        .ok();
        assert!(home.path().join("far.csv").is_symlink());
        let real = home.path().join("kept/real.csv").metadata().unwrap();
        assert_eq!(real.permissions().mode() & 0o777, 0o640);
        assert!(home.read("kept/real.csv").contains("words"));

        symlink("circle.csv", home.path().join("circle.csv")).unwrap();
        home.run_line("trials a.xml --out circle.csv")
            .says(1, "go round in a circle");
    }

    #[test]
    fn descriptors_are_appended_to() {
        let home = Home::new();
        home.add("a.xml", trial("a", "words"));
        symlink("/dev/stdout", home.path().join("link")).unwrap();
        let rows = home.run_line("trials a.xml --format csv").ok();
        for out in [
            "/dev/stdout >> log",
            "/dev/fd/1 >> log",
            "/proc/self/fd/1 >> log",
            "link >> log",
            "/dev/fd/3 3>> log",
            "/dev/stderr 2>> log",
        ] {
            home.add("log", "earlier\n");
            home.shell(&format!("$OLDBAILEY trials a.xml --out {out}"))
                .ok();
            assert!(
                home.read("log").starts_with(&format!("earlier\n{rows}")),
                "{out}"
            );
        }
        home.shell("{ echo before; $OLDBAILEY trials a.xml --out /dev/stdout; echo after; } > log")
            .ok();
        assert_eq!(home.read("log"), format!("before\n{rows}after\n"));
        home.shell("$OLDBAILEY trials a.xml --out /dev/stdin < log")
            .says(1, "it is standard input");
    }

    #[test]
    fn workbooks_and_models_are_not_shown_in_a_terminal() {
        let home = Home::new();
        // Opening /dev/ptmx makes a new terminal.
        home.add("a.xml", trial("a", "words"));
        for command in ["trials a.xml --format xlsx", "train a.xml --model -"] {
            home.shell(&format!("$OLDBAILEY {command} > /dev/ptmx"))
                .says(2, "cannot be shown in a terminal");
        }
    }

    #[test]
    fn output_goes_through_a_symbolic_link() {
        let home = Home::new();
        home.add("a.xml", trial("a", "words"));
        symlink(
            home.add("real.csv", "earlier"),
            home.path().join("link.csv"),
        )
        .unwrap();
        home.run(&["trials", "a.xml", "--out", "link.csv"]).ok();
        assert!(home.read("real.csv").starts_with("\u{feff}id,date"));
    }
}
