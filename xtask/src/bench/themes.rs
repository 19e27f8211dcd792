//! The reading cost of labelled collections, as a share of ASReview's, with and without marks.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::process::{Bench, read_csv};

/// Added to both means, so that a theme that both find at once counts for little.
const GRACE_READS: f64 = 10.0;

/// The wasted reads of each search, by theme.
type Searches = BTreeMap<String, Vec<f64>>;

pub(super) fn run(bench: &Bench, collections: &[PathBuf]) -> Result<()> {
    for collection in collections {
        std::fs::copy(collection, bench.path("themes.jsonl"))
            .with_context(|| format!("cannot read {}", collection.display()))?;
        let unmarked = ours(bench, "--marks none")?;
        let peer = peer(bench)?;
        println!(
            "  {}: {} themes; no marks {:.3}, its quotes {:.3}, offered passages {:.3}",
            collection.display(),
            peer.len(),
            reading_cost(&unmarked, &peer),
            reading_cost(&ours(bench, "")?, &peer),
            reading_cost(&ours(bench, "--marks offered")?, &peer),
        );
    }
    Ok(())
}

fn ours(bench: &Bench, flags: &str) -> Result<Searches> {
    bench.ours(&format!(
        "evaluate themes.jsonl --protocol reading {flags} --out themes.csv"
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

/// The geometric mean, over the themes, of our mean wasted reads as a share of the peer's.
fn reading_cost(ours: &Searches, peer: &Searches) -> f64 {
    let mean = |reads: &[f64]| reads.iter().sum::<f64>() / reads.len() as f64;
    let mut logarithms = 0.0;
    for (theme, reads) in ours {
        logarithms += ((mean(reads) + GRACE_READS) / (mean(&peer[theme]) + GRACE_READS)).ln();
    }
    (logarithms / ours.len() as f64).exp()
}
