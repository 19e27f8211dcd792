//! The labelled collections on which finding and counting a theme are measured.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use oldbailey_eval::Simulation;
use serde::{Deserialize, Serialize};

use super::process::{Bench, read_csv};

/// A document as `evaluate --protocol reading` and ASReview's script both read it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Themed {
    pub id: String,
    pub date: Option<String>,
    pub text: String,
    #[serde(alias = "offences")]
    pub label: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub quotes: BTreeMap<String, Vec<String>>,
}

/// The trials of the 1780s, with themes that are mentioned in passing.
pub(super) fn rules(bench: &Bench) -> Result<Vec<Themed>> {
    bench.ours("trials CORPUS --decades 1780 --out trials.jsonl")?;
    bench.peer("rule_themes.py", "trials.jsonl rules.jsonl", None)?;
    read(&bench.path("rules.jsonl"))
}

/// A decade's trials without their charges, and the offences that are about the size of a theme.
pub(super) fn hidden_charge(bench: &Bench, decade: i16) -> Result<Vec<Themed>> {
    bench.ours(&format!(
        "trials CORPUS --decades {decade} --hide charge --out trials.jsonl"
    ))?;
    let mut trials = read(&bench.path("trials.jsonl"))?;
    let sizes = theme_sizes(&trials);
    for trial in &mut trials {
        trial
            .label
            .retain(|it| Simulation::THEME_SIZES.contains(&sizes[it]));
    }
    Ok(trials)
}

pub(super) fn theme_sizes(documents: &[Themed]) -> BTreeMap<String, usize> {
    let mut sizes = BTreeMap::new();
    for theme in documents.iter().flat_map(|document| &document.label) {
        *sizes.entry(theme.clone()).or_default() += 1;
    }
    sizes
}

/// JSON Lines, or CSV with `id`, `text`, and `yes` or `no` in `label`.
pub(super) fn read(path: &Path) -> Result<Vec<Themed>> {
    let unreadable = || format!("cannot read {}", path.display());
    if path.extension().is_none_or(|it| it != "csv") {
        let lines = fs::read_to_string(path).with_context(unreadable)?;
        return lines
            .lines()
            .map(|it| serde_json::from_str(it).with_context(unreadable))
            .collect();
    }
    let mut documents = Vec::new();
    for mut row in read_csv(path).with_context(unreadable)? {
        let mut take = |name: &str| {
            row.remove(name)
                .with_context(|| format!("no column `{name}`"))
        };
        documents.push(Themed {
            id: take("id")?,
            text: take("text")?,
            label: Vec::from_iter(Some(take("label")?).filter(|it| it == "yes")),
            ..Themed::default()
        });
    }
    Ok(documents)
}

pub(super) fn write(documents: &[Themed], path: &Path) -> Result<()> {
    let mut lines = String::new();
    for document in documents {
        lines += &(serde_json::to_string(document)? + "\n");
    }
    Ok(fs::write(path, lines)?)
}
