//! The arguments that say what to read, and the reading with its progress and warnings.

mod documents;
mod labels;
mod location;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use oldbailey_corpus::{
    BadFile, Corpus, DateRange, Dates, Encoding, Hide, Names, Progress, Trial, TrialReader,
};

pub(crate) use self::documents::DocumentArgs;
pub(crate) use self::labels::LabelArgs;
pub(crate) use self::location::downloaded_corpus;
use crate::failure::Usage;
use crate::{Context, terminal};

/// `INPUT`, and the flags for choosing and reading trials.
#[derive(Args, Clone, Debug)]
pub(crate) struct InputArgs {
    /// Files, folders or zips to read; - is standard input [default: $OLDBAILEY_CORPUS, else the
    /// downloaded corpus]
    #[arg(value_name = "INPUT")]
    pub(crate) inputs: Vec<PathBuf>,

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

    /// The trials of the wanted dates, of which there is at least one.
    pub(crate) fn load_trials(&self, context: &Context) -> Result<Corpus> {
        let reader = TrialReader {
            hide: self.hide.unwrap_or_default(),
            dates: self.dates()?,
            skip_details: true,
            skip_bad_files: self.skip_bad_files,
            encoding: self.encoding.unwrap_or_default(),
            progress: show_progress(),
        };
        let corpus = reader.read(&self.paths(context)?)?;
        announce(&corpus.skipped, corpus.is_invented());
        ensure!(
            !corpus.trials.is_empty(),
            nothing_found("trials", &reader.dates)
        );
        Ok(corpus)
    }
}

/// A bar that appears with the first of several files and goes with the last.
fn show_progress() -> Progress {
    let bar = std::sync::OnceLock::new();
    Progress::new(move |read, total| {
        let bar = bar.get_or_init(|| terminal::progress_bar("Reading", total as u64));
        if read == total {
            bar.finish_and_clear()
        } else {
            bar.set_position(read as u64)
        }
    })
}

fn announce(skipped: &[BadFile], invented: bool) {
    for bad in skipped {
        terminal::warn(format_args!("skipped {bad}"));
    }
    if invented {
        terminal::note(
            "note: this is the invented sample, not real trials; `oldbailey download` fetches those",
        );
    }
}

fn nothing_found(things: &str, dates: &Dates) -> String {
    if dates.is_all() {
        format!("the input has no {things}; check that it is the file or folder you meant")
    } else {
        format!(
            "the input has no {things} {dates}; widen --decades, --from or --to, or leave them out"
        )
    }
}
