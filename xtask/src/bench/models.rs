//! `train` and `classify`, beside their peers and at ten times the corpus.

use std::time::Duration;

use anyhow::Result;

use super::process::{Bench, read_csv};

const PEER: &str = "text_classifiers.py";

pub(super) fn beside_peers(bench: &Bench, patience: Option<f64>) -> Result<()> {
    bench.prepare("models")?;
    let train = bench.ours("train train.csv --model ours.model")?;
    train.compare(
        "train, scikit-learn",
        &bench.peer(PEER, "sklearn-train train.csv peer.joblib", None)?,
    );
    let limit = patience.map(|times| Duration::from_secs_f64(times * train.seconds));
    for setting in ["defaults", "50-epochs"] {
        let line = format!("fasttext-train train.txt peer.bin {setting}");
        let peer = bench.peer(PEER, &line, limit)?;
        train.compare(&format!("fastText, {setting}"), &peer);
        if !peer.was_stopped {
            let tested = bench.peer(PEER, "fasttext-test unseen.txt peer.bin", None)?;
            println!(
                "    wrong of the unseen trials: {}",
                tested.json_lines()?[0]
            );
        }
    }

    let classify = bench.ours("classify test.csv --model ours.model --out ours.csv")?;
    classify.compare(
        "classify, scikit-learn",
        &bench.peer(PEER, "sklearn-classify test.csv peer.joblib peer.csv", None)?,
    );
    let unseen = read_csv(&bench.path("unseen.csv"))?;
    let wrong = |file: &str| -> Result<usize> {
        Ok(read_csv(&bench.path(file))?
            .iter()
            .zip(&unseen)
            .filter(|(a, b)| a["label"] != b["label"])
            .count())
    };
    println!(
        "  wrong of {} unseen trials: ours {}, scikit-learn {}",
        unseen.len(),
        wrong("ours.csv")?,
        wrong("peer.csv")?
    );
    Ok(())
}

pub(super) fn at_scale(bench: &Bench) -> Result<()> {
    bench.prepare("scale")?;
    for line in [
        "train INPUT --model INPUT.nbsvm",
        "train INPUT --learner multinomial --model INPUT.multinomial",
        "classify INPUT --model once.csv.nbsvm --out answers.csv",
    ] {
        let run = |input| bench.ours(&line.replace("INPUT", input));
        let (once, tenfold) = (run("once.csv")?, run("tenfold.csv")?);
        println!(
            "  {line:<60} once {once}   tenfold {tenfold}   {:.1} times",
            tenfold.seconds / once.seconds
        );
    }
    Ok(())
}
