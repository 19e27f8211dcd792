//! Prints the trials per decade and offence as CSV: `cargo run --example count -- PAPERS`.
#![allow(clippy::print_stdout)]

use std::collections::BTreeMap;

use oldbailey_corpus::{Error, TrialReader};

fn main() -> Result<(), Error> {
    let inputs: Vec<_> = std::env::args_os().skip(1).collect();
    let corpus = TrialReader::default().read(&inputs)?;
    let mut counts: BTreeMap<(i16, &str), usize> = BTreeMap::new();
    for trial in &corpus.trials {
        let offences = trial.offences.iter().map(|offence| offence.as_str());
        for name in offences.chain(trial.categories()).chain(["all"]) {
            *counts
                .entry((trial.date.year() / 10 * 10, name))
                .or_default() += 1;
        }
    }
    println!("period,offence,trials");
    for ((decade, name), trials) in counts {
        println!("{decade}s,{name},{trials}");
    }
    Ok(())
}
