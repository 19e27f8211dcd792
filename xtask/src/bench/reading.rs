//! The reading loop beside ASReview, from the same starts and in the same batches.

use anyhow::{Context, Result};
use oldbailey_eval::median_and_total;

use super::process::{Bench, read_csv};

const PERIODS: [&str; 2] = ["--decades 1780", "--from 1834-11-24 --to 1839"];

pub(super) fn run(bench: &Bench) -> Result<()> {
    for hide in ["none", "charge"] {
        let mut all = [Vec::new(), Vec::new()];
        for period in PERIODS {
            bench.ours(&format!(
                "trials CORPUS {period} --hide {hide} --out trials.jsonl"
            ))?;
            bench.ours(&format!(
                "experiments CORPUS {period} --hide {hide} --protocol reading --out reading"
            ))?;
            let ours = read_csv(&bench.path("reading").join("reading.csv"))?;
            let ours = ours
                .iter()
                .map(|row| Ok(row["wasted_reads"].parse()?))
                .collect::<Result<_>>()?;
            let peer = bench
                .peer(
                    "asreview_reading.py",
                    "trials.jsonl reading/reading.csv",
                    None,
                )?
                .json_lines()?;
            let peer = peer
                .iter()
                .map(|line| line["wasted_reads"].as_u64().map(|it| it as usize));
            let wasted: [Vec<usize>; 2] = [
                ours,
                peer.collect::<Option<_>>().context("no wasted reads")?,
            ];
            print(&format!("{period} --hide {hide}"), &wasted);
            all.iter_mut()
                .zip(wasted)
                .for_each(|(all, wasted)| all.extend(wasted));
        }
        print(&format!("both, --hide {hide}"), &all);
    }
    Ok(())
}

fn print(name: &str, wasted: &[Vec<usize>; 2]) {
    let [ours, peer] = wasted.clone().map(median_and_total);
    let searches = wasted[0].len();
    println!(
        "  {name:<42} {searches} searches: median {} against {}, total {} against {}",
        ours.0, peer.0, ours.1, peer.1
    );
}
