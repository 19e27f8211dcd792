//! The matrix from raw XML, beside scikit-learn.

use std::time::Duration;

use anyhow::{Context, Result};

use super::process::{Bench, Run, read_csv};

const PEER: &str = "sklearn_matrix.py";

/// The decades on which nbsvm's settings were chosen.
const TUNED: [&str; 3] = ["1720s", "1780s", "1830s"];

const RUNS: usize = 5;

/// How much time the peer is given, since its five runs can take hours.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) runs: usize,
    /// A run is stopped once it has taken this many times our median so far.
    pub(super) patience: Option<f64>,
}

pub(super) fn turkel(bench: &Bench, allowance: Allowance) -> Result<()> {
    side_by_side(bench, "turkel", "vectorised", allowance).map(drop)
}

/// Compares the medians, and returns the peer's last run. They run in turns, so that a slow spell of the machine
/// falls on both.
fn side_by_side(bench: &Bench, learners: &str, mode: &str, allowance: Allowance) -> Result<Run> {
    let (mut ours, mut peers) = (Vec::new(), Vec::new());
    for turn in 0..RUNS {
        let run = bench.ours(&format!(
            "experiments CORPUS --learners {learners} --no-cache"
        ))?;
        println!("  ours {run}");
        ours.push(run);
        // Any turns that the peer misses come first, so that what it printed is still there at the end.
        if turn + allowance.runs >= RUNS {
            let seconds = Run::middle(ours.clone()).seconds;
            let limit = allowance
                .patience
                .map(|times| Duration::from_secs_f64(times * seconds));
            let run = bench.peer(PEER, &format!("CORPUS {mode}"), limit)?;
            let ending = if run.was_stopped { ", and stopped" } else { "" };
            println!("  peer {run}{ending}");
            peers.push(run);
        }
    }
    let last = peers.last().cloned().context("the peer did not run")?;
    Run::middle(ours).compare(&format!("--learners {learners}"), &Run::middle(peers));
    Ok(last)
}

pub(super) fn nbsvm(bench: &Bench, allowance: Allowance) -> Result<()> {
    let peer = side_by_side(bench, "nbsvm", "svm", allowance)?;
    if peer.was_stopped {
        println!("  The errors are not compared, since the peer's last run was stopped.");
        return Ok(());
    }
    let decades = compare_errors(bench, &peer)?;
    for (name, tuned) in [
        ("tuned decades", &[true][..]),
        ("other decades", &[false]),
        ("all", &[true, false]),
    ] {
        let chosen = decades
            .iter()
            .filter(|it| tuned.contains(&TUNED.contains(&it.0.as_str())));
        let (ours, peer) = chosen.fold((0.0, 0.0), |sum, it| (sum.0 + it.1, sum.1 + it.2));
        println!(
            "  {name:<13} {ours:6} errors against {peer:6} ({:.3})",
            ours / peer
        );
    }
    Ok(())
}

pub(super) fn hidden(bench: &Bench) -> Result<()> {
    bench.ours("experiments CORPUS --learners nbsvm --decades 1780,1830 --hide charge")?;
    compare_errors(
        bench,
        &bench.peer(PEER, "CORPUS svm --hide-charge 1780 1830", None)?,
    )
    .map(drop)
}

/// Prints and returns each decade's errors over the offence cells: ours, and the peer's.
fn compare_errors(bench: &Bench, peer: &Run) -> Result<Vec<(String, f64, f64)>> {
    let matrix = read_csv(&bench.path("results").join("matrix.csv"))?;
    let mut lines = peer.json_lines()?;
    lines.retain(|line| line["period"].is_string());
    lines.sort_by_key(|line| line["period"].to_string());
    let compare = |line: &serde_json::Value| {
        let period = line["period"].as_str().unwrap_or_default();
        let cells: Vec<_> = matrix
            .iter()
            .filter(|it| it["period"] == period && it["offence"].contains('/'))
            .collect();
        let sum = |column: &str| {
            cells
                .iter()
                .map(|cell| cell[column].parse::<f64>())
                .sum::<Result<f64, _>>()
        };
        let (errors, theirs) = (
            sum("misses")? + sum("false_positives")?,
            line["errors"].as_f64().context("no errors")?,
        );
        println!(
            "  {period:<13} {errors:6} errors against {theirs:6} ({:.3}); mean average precision {:.3} against {}",
            errors / theirs,
            sum("average_precision")? / cells.len() as f64,
            line["mean_average_precision"]
        );
        Ok((period.to_owned(), errors, theirs))
    };
    lines.iter().map(compare).collect()
}
