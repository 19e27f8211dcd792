//! `oldbailey rank`

use anyhow::{Result, ensure};
use clap::ArgGroup;
use oldbailey_corpus::opening_words;
use oldbailey_themes::Ranker;
use rayon::prelude::*;

use crate::input::{DocumentArgs, LabelArgs, is_ranking};
use crate::output::{Cell, OutputArgs, layouts};
use crate::{Context, terminal};

const EXAMPLES: &str = "\
Examples:
  oldbailey rank --decades 1830 --query 'drunk intoxicated liquor' --top 100 --out round1.csv
  oldbailey rank --decades 1830 --labels round1.csv --top 100 --out round2.csv
  oldbailey rank --decades 1830 --labels round1.csv --labels round2.csv --out round3.csv

Fill in the `relevant` column between rounds, and pass the files of all the rounds so far.";

const OPENING_CHARACTERS: usize = 200;
const DECIDING_WORDS: usize = 5;
/// Rows are made in parallel, this many at a time, so that the first appear at once.
const BATCH: usize = 2048;

/// List the unlabelled documents, likeliest first, from a few examples or words
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("start").args(["files", "query"]).multiple(true).required(true))]
pub(crate) struct Args {
    #[command(flatten)]
    labels: LabelArgs,

    /// Words that the theme would use, to start from or to add to the labels; a final * stands for
    /// any ending
    #[arg(long, value_name = "WORDS")]
    query: Option<String>,

    /// Only the best N
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// The seed of the ranker's random choices
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    documents: DocumentArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let inputs = [
            self.documents.input.paths(context)?,
            self.labels.files.clone(),
        ]
        .concat();
        let mut rows = self.output.rows(&layouts::RANKING, &inputs)?;
        let labels = self.labels.read(&self.documents.input)?;
        let relevant = labels
            .all
            .iter()
            .filter(|label| label.relevant == Some(true))
            .count();
        ensure!(
            relevant > 0 || self.query.is_some(),
            "no document is labelled relevant; mark at least one `yes`, or add --query"
        );

        let documents = self.documents.load(context, None)?.documents;
        let labels = labels.locate(&documents)?;
        let texts: Vec<&str> = documents
            .iter()
            .map(|document| document.text.as_str())
            .collect();
        let ranker = Ranker::new(&texts, self.seed);
        let ranking = ranker.rank(&labels, self.query.as_deref())?;

        let row = |&position: &usize| -> [Cell; layouts::RANKING.len()] {
            let document = &documents[position];
            let deciding = ranker.deciding_words(&ranking, position, DECIDING_WORDS);
            let in_favour = deciding
                .into_iter()
                .filter(|evidence| evidence.weight > 0.0);
            [
                (&document.id).into(),
                // Six places hide the noise that widening an f32 would show.
                ((f64::from(ranking.score(position)) * 1e6).round() / 1e6).into(),
                Cell::Empty,
                document.date.as_ref().map(|date| date.to_string()).into(),
                document.link.as_ref().into(),
                opening_words(&document.text, OPENING_CHARACTERS).into(),
                Cell::list(in_favour.map(|evidence| evidence.words)),
            ]
        };
        let unread = ranking.unread();
        for batch in unread[..unread.len().min(self.top.unwrap_or(usize::MAX))].chunks(BATCH) {
            let made: Vec<_> = batch.par_iter().map(row).collect();
            made.iter().try_for_each(|cells| rows.write(cells))?;
        }
        rows.finish()?;

        let query = if self.query.is_some() {
            "the query, "
        } else {
            ""
        };
        let (unread, irrelevant) = (unread.len(), labels.len() - relevant);
        terminal::note(format_args!(
            "ranked {unread} unlabelled documents from {query}{relevant} relevant and {irrelevant} not"
        ));
        if let [only] = &self.labels.files[..]
            && is_ranking(only)
        {
            terminal::note(format_args!(
                "note: {} holds one round's labels; give --labels again for any from earlier rounds",
                only.display()
            ));
        }
        Ok(())
    }
}
