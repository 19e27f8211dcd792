//! Every command, input format, learner and protocol, on inputs that nothing was tuned on.

use anyhow::Result;

use super::process::Bench;

/// Each line runs twice. `SIZE` is `small` and then `large`; `PAPERS` is a year, and then a decade.
const LINES: &str = "
trials PAPERS --out out.csv
search drunk* PAPERS
search drunk* SIZE.csv
trials PAPERS --word drunk* --format jsonl
experiments PAPERS --learners words
experiments PAPERS --learners bigrams
experiments PAPERS --learners tfidf
experiments PAPERS --learners tfidf-bigrams
experiments PAPERS --learners multinomial
experiments PAPERS --learners bernoulli
experiments PAPERS --learners complement
experiments PAPERS --learners nbsvm
experiments PAPERS --learners bigrams,multinomial --protocol online
experiments PAPERS --learners bernoulli --protocol online
experiments PAPERS --learners tfidf --sweep 15,30,50,100
experiments PAPERS --learners tfidf,nbsvm --learning-curve 30,100,200
experiments PAPERS --offences burglary --protocol reading
train SIZE.csv --model SIZE.model
train SIZE.csv --learner multinomial --model SIZE.multinomial
train SIZE.csv --learner bigrams --model SIZE.bigrams
classify SIZE.csv --model SIZE.model
classify SIZE.tsv --model SIZE.model
classify SIZE.jsonl --model SIZE.model --format jsonl
classify SIZE.xlsx --model SIZE.model
classify PAPERS --model SIZE.model
classify SIZE.csv --model SIZE.multinomial
classify SIZE.csv --model SIZE.bigrams
explain --model SIZE.model
explain SIZE.csv --id 100 --model SIZE.model
evaluate SIZE.csv --learners multinomial
evaluate SIZE.csv --learners nbsvm
rank SIZE.csv --query drunk --out rank.csv";

const SIZES: [(&str, &str); 2] = [
    ("small", "small-papers"),
    ("large", "CORPUS --decades 1840"),
];

/// Inputs of unusual shapes.
const LARGE_LINES: &str = "
trials CORPUS --word drunk* --out out.csv
trials corpus.zip --word drunk* --out out.csv
experiments CORPUS --decades 1840,1850 --protocol transfer
train CORPUS --label offence --model offences.model
classify small.csv --model offences.model
classify CORPUS --model offences.model --out out.csv
rank CORPUS --query drunk --top 100
train short.csv --model short.model
classify short.csv --model short.model --out out.csv
train long.csv --model long.model
classify long.csv --model long.model
train labels500.csv --model labels500.model
classify labels500.csv --model labels500.model --out out.csv
train files --model files.model
classify files --model files.model --out out.csv";

pub(super) fn run(bench: &Bench) -> Result<()> {
    bench.prepare("commands")?;
    for line in LINES.trim().lines() {
        let [small, large] = SIZES.map(|(size, papers)| {
            bench.ours(&line.replace("SIZE", size).replace("PAPERS", papers))
        });
        println!("  {line:<70} small {}   large {}", small?, large?);
    }
    for line in LARGE_LINES.trim().lines() {
        println!("  {line:<70} {}", bench.ours(line)?);
    }
    println!(
        "  offences.model has {:.1} MB",
        bench.path("offences.model").metadata()?.len() as f64 / 1e6
    );
    Ok(())
}
