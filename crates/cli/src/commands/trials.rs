//! `oldbailey trials`

use anyhow::Result;
use oldbailey_corpus::{Gender, Person, Term, Trial};
use oldbailey_index::Query;
use rayon::prelude::*;
use serde_json::json;

use crate::context::Context;
use crate::input::{InputArgs, list_spellings};
use crate::output::{Cell, Format, OutputArgs, RowWriter, layouts};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  oldbailey trials --decades 1830 --offences burglary --out burglaries.csv
  oldbailey trials --gender female --verdict guilty --word 'drunk*' --format jsonl
  oldbailey trials --where 'sentence:death age:[* TO 14]'
  oldbailey trials sessionsPapers/18350105.xml";

/// Trials are read in parallel, this many at a time.
const BATCH: usize = 1024;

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

    /// Only trials with a defendant of this gender: female, male or unknown; with --offences or
    /// --verdict, all must hold for the same charge
    #[arg(long, help_heading = "Filters")]
    gender: Option<Gender>,

    /// Only trials with this word or phrase, in any letter case; * stands for any letters; give it
    /// again to require several
    #[arg(long, value_parser = Query::phrase, help_heading = "Filters")]
    word: Vec<Query>,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let output = self.output.open(&self.input.paths(context)?)?;
        let format = output.format;
        let mut rows = output.rows(&layouts::TRIALS);
        let collection = self.input.trials_of_the_dates(context)?.collection;
        let search = collection.search(&self.query())?;
        let mut listed = 0;
        for batch in search.documents().chunks(BATCH) {
            let trials: Vec<_> = batch.par_iter().map(|&it| collection.trial(it)).collect();
            for trial in trials.into_iter().filter_map(Result::transpose) {
                write_trial(&trial?, format, &mut rows)?;
                listed += 1;
            }
        }
        rows.finish()?;
        list_spellings(&search)?;
        terminal::note(format_args!("{listed} of {} trials", collection.len()));
        Ok(())
    }

    /// The filters are short ways to write parts of it.
    fn query(&self) -> Query {
        let genders = Vec::from_iter(self.gender.map(|gender| gender.to_string()));
        let fields = self
            .input
            .filter()
            .and(Query::field("verdict", &self.verdict))
            .and(Query::field("gender", &genders));
        self.word.iter().cloned().fold(fields, Query::and)
    }
}

fn write_trial(trial: &Trial, format: Format, rows: &mut RowWriter) -> Result<()> {
    rows.write(&[
        (&trial.id).into(),
        trial.date.to_string().into(),
        Cell::list(trial.offences.iter().map(Term::as_str)),
        Cell::list(trial.verdicts.iter().map(Term::as_str)),
        Cell::list(trial.sentences.iter().map(Term::as_str)),
        defendants(&trial.defendants, format),
        trial.link().into(),
        (&trial.text).into(),
    ])
}

fn defendants(people: &[Person], format: Format) -> Cell<'static> {
    let object = |person: &Person| json!({ "name": person.name, "gender": person.gender.to_string(), "age": person.age });
    if format.is_json() {
        Cell::Json(people.iter().map(object).collect())
    } else {
        Cell::list(people.iter().map(Person::to_string))
    }
}
