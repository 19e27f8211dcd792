//! The arguments that every command has for choosing and reading its input.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use oldbailey_corpus::{
    DateRange, Dates, DocumentReader, Encoding, Hide, InputFormat, Inputs, Names, TableOptions,
    Trial, TrialReader,
};
use oldbailey_index::{Cache, Collection, Error, Opened, Query, Search};

use super::cache::users_cache;
use super::decades::TrialsByDecade;
use super::location;
use super::notes::{announce, list_spellings, nothing_found, show_progress};
use crate::context::Context;
use crate::failure::Usage;

/// `INPUT`, and the flags for choosing and reading trials.
#[derive(Args, Clone, Debug)]
pub(crate) struct InputArgs {
    /// Files, folders or zips to read; - is standard input [default: $OLDBAILEY_CORPUS, else the
    /// downloaded corpus]
    #[arg(value_name = "INPUT")]
    pub(crate) inputs: Vec<PathBuf>,

    /// Only documents that meet a query, such as 'gender:female "in liquor"'; see `search --help`
    #[arg(
        long = "where",
        value_name = "QUERY",
        allow_hyphen_values = true,
        help_heading = "Input"
    )]
    conditions: Vec<Query>,

    /// Only these decades, such as 1780,1830
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = decade, help_heading = "Input")]
    pub(crate) decades: Vec<i16>,

    /// Only from this day, month or year on, such as 1834-11-24
    #[arg(long, value_name = "DATE", help_heading = "Input")]
    pub(crate) from: Option<DateRange>,

    /// Only up to the end of this day, month or year, such as 1839
    #[arg(long, value_name = "DATE", help_heading = "Input")]
    pub(crate) to: Option<DateRange>,

    /// Offences or categories, such as theft/simpleLarceny,burglary,kill
    #[arg(
        long,
        alias = "offence",
        value_name = "LIST",
        value_delimiter = ',',
        help_heading = "Input"
    )]
    pub(crate) offences: Vec<String>,

    /// Leave out of trials' text: charge (the offence descriptions), names, or charge,names
    #[arg(long, value_name = "LIST", help_heading = "Input")]
    pub(crate) hide: Option<Hide>,

    /// The files' encoding, such as windows-1252 [default: what XML declares, else utf-8]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub(crate) encoding: Option<Encoding>,

    /// List damaged papers and text files and go on, instead of stopping
    #[arg(long, help_heading = "Input")]
    pub(crate) skip_bad_files: bool,

    /// Read the files afresh, and keep nothing in the cache
    #[arg(long, help_heading = "Input")]
    no_cache: bool,
}

fn decade(text: &str) -> Result<i16, String> {
    match text
        .trim()
        .trim_end_matches(['s', 'S'])
        .trim_end_matches('\'')
        .parse::<i16>()
    {
        Ok(year @ 1000..=9990) if year % 10 == 0 => Ok(year),
        Ok(year @ 1000..=9990) => Err(format!(
            "a decade starts with a year such as {}; for other spans use --from and --to",
            year / 10 * 10
        )),
        _ => Err("write a decade like 1830 or 1830s".to_owned()),
    }
}

impl InputArgs {
    /// `INPUT`, or else the default corpus. No output may replace any of these.
    pub(crate) fn paths(&self, context: &Context) -> Result<Vec<PathBuf>> {
        match self.inputs[..] {
            [] => Ok(vec![location::default_corpus(context)?]),
            _ => Ok(self.inputs.clone()),
        }
    }

    /// The dates that `--decades`, `--from` and `--to` allow together.
    pub(crate) fn dates(&self) -> Result<Dates> {
        let (from, to) = (
            self.from.map(|range| range.first),
            self.to.map(|range| range.last),
        );
        if let Some((from, to)) = from.zip(to) {
            ensure!(
                from <= to,
                Usage(format!(
                    "the date range is empty: --from {from} is after --to {to}; swap them"
                ))
            );
        }
        Ok(Dates {
            decades: self.decades.clone(),
            from,
            to,
        })
    }

    /// `--offences` in their proper spelling. Loading trials does not apply them.
    pub(crate) fn offences(&self, trials: &[Trial]) -> Result<Vec<String>> {
        Ok(Names::of_offences(trials).resolve_all(&self.offences)?)
    }

    /// What `--where` asks for.
    pub(crate) fn condition(&self) -> Query {
        let conditions = self.conditions.iter().cloned();
        conditions.fold(Query::default(), Query::and)
    }

    /// What `--where` and `--offences` ask for, where offences choose documents and not labels.
    pub(crate) fn filter(&self) -> Query {
        self.condition()
            .and(Query::field("offence", &self.offences))
    }

    /// The trials of the wanted dates, of which there is at least one.
    pub(crate) fn trials_of_the_dates(&self, context: &Context) -> Result<Opened> {
        let reader = DocumentReader {
            table: TableOptions {
                format: Some(InputFormat::Xml),
                encoding: self.encoding.unwrap_or_default(),
                ..TableOptions::default()
            },
            ..self.reader()?
        };
        self.open_collection(reader.open(&self.paths(context)?)?, "trials")
    }

    /// Those that meet `--where` too, of which there is at least one.
    pub(crate) fn trials_by_decade(&self, context: &Context) -> Result<TrialsByDecade> {
        let dates = self.dates()?;
        if !self.no_cache || !self.conditions.is_empty() {
            let opened = self.trials_of_the_dates(context)?;
            let chosen = choose(&opened.collection, &self.condition())?;
            return TrialsByDecade::of_collection(&chosen, opened.reading.skipped, &dates);
        }
        // With nothing to search for and nothing to keep, there is no need for an index.
        let reader = TrialReader {
            hide: self.hide.unwrap_or_default(),
            dates: dates.clone(),
            offences_only: true,
            skip_bad_files: self.skip_bad_files,
            encoding: self.encoding.unwrap_or_default(),
            ..TrialReader::default()
        };
        let paths = self.paths(context)?;
        let decades = tracing::info_span!("read").in_scope(|| reader.decades(&paths))?;
        TrialsByDecade::of_papers(decades, &dates)
    }

    /// The settings that all kinds of input share.
    pub(super) fn reader(&self) -> Result<DocumentReader> {
        Ok(DocumentReader {
            hide: self.hide.unwrap_or_default(),
            dates: self.dates()?,
            skip_bad_files: self.skip_bad_files,
            progress: show_progress(),
            ..DocumentReader::default()
        })
    }

    /// The cache, if it is wanted and these are inputs that it keeps.
    pub(super) fn cache_for(&self, inputs: &Inputs) -> Result<Option<Cache>> {
        if self.no_cache || !Cache::takes(inputs) {
            return Ok(None);
        }
        users_cache()
    }

    /// The inputs as a collection, which is not empty. `things` is what they should have in them.
    pub(super) fn open_collection(&self, inputs: Inputs, things: &str) -> Result<Opened> {
        let cache = self.cache_for(&inputs)?;
        let opened = match Collection::open(inputs, cache.as_ref()) {
            // The hints are for the reader's own errors.
            Err(Error::Input(error)) => return Err(error.into()),
            other => other?,
        };
        announce(&opened.reading.skipped, opened.reading.invented);
        let needs_trials = !self.offences.is_empty() || self.hide.is_some_and(|hide| hide.charge);
        ensure!(
            !needs_trials || opened.collection.has_trials() || opened.collection.is_empty(),
            Usage("--offences and --hide charge have no effect on the Ordinary's Accounts, which have no charges; leave them out".to_owned())
        );
        ensure!(
            !opened.collection.is_empty(),
            nothing_found(things, &self.dates()?)
        );
        Ok(opened)
    }
}

/// The documents that meet the query, of which there is at least one.
pub(super) fn choose(collection: &Collection, query: &Query) -> Result<Collection> {
    Ok(find_some(collection, query)?.selection())
}

/// The search for those documents.
pub(super) fn find_some(collection: &Collection, query: &Query) -> Result<Search> {
    let search = collection.search(query)?;
    list_spellings(&search)?;
    let hide = collection.hidden();
    let unseen = if hide.is_nothing() {
        String::new()
    } else {
        format!(" under --hide {hide}")
    };
    ensure!(
        !search.documents().is_empty(),
        "none of the {} documents meets `{query}`{unseen}; try a wider query",
        collection.len()
    );
    Ok(search)
}
