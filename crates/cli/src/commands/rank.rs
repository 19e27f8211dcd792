//! `oldbailey rank`

use anyhow::{Result, ensure};
use clap::ArgGroup;
use oldbailey_corpus::on_one_line;
use oldbailey_index::{Collection, Query, Search};
use oldbailey_themes::{Judgement, LabelTable, Ranker, Ranking, SharedOffence, opening};
use rayon::prelude::*;

use crate::context::Context;
use crate::flags::Job;
use crate::input::{DocumentArgs, LabelArgs, list_spellings};
use crate::output::{Cell, OutputArgs, RowWriter, layouts};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  oldbailey rank --decades 1830 --query 'drunk intoxicated liquor' --top 100 --out round1.csv
  oldbailey rank --decades 1830 --labels round1.csv --top 100 --out round2.csv
  oldbailey rank --decades 1830 --labels round1.csv --labels round2.csv --out round3.csv

Between rounds, fill in `relevant`, and copy the words that show the theme into `quote`. Pass the
files of all the rounds so far.";

const DECIDING_WORDS: usize = 5;
const SUGGESTIONS: usize = 10;
/// Rows are made in parallel, this many at a time, so that the first appear at once.
const BATCH: usize = 2048;

/// List the unlabelled documents, likeliest first, from a few examples or words
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("start").args(["files", "query"]).multiple(true).required(true))]
pub(crate) struct Args {
    #[command(flatten)]
    labels: LabelArgs,

    /// Words that the theme would use, to start from or to add to the labels; a document needs only
    /// one of them, and the rest is as in `search --help`
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    query: Option<Query>,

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
    pub(crate) fn job(&self) -> Job {
        self.labels.job()
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let inputs = self.labels.with_inputs(&self.documents.input, context)?;
        let rows = self.output.rows(&layouts::RANKING, &inputs)?;
        let labels = self.labels.read(&self.documents.input)?;
        ensure!(
            self.query.is_some() || labels.tables.iter().any(LabelTable::has_relevant),
            "no document is labelled relevant; mark at least one `yes`, or add --query"
        );

        let collection = self.documents.collection(context)?;
        let judgements = labels.match_to(&collection)?.judgements();
        let (query, search) = self.usable_query(&collection, &judgements)?.unzip();
        let ranker = Ranker::of(&collection, self.seed)?;
        let ranking = ranker.rank_with(&judgements, query.as_ref())?;
        self.write(&collection, &ranker, &ranking, search.as_ref(), rows)?;

        let query = if query.is_some() { "the query, " } else { "" };
        let unread = ranking.unread().len();
        let relevant = judgements.iter().filter(|it| it.is_relevant).count();
        let irrelevant = judgements.len() - relevant;
        terminal::note(format_args!(
            "ranked {unread} unlabelled documents from {query}{relevant} relevant and {irrelevant} not"
        ));
        advise(
            &collection,
            &ranker,
            &ranking,
            &judgements,
            self.query.as_ref(),
        )?;
        if let [only] = &labels.tables[..]
            && only.is_ranking()
        {
            terminal::note(format_args!(
                "note: {} holds one round's labels; give --labels again for any from earlier rounds",
                self.labels.files[0].display()
            ));
        }
        Ok(())
    }

    /// The query, unless it has nothing left to find. A mistake in it should not wait for the ranker.
    fn usable_query(
        &self,
        collection: &Collection,
        judgements: &[Judgement],
    ) -> Result<Option<(Query, Search)>> {
        let Some(query) = self.query.clone().map(Query::with_any_word) else {
            return Ok(None);
        };
        let search = collection.search(&query)?;
        list_spellings(&search)?;
        let is_unread = |it: &usize| {
            judgements
                .binary_search_by_key(it, |it| it.document)
                .is_err()
        };
        if search.documents().iter().any(is_unread) {
            return Ok(Some((query, search)));
        }
        let no_match = oldbailey_themes::Error::NoMatch(query.to_string());
        ensure!(judgements.iter().any(|it| it.is_relevant), no_match);
        terminal::warn(no_match);
        Ok(None)
    }

    fn write(
        &self,
        collection: &Collection,
        ranker: &Ranker,
        ranking: &Ranking,
        search: Option<&Search>,
        mut rows: RowWriter,
    ) -> Result<()> {
        let make_row = |&position: &usize| -> Result<[Cell; layouts::RANKING.len()]> {
            let document = collection.document(position)?;
            let deciding = ranker.deciding_words(ranking, position, DECIDING_WORDS);
            let in_favour = deciding
                .into_iter()
                .filter(|evidence| evidence.weight > 0.0);
            let text = &document.text;
            let matches = search.map(|it| it.matches(position, text)).transpose()?;
            let passage =
                ranker.passage(Some(ranking), position, text, &matches.unwrap_or_default());
            Ok([
                document.id.into(),
                // Six places hide the noise that widening an f32 would show.
                ((f64::from(ranking.score(position)) * 1e6).round() / 1e6).into(),
                Cell::Empty,
                document.date.as_ref().map(|date| date.to_string()).into(),
                document.link.into(),
                opening(&document.text).into(),
                Cell::list(in_favour.map(|evidence| evidence.words)),
                on_one_line(&text[passage]).into(),
                Cell::Empty,
            ])
        };
        let unread = ranking.unread();
        let listed = self.top.map_or(unread.len(), |top| top.min(unread.len()));
        for batch in unread[..listed].chunks(BATCH) {
            let made: Vec<_> = batch.par_iter().map(make_row).collect::<Result<_>>()?;
            for cells in &made {
                rows.write(cells)?;
            }
        }
        rows.finish()
    }
}

/// Says what the quotations have counted for, and where else the reader might look.
fn advise(
    collection: &Collection,
    ranker: &Ranker,
    ranking: &Ranking,
    judgements: &[Judgement],
    query: Option<&Query>,
) -> Result<()> {
    let finds: Vec<&Judgement> = judgements.iter().filter(|it| it.is_relevant).collect();
    let quoted = finds.iter().filter(|it| !it.marks.is_empty()).count();
    if quoted > 0 {
        let percent = (100.0 * ranking.trust_in_passages()).round();
        terminal::note(format_args!(
            "{quoted} of the relevant are quoted, and passages count for {percent}% of the score"
        ));
    }
    let positions: Vec<usize> = finds.iter().map(|it| it.document).collect();
    if let Some(SharedOffence { name, finds, of }) = SharedOffence::among(collection, &positions)? {
        terminal::note(format_args!(
            "note: {finds} of the {of} finds are trials for {name}. To look for the theme in other \
             trials, fill in `quote`, and try --query 'WORDS -offence:{name}'"
        ));
    }
    // The query's own words would be no news.
    let query = query
        .map(Query::to_string)
        .unwrap_or_default()
        .to_lowercase();
    let tried: Vec<&str> = query.split(|it: char| !it.is_alphanumeric()).collect();
    let mut suggestions = ranker.suggestions(ranking, SUGGESTIONS + tried.len());
    suggestions.retain(|it| !tried.contains(&it.word.as_str()));
    suggestions.truncate(SUGGESTIONS);
    let listed: Vec<String> = suggestions
        .iter()
        .map(|it| format!("{} ({})", it.word, it.documents))
        .collect();
    if !listed.is_empty() {
        terminal::note(format_args!(
            "words that no find has had, to try with --query: {}",
            listed.join(", ")
        ));
    }
    Ok(())
}
