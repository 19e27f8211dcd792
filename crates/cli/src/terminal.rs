//! Messages and progress on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use oldbailey_report::for_terminal;

/// Tells the user something, on standard error.
pub(crate) fn note(message: impl Display) {
    // A closed standard error is no reason to stop.
    let _ = writeln!(io::stderr(), "{}", for_terminal(&message.to_string()));
}

/// Warns the user, on standard error.
pub(crate) fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// A bar on standard error if that is a terminal. It clears itself when dropped.
pub(crate) fn progress_bar(task: &'static str, steps: u64) -> ProgressBar {
    bar(
        task,
        steps,
        "{prefix} [{bar:30}] {human_pos}/{human_len} {wide_msg}",
    )
}

/// A [`progress_bar`] whose steps mean nothing to the user.
pub(crate) fn percent_bar(task: &'static str, steps: u64) -> ProgressBar {
    ticking(bar(
        task,
        steps,
        "{prefix} [{bar:30}] {percent}%, {elapsed}",
    ))
}

/// A sign of life, for work of unknown length.
pub(crate) fn spinner(task: &'static str) -> ProgressBar {
    ticking(bar(task, 0, "{prefix} {spinner} {elapsed}"))
}

fn ticking(bar: ProgressBar) -> ProgressBar {
    if !bar.is_hidden() {
        bar.enable_steady_tick(std::time::Duration::from_millis(200));
    }
    bar
}

/// A [`progress_bar`] that counts bytes.
pub(crate) fn transfer_bar(task: &'static str) -> ProgressBar {
    bar(
        task,
        0,
        "{prefix} [{bar:30}] {decimal_bytes}/{decimal_total_bytes}, {decimal_bytes_per_sec}",
    )
}

fn bar(task: &'static str, length: u64, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length)
        .with_style(style.progress_chars("=> "))
        .with_prefix(task)
        .with_finish(ProgressFinish::AndClear)
}

/// The first `most` of `items`, and how many more there are.
pub(crate) fn list_first(items: &[String], most: usize) -> String {
    if items.len() <= most {
        return items.join(", ");
    }
    format!("{}, {} more", items[..most].join(", "), items.len() - most)
}
