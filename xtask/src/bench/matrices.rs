//! The matrix from raw XML, beside scikit-learn.

use anyhow::{Context, Result};

use super::process::{Bench, Run, read_csv};

const PEER: &str = "sklearn_matrix.py";

/// The decades on which nbsvm's settings were chosen.
const TUNED: [&str; 3] = ["1720s", "1780s", "1830s"];

const RUNS: usize = 5;

pub(super) fn turkel(bench: &Bench, peer_runs: usize) -> Result<()> {
    side_by_side(bench, "turkel", "vectorised", peer_runs).map(drop)
}

/// Compares the medians, and returns the peer's. They run in turns, so that a slow spell of the machine
/// falls on both.
fn side_by_side(bench: &Bench, learners: &str, mode: &str, peer_runs: usize) -> Result<Run> {
    let (mut ours, mut peers) = (Vec::new(), Vec::new());
    for turn in 0..RUNS {
        let run = bench.ours(&format!(
            "experiments CORPUS --learners {learners} --no-cache"
        ))?;
        println!("  ours {run}");
        ours.push(run);
        // Any turns that the peer misses come first, so that what it printed is still there at the end.
        if turn + peer_runs >= RUNS {
            let run = bench.peer(PEER, &format!("CORPUS {mode}"), None)?;
            println!("  peer {run}");
            peers.push(run);
        }
    }
    let peer = Run::middle(peers);
    Run::middle(ours).compare(&format!("--learners {learners}"), &peer);
    Ok(peer)
}

pub(super) fn nbsvm(bench: &Bench, peer_runs: usize) -> Result<()> {
    let peer = side_by_side(bench, "nbsvm", "svm", peer_runs)?;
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
