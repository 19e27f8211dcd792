//! Searching and ranking from the cache, beside tantivy, ripgrep and an earlier release.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::process::{Bench, Run};

/// A word or phrase, and the same for ripgrep.
const SEARCHES: [&str; 6] = [
    "tipsy",
    "drunk",
    "watch",
    "in liquor",
    "public house",
    "my husband struck me",
];

const OTHER_QUERIES: [&str; 7] = [
    "drunk* OR tipsy",
    "\"husband struck\"~5",
    "waistcoat~",
    "\"in liquor\" offence:pocketpicking",
    "offence:murder gender:female verdict:guilty",
    "\"of the\"",
    "the",
];

const RANK: &str = "rank CORPUS --query 'drunk intoxicated liquor' --top 100";

pub(super) fn beside_peers(bench: &Bench) -> Result<()> {
    bench.ours("trials CORPUS --out trials.jsonl")?;
    let first_search = Run::median(3, || {
        bench.ours("cache --clear")?;
        bench.ours("search tipsy CORPUS")
    })?;
    // The script times only the indexing, and not Python's reading of the texts.
    let mut tantivy = bench.peer("tantivy_index.py", "trials.jsonl tantivy", None)?;
    tantivy.seconds = tantivy.json_lines()?[0]["seconds"]
        .as_f64()
        .context("no time")?;
    first_search.compare("first search; tantivy", &tantivy);

    for words in SEARCHES {
        let ours = Run::median(5, || bench.ours(&format!("search '\"{words}\"' CORPUS")))?;
        // Counting is the least that ripgrep can be asked to do.
        let ripgrep = Run::median(5, || {
            bench.other("rg", &format!("-ciw '{words}' trials.jsonl"))
        })?;
        ours.compare(&format!("{words}; rg"), &ripgrep);
    }
    for query in OTHER_QUERIES {
        let run = Run::median(3, || bench.ours(&format!("search '{query}' CORPUS")))?;
        println!("  {query:<46} {run}");
    }
    println!("  {:<46} {}", "first rank", bench.ours(RANK)?);
    println!("  {:<46} {}", "rank", Run::median(5, || bench.ours(RANK))?);
    println!("  {:<46} {}", "review, until ready", our_review(bench)?);
    Ok(())
}

/// `earlier` is the program of release 0.1.0, which has no cache and no `search`.
pub(super) fn beside_earlier(bench: &Bench, earlier: &Path) -> Result<()> {
    let compare = |task: &str, times, ours: &str, theirs: &str| -> Result<()> {
        // In turns, so that a slow spell of the machine falls on both.
        let (mut our_runs, mut their_runs) = (Vec::new(), Vec::new());
        for _ in 0..times {
            our_runs.push(bench.ours(ours)?);
            their_runs.push(bench.other(earlier, theirs)?);
        }
        Run::middle(our_runs).compare(task, &Run::middle(their_runs));
        Ok(())
    };
    for words in SEARCHES {
        let ours = format!("search '\"{words}\"' CORPUS");
        compare(words, 3, &ours, &format!("trials CORPUS --word '{words}'"))?;
    }
    bench.ours(RANK)?;
    compare("rank", 3, RANK, RANK)?;
    let line = "review CORPUS --port 0 --project earlier.review";
    let theirs = Run::median(3, || bench.until_ready(Command::new(earlier), line))?;
    our_review(bench)?.compare("review, until ready", &theirs);
    for (learners, times) in [("turkel", 5), ("nbsvm", 3)] {
        let line = format!("experiments CORPUS --learners {learners}");
        let theirs = format!("{line} --out earlier");
        compare(
            &format!("matrix, {learners}"),
            times,
            &format!("{line} --no-cache"),
            &theirs,
        )?;
    }
    Ok(())
}

fn our_review(bench: &Bench) -> Result<Run> {
    let line = "oldbailey review CORPUS --port 0 --project ours.review";
    Run::median(5, || {
        bench.until_ready(Command::new(std::env::current_exe()?), line)
    })
}
