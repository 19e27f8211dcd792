//! `oldbailey trials`

use anyhow::{Result, bail};
use oldbailey_corpus::{Gender, Names, Person, Term, Trial};
use rayon::prelude::*;
use regex::{Regex, RegexBuilder};
use serde_json::json;

use crate::input::InputArgs;
use crate::output::{Cell, Format, OutputArgs, layouts};
use crate::{Context, terminal};

const EXAMPLES: &str = "\
Examples:
  oldbailey trials --decades 1830 --offences burglary --out burglaries.csv
  oldbailey trials --gender female --verdict guilty --word 'drunk*' --format jsonl
  oldbailey trials sessionsPapers/18350105.xml";

/// List trials with their offences, verdicts, sentences, defendants and text
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Only trials with one of these verdicts, such as notGuilty,pleadedGuilty
    #[arg(
        long,
        alias = "verdicts",
        value_name = "LIST",
        value_delimiter = ',',
        help_heading = "Filters"
    )]
    verdict: Vec<String>,

    /// Only trials with a defendant of this gender: female, male or unknown
    #[arg(long, help_heading = "Filters")]
    gender: Option<Gender>,

    /// Only trials with this word or phrase, in any letter case; * stands for any letters; give it
    /// again to require several
    #[arg(long, value_parser = phrase, help_heading = "Filters")]
    word: Vec<Regex>,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let output = self.output.open(&self.input.paths(context)?)?;
        let format = output.format;
        let mut rows = output.rows(&layouts::TRIALS);
        let trials = self.input.load_trials(context)?.trials;
        let offences = self.input.offences(&trials)?;
        let verdicts = Names::of_verdicts(&trials).resolve_all(&self.verdict)?;
        let is_wanted = |trial: &&Trial| {
            (offences.is_empty() || offences.iter().any(|name| trial.has_offence(name)))
                && (verdicts.is_empty() || verdicts.iter().any(|name| trial.has_verdict(name)))
                && self
                    .gender
                    .is_none_or(|gender| trial.defendants.iter().any(|d| d.gender == gender))
                && self.word.iter().all(|word| word.is_match(&trial.text))
        };
        let wanted: Vec<&Trial> = trials.par_iter().filter(is_wanted).collect();
        for trial in &wanted {
            rows.write(&[
                (&trial.id).into(),
                trial.date.to_string().into(),
                Cell::list(trial.offences.iter().map(Term::as_str)),
                Cell::list(trial.verdicts.iter().map(Term::as_str)),
                Cell::list(trial.sentences.iter().map(Term::as_str)),
                defendants(&trial.defendants, format),
                trial.link().into(),
                (&trial.text).into(),
            ])?;
        }
        rows.finish()?;
        terminal::note(format_args!("{} of {} trials", wanted.len(), trials.len()));
        Ok(())
    }
}

fn defendants(people: &[Person], format: Format) -> Cell<'static> {
    let object = |person: &Person| json!({ "name": person.name, "gender": person.gender.to_string(), "age": person.age });
    let phrase = |Person {
                      name, gender, age, ..
                  }: &Person| match age {
        Some(age) => format!("{name} ({gender}, {age})"),
        None => format!("{name} ({gender})"),
    };
    if format.is_json() {
        Cell::Json(people.iter().map(object).collect())
    } else {
        Cell::list(people.iter().map(phrase))
    }
}

/// Matches whole words, in any letter case, with accents composed or not.
fn phrase(text: &str) -> Result<Regex> {
    use unicode_normalization::UnicodeNormalization;

    if !text.contains(char::is_alphanumeric) {
        bail!("it has no letters or digits");
    }
    let pattern = |text: String| {
        let words: Vec<String> = text
            .split_whitespace()
            .map(|word| regex::escape(word).replace(r"\*", r"\w*"))
            .collect();
        words.join(r"\s+")
    };
    let (composed, decomposed) = (pattern(text.nfc().collect()), pattern(text.nfd().collect()));
    let whole = format!(r"(?:^|\W)(?:{composed}|{decomposed})(?:\W|$)");
    Ok(RegexBuilder::new(&whole).case_insensitive(true).build()?)
}
