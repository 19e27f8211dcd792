//! The reading loop beside ASReview, from the same starts and in the same batches.

use anyhow::{Context, Result};
use oldbailey_eval::WastedReads;

use super::process::{Bench, read_csv};

const PERIODS: [&str; 2] = ["--decades 1780", "--from 1834-11-24 --to 1839"];

/// The wasted reads of each search.
#[derive(Default)]
struct Searches {
    ours: Vec<usize>,
    peer: Vec<usize>,
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    for hide in ["none", "charge"] {
        let mut all = Searches::default();
        for period in PERIODS {
            let flags = format!("{period} --hide {hide}");
            let searches = Searches::run(bench, &flags)?;
            searches.print(&flags);
            all.ours.extend(searches.ours);
            all.peer.extend(searches.peer);
        }
        all.print(&format!("both, --hide {hide}"));
    }
    Ok(())
}

impl Searches {
    fn run(bench: &Bench, flags: &str) -> Result<Self> {
        bench.ours(&format!("trials CORPUS {flags} --out trials.jsonl"))?;
        bench.ours(&format!(
            "experiments CORPUS {flags} --protocol reading --out reading"
        ))?;
        let mut searches = Self::default();
        for row in read_csv(&bench.path("reading").join("reading.csv"))? {
            searches.ours.push(row["wasted_reads"].parse()?);
        }
        let peer = bench.peer(
            "asreview_reading.py",
            "trials.jsonl reading/reading.csv",
            None,
        )?;
        for line in peer.json_lines()? {
            let wasted_reads = line["wasted_reads"].as_u64().context("no wasted reads")?;
            searches.peer.push(wasted_reads as usize);
        }
        Ok(searches)
    }

    fn print(&self, name: &str) {
        let count = self.ours.len();
        let ours = WastedReads::of(self.ours.iter().copied());
        let peer = WastedReads::of(self.peer.iter().copied());
        println!(
            "  {name:<42} {count} searches: median {} against {}, total {} against {}",
            ours.median, peer.median, ours.total, peer.total
        );
    }
}
