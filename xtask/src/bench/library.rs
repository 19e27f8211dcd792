//! The library's main calls, on trials of the 1840s.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use oldbailey_classifier::{Learner, Model};
use oldbailey_corpus::{Dates, TrialReader};
use oldbailey_index::{Collection, Query};
use oldbailey_themes::Ranker;

use super::inputs::by_category;

fn time<T>(call: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(work());
    println!(
        "  {call:<52} {:10.3} ms",
        start.elapsed().as_secs_f64() * 1e3
    );
    result
}

pub(crate) fn run(corpus: &Path) -> Result<()> {
    let reader = TrialReader {
        dates: Dates {
            decades: vec![1840],
            ..Dates::default()
        },
        ..TrialReader::default()
    };
    let trials = time("TrialReader::read", || reader.read(&[corpus]))?.trials;
    let all: Vec<_> = by_category(&trials)
        .into_iter()
        .map(|(label, text)| (text, label))
        .collect();
    for examples in [&all[..all.len().min(200)], &all] {
        println!("  {} trials", examples.len());
        let texts: Vec<&str> = examples.iter().map(|example| example.0).collect();
        for learner in [Learner::NbSvm, Learner::Multinomial] {
            let model = time(&format!("Model::train, {learner}"), || {
                Model::train(learner, examples)
            })?;
            time("  save", || model.save("library.model"))?;
            let model = time("  load", || Model::load("library.model"))?;
            time("  predict_all", || model.predict_all(&texts));
            time("  predict, one at a time", || {
                texts
                    .iter()
                    .map(|text| model.predict(text))
                    .collect::<Vec<_>>()
            });
            time("  explain, one", || model.explain(texts[0], None));
        }
        let collection = time("Collection::of_texts", || Collection::of_texts(&texts));
        let query = Query::parse("drunk* \"public house\"")?;
        time("  search", || collection.search(&query))?;
        let ranker = time("Ranker::of", || Ranker::of(&collection, 0))?;
        let labels: Vec<_> = (0..examples.len().min(4000) / 2)
            .map(|it| (it, examples[it].1 != "theft"))
            .collect();
        time(&format!("  rank, {} labels", labels.len()), || {
            ranker.rank(&labels, None)
        })?;
    }
    Ok(())
}
