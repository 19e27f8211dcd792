//! Runs a command line, and records all that a user would take for its result.
//!
//! A setting that is merely written down is no result: a model is known by its answers, and a
//! folder of results by its tables.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Child;

use oldbailey_classifier::Model;
use oldbailey_review::Project;
use serde_json::{Value, json};

use crate::download::serve_corpus;
use crate::review::ask;
use crate::support::{Home, PROGRAM, Run, listen};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Outcome {
    pub(super) code: Option<i32>,
    pub(super) stdout: String,
    pub(super) stderr: String,
    /// What each new or changed file amounts to.
    pub(super) files: BTreeMap<String, String>,
}

/// Runs `words` in a folder of its own, which starts with copies of the files in `start`.
pub(super) fn observe(words: &[String], start: &Path) -> Outcome {
    let home = Home::new();
    for word in words {
        if word.ends_with(".model") || word.ends_with(".review") {
            // An output is not there to be copied.
            let _ = fs::copy(start.join(word), home.path().join(word));
        }
    }
    let arguments: Vec<String> = words.iter().map(|word| start_server(word)).collect();
    let mut command = home.command(PROGRAM);
    command.args(&arguments).env("RAYON_NUM_THREADS", "1");
    let child = command.spawn().unwrap();
    let is_server = words[0] == "review" && !words.iter().any(|word| word == "--export");
    let mut run = if is_server {
        visit(child)
    } else {
        child.wait_with_output().unwrap().into()
    };

    // These differ from run to run.
    let folder = home.path().to_string_lossy();
    run.stdout = run.stdout.replace(&*folder, "HOME");
    run.stdout = run
        .stdout
        .replace(&*home.cache().to_string_lossy(), "CACHE");
    let lines = run.stderr.split_inclusive('\n');
    run.stderr = lines
        .filter(|line| !line.contains("The cache in"))
        .collect();
    for (argument, word) in arguments.iter().zip(words) {
        run.stderr = run.stderr.replace(argument, word);
    }
    if words[0] == "experiments" && run.code == Some(0) {
        run.stdout.clear();
    }
    let mut files = BTreeMap::new();
    note_changes(home.path(), home.path(), start, &mut files);
    Outcome {
        code: run.code,
        stdout: run.stdout,
        stderr: run.stderr,
        files,
    }
}

/// A word that stands for a server becomes the address of one on this computer.
fn start_server(word: &str) -> String {
    match word {
        "CORPUS_URL" => serve_corpus(),
        "BROKEN_URL" => format!("http://{}/corpus.zip", listen(|_| Ok(()))),
        _ => word.to_owned(),
    }
}

/// Stops `review`, and gives what its page would show in place of the page's address.
fn visit(mut child: Child) -> Run {
    let printed = BufReader::new(child.stdout.take().unwrap()).lines().next();
    let Some(url) = printed else {
        return child.wait_with_output().unwrap().into();
    };
    let shown = read_a_few(&url.unwrap());
    child.kill().unwrap();
    Run {
        code: Some(0),
        stdout: shown.expect("the page should have its answers").to_string(),
        ..child.wait_with_output().unwrap().into()
    }
}

/// What a reader sees who searches, marks the first hit, and goes on to the suggestions.
fn read_a_few(url: &str) -> Option<Value> {
    let ranking = json!({ "kind": "ranking" });
    let hits = ask(url, "search", json!({ "query": "chisel", "offset": 0 }))?;
    let mut id = hits["items"][0]["id"].clone();
    let mut shown = vec![hits];
    for verdict in ["relevant", "irrelevant", "relevant"] {
        // A hit that `--labels` has decided stays as it is.
        ask(
            url,
            "decide",
            json!({ "id": id, "verdict": verdict, "source": ranking }),
        );
        let suggestion = ask(url, "first", ranking.clone())?;
        id = suggestion["id"].clone();
        shown.push(suggestion);
    }
    Some(shown.into())
}

fn note_changes(folder: &Path, home: &Path, start: &Path, files: &mut BTreeMap<String, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.strip_prefix(home).unwrap();
        let mut meaning = String::new();
        if path.is_dir() {
            note_changes(&path, home, start, files);
        } else if fs::read(&path).ok() == fs::read(start.join(name)).ok() {
            continue;
        } else {
            meaning = meaning_of(&path);
        }
        files.insert(name.display().to_string(), meaning);
    }
}

fn meaning_of(path: &Path) -> String {
    if let Ok(model) = Model::load(path) {
        let texts = [
            "window door lamp",
            "wound knife poker café",
            "chisel cellar",
        ];
        return format!("{:?}", model.predict_all(&texts));
    }
    let extension = path.extension().unwrap_or_default();
    if Project::is_project(path) || ["json", "html", "svg"].iter().any(|it| extension == *it) {
        return String::new();
    }
    String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}
