//! Shows that the flags which change no result still do their jobs.

use std::net::TcpListener;

use crate::download::serve_corpus;
use crate::support::{Home, fixture};

pub(super) fn threads() {
    Home::new()
        .run_line("completions bash --threads 3 --verbose")
        .says(0, "threads=3");
}

pub(super) fn port() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let messages = fixture("messages.csv");
    Home::new()
        .run(&["review", &messages, "--project=p.review", "--port", &port])
        .says(1, &format!("cannot use port {port}"));
}

/// Without `--url` this would go to the official addresses, so only this much can be tested.
pub(super) fn force() {
    let home = Home::new();
    for _ in 0..2 {
        home.run(&[
            "download",
            "--papers=1",
            "--force",
            "--url",
            &serve_corpus(),
        ])
        .says(0, "Fetching");
    }
}

pub(super) fn cache() {
    let (home, sample) = (Home::new(), fixture("sample"));
    let is_empty = || home.cache().read_dir().unwrap().next().is_none();
    home.run(&["search", "the", &sample, "--no-cache"]).ok();
    assert!(is_empty());
    home.run(&["search", "the", &sample]).ok();
    assert!(!is_empty());
    home.run(&["cache", "--clear"]).ok();
    assert!(is_empty());
}
