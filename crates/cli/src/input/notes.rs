//! What the user is told while documents are read and chosen.

use anyhow::Result;
use oldbailey_corpus::{BadFile, Dates, Progress};
use oldbailey_index::Search;

use crate::terminal;

/// A bar that appears with the first of several files and goes with the last.
pub(super) fn show_progress() -> Progress {
    let bar = std::sync::OnceLock::new();
    Progress::new(move |read, total| {
        let bar = bar.get_or_init(|| terminal::progress_bar("Reading", total as u64));
        if read == total {
            bar.finish_and_clear()
        } else {
            bar.set_position(read as u64)
        }
    })
}

pub(super) fn announce(skipped: &[BadFile], invented: bool) {
    for bad in skipped {
        terminal::warn(format_args!("skipped {bad}"));
    }
    if invented {
        terminal::note(
            "note: this is the invented sample, not real trials; `oldbailey download` fetches those",
        );
    }
}

pub(super) fn nothing_found(things: &str, dates: &Dates) -> String {
    if dates.is_all() {
        format!("the input has no {things}; check that it is the file or folder you meant")
    } else {
        format!(
            "the input has no {things} {dates}; widen --decades, --from or --to, or leave them out"
        )
    }
}

/// Says in which spellings each word with a `~` has been found.
pub(crate) fn list_spellings(search: &Search) -> Result<()> {
    for of_one_word in search.spellings()?.chunk_by(|a, b| a.word == b.word) {
        let listed: Vec<String> = of_one_word.iter().map(ToString::to_string).collect();
        let word = &of_one_word[0].word;
        terminal::note(format_args!("spellings of {word}: {}", listed.join(", ")));
    }
    Ok(())
}
