//! Errors on the SMS Spam Collection, beside scikit-learn's on the very same folds.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use oldbailey_classifier::{
    Dataset, Folds, Labels, Learner, Settings, Tokens, best, copies_to_keep_together,
};
use oldbailey_corpus::{Document, DocumentReader};
use serde_json::{Value, json};

use super::process::Bench;

const SEEDS: u64 = 5;
const FOLDS: usize = 10;
const MESSAGES: &str = "messages.tsv";

pub(super) fn run(bench: &Bench, sms: &Path) -> Result<()> {
    fs::copy(sms, bench.path(MESSAGES))?;
    let messages = read(&bench.path(MESSAGES))?;
    let texts: Vec<&str> = messages.iter().map(|it| it.text.as_str()).collect();
    let labels = Labels::classes(
        messages
            .iter()
            .flat_map(|it| &it.labels)
            .map(String::as_str),
    )?;
    ensure!(
        labels.documents() == texts.len(),
        "each message needs one label"
    );
    let tokens = Tokens::new(&texts);
    let copies = copies_to_keep_together(&tokens, &labels);
    println!(
        "  {} messages, of which {} are copies or near copies; {FOLDS} folds",
        messages.len(),
        copies.count()
    );

    let mut errors = Errors::default();
    for seed in 0..SEEDS {
        let folds = Folds::keeping_together(&copies, FOLDS, seed)?;
        let ours = bench.ours(&format!(
            "evaluate {MESSAGES} --columns label,text --learners nbsvm,multinomial \
             --folds {FOLDS} --seed {seed} --format jsonl"
        ))?;
        errors.add(&ours.json_lines()?)?;
        // `evaluate` does not print its folds, so one of its counts is made again from these.
        let recount = multinomial_errors(&tokens, &labels, &folds)?;
        ensure!(
            errors.by_learner["multinomial"].last() == Some(&recount),
            "the peers' folds are not those of `evaluate`"
        );

        write_for_peers(&bench.path("folds.jsonl"), &messages, &folds)?;
        let peers = bench.peer("sklearn_spam.py", "folds.jsonl", None)?;
        errors.add(&peers.json_lines()?)?;
    }
    errors.print();
    Ok(())
}

fn read(path: &Path) -> Result<Vec<Document>> {
    let mut reader = DocumentReader {
        label: Some("label".into()),
        ..DocumentReader::default()
    };
    reader.table.columns = vec!["label".into(), "text".into()];
    Ok(reader.read(&[path])?.documents)
}

fn multinomial_errors(tokens: &Tokens, labels: &Labels, folds: &Folds) -> Result<u64> {
    let dataset = Dataset::new(Learner::Multinomial, Settings::default(), tokens)?;
    let mut errors = 0;
    dataset.cross_validate_each(labels, folds, |message, scores| {
        let answer = best(scores.iter().enumerate());
        errors += u64::from(answer.is_none_or(|label| !labels.has(message, label)));
    });
    Ok(errors)
}

fn write_for_peers(path: &Path, messages: &[Document], folds: &Folds) -> Result<()> {
    let mut lines = String::new();
    for (message, fold) in messages.iter().zip(folds.by_document()) {
        let line = json!({"label": message.labels[0], "text": message.text, "fold": fold});
        lines += &format!("{line}\n");
    }
    Ok(fs::write(path, lines)?)
}

#[derive(Default)]
struct Errors {
    /// A count for each seed.
    by_learner: BTreeMap<String, Vec<u64>>,
}

impl Errors {
    /// Adds one seed's results: a line for each learner.
    fn add(&mut self, lines: &[Value]) -> Result<()> {
        for line in lines {
            let learner = line["learner"].as_str().context("no learner")?;
            let errors = line["errors"].as_u64().context("no errors")?;
            self.by_learner
                .entry(learner.into())
                .or_default()
                .push(errors);
        }
        Ok(())
    }

    fn print(&self) {
        for (learner, by_seed) in &self.by_learner {
            let mean = by_seed.iter().sum::<u64>() as f64 / by_seed.len() as f64;
            println!("  {learner:<52} mean {mean:5.1}   by seed {by_seed:?}");
        }
    }
}
