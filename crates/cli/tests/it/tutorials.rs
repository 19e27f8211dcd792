//! A guide's commands, run as they are printed.

use std::path::Path;

use crate::support::{Home, PROGRAM, Run, fixture};

fn follow(page: &str) -> String {
    let page = std::fs::read_to_string(fixture(&format!("../docs/{page}"))).unwrap();
    let script: String = page
        .split("```sh\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect();
    assert!(script.matches("oldbailey ").count() >= 5, "{script}");

    let home = Home::new();
    std::os::unix::fs::symlink(fixture(""), home.path().join("fixtures")).unwrap();
    let path = format!(
        "{}:{}",
        Path::new(PROGRAM).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    Run::from(
        home.command("sh")
            .args(["-ec", &script])
            .env("PATH", path)
            .output()
            .unwrap(),
    )
    .ok()
}

#[test]
fn a_spam_filter_and_an_archive() {
    let printed = follow("guides/sorting.md");
    assert!(printed.contains("spam has probability") && printed.contains("theft/burglary"));
}
