//! The reading cost of labelled collections, as a share of ASReview's, with and without marks.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::collections::{self, Themed};
use super::process::{Bench, read_csv};

/// Added to both means, so that a theme that both find at once counts for little.
const GRACE_READS: f64 = 10.0;

/// The wasted reads of each search, by theme.
type Searches = BTreeMap<String, Vec<f64>>;

/// Each of `given` is a collection, or a folder of them whose themes are taken together.
pub(super) fn run(bench: &Bench, given: &[PathBuf]) -> Result<()> {
    if bench.has_corpus() {
        measure(
            bench,
            "themes by rule, 1780s",
            &[collections::rules(bench)?],
            "quotes",
        )?;
        for decade in [1750, 1780] {
            let trials = collections::hidden_charge(bench, decade)?;
            measure(
                bench,
                &format!("hidden charge, {decade}s"),
                &[trials],
                "offered",
            )?;
        }
    }
    for path in given {
        let mut files = vec![path.clone()];
        if path.is_dir() {
            files = fs::read_dir(path)?
                .map(|it| Ok(it?.path()))
                .collect::<Result<_>>()?;
        }
        let read = files.iter().map(|file| collections::read(file));
        let read: Vec<Vec<Themed>> = read.collect::<Result<_>>()?;
        let has_quotes = read.iter().flatten().any(|it| !it.quotes.is_empty());
        measure(
            bench,
            &path.display().to_string(),
            &read,
            if has_quotes { "quotes" } else { "offered" },
        )?;
    }
    Ok(())
}

/// `marks` is what the reader marks in the second of her two runs.
fn measure(bench: &Bench, name: &str, all: &[Vec<Themed>], marks: &str) -> Result<()> {
    let (mut unmarked, mut marked) = (Vec::new(), Vec::new());
    for documents in all {
        collections::write(documents, &bench.path("themes.jsonl"))?;
        let without = ours(bench, "none")?;
        let peer = peer(bench)?;
        unmarked.extend(costs(&without, &peer));
        marked.extend(costs(&ours(bench, marks)?, &peer));
    }
    let [unmarked_cost, marked_cost] = [&unmarked, &marked].map(|it| geometric_mean(it));
    println!(
        "  {name}: {} themes; --marks none {unmarked_cost:.3}, --marks {marks} {marked_cost:.3}",
        marked.len()
    );
    Ok(())
}

/// Ranks the trials of 1780-1839 from a table of labels whose column `part` says `start`, `a` or `b`.
/// It learns from `start` and one half, looks for the other half, and then changes them round.
pub(super) fn passing_mentions(bench: &Bench, labels: &Path) -> Result<()> {
    const TOP: usize = 500;
    let rows = read_csv(labels)?;
    let sought = rows.iter().filter(|row| row["part"] != "start").count();
    for with_marks in [false, true] {
        let mut found = 0;
        for half in ["a", "b"] {
            let mut taught = csv::Writer::from_path(bench.path("taught.csv"))?;
            taught.write_record(["id", "relevant", "quote"])?;
            for row in rows.iter().filter(|row| row["part"] != half) {
                let quote = if with_marks { &row["quote"] } else { "" };
                taught.write_record([&row["id"], &row["relevant"], quote])?;
            }
            taught.flush()?;
            let line = format!(
                "rank CORPUS --from 1780 --to 1839 --labels taught.csv --top {TOP} --format jsonl"
            );
            let top = bench.ours(&line)?.json_lines()?;
            found += rows
                .iter()
                .filter(|row| top.iter().any(|it| it["id"] == row["id"]))
                .count();
        }
        let marks = if with_marks { "with" } else { "without" };
        println!("  {marks} marks: {found} of {sought} in the top {TOP}");
    }
    Ok(())
}

fn ours(bench: &Bench, marks: &str) -> Result<Searches> {
    bench.ours(&format!(
        "evaluate themes.jsonl --protocol reading --marks {marks} --out themes.csv"
    ))?;
    let mut searches = Searches::new();
    for row in read_csv(&bench.path("themes.csv"))? {
        let of_theme = searches.entry(row["label"].clone()).or_default();
        of_theme.push(row["wasted_reads"].parse()?);
    }
    Ok(searches)
}

/// From the same starts as our last run.
fn peer(bench: &Bench) -> Result<Searches> {
    let run = bench.peer("asreview_reading.py", "themes.jsonl themes.csv", None)?;
    let mut searches = Searches::new();
    for line in run.json_lines()? {
        let theme = line["label"].as_str().context("no label")?;
        let wasted_reads = line["wasted_reads"].as_f64().context("no wasted reads")?;
        searches
            .entry(theme.to_owned())
            .or_default()
            .push(wasted_reads);
    }
    Ok(searches)
}

/// For each theme, our mean wasted reads as a share of the peer's.
fn costs(ours: &Searches, peer: &Searches) -> Vec<f64> {
    let mean = |reads: &[f64]| reads.iter().sum::<f64>() / reads.len() as f64 + GRACE_READS;
    ours.iter()
        .map(|(theme, reads)| mean(reads) / mean(&peer[theme]))
        .collect()
}

pub(super) fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
