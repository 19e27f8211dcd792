//! Parses papers in parallel, and puts their trials in order, a batch at a time.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use foldhash::HashMap;
use jiff::civil::Date;
use rayon::prelude::*;

use super::reader::TrialReader;
use super::repeats::{Repeats, id_key, shared_keys};
use super::source::Source;
use super::survey::Survey;
use crate::BadFile;
use crate::problem::Fault;
use crate::xml::{self, Options, Parsed};

const PAPERS_PER_THREAD: usize = 8;

/// The order in which trials come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// As the papers were given.
    Input,
    /// That of a [`Corpus`](crate::Corpus), as soon as no unread paper can hold an earlier trial.
    Date,
    /// The same, having looked through the papers first, so as to know exactly when that is.
    SurveyedDate,
    /// That of a `Corpus`, in one batch.
    DateAtOnce,
}

/// A trial whose turn has not yet come.
struct Waiting {
    parsed: Parsed,
    /// Its paper's place among the sources.
    paper: usize,
    /// Its date, or its paper's if that is later. So a paper's start tells how early it can go.
    date: Date,
}

enum Reading {
    Parsed(Vec<Waiting>),
    /// The keys of the ids in a paper that has no trial of a wanted date.
    Skimmed(Vec<u64>),
}

pub(crate) struct Batches {
    reader: TrialReader,
    options: Options,
    order: Order,
    sources: Vec<Source>,
    /// For each paper, a date before which neither it nor any later one has a trial.
    earliest: Vec<Date>,
    papers_read: usize,
    waiting: Vec<Waiting>,
    /// The papers that were only skimmed, under the key of each id in them.
    skimmed: HashMap<u64, Vec<usize>>,
    repeats: Repeats,
    skipped: Vec<BadFile>,
}

impl Batches {
    /// `unlisted` is whatever went wrong in finding the `sources`.
    pub(crate) fn new(
        reader: TrialReader,
        mut sources: Vec<Source>,
        mut unlisted: Vec<BadFile>,
        order: Order,
    ) -> Result<Self, BadFile> {
        if !reader.skip_bad_files && !unlisted.is_empty() {
            return Err(unlisted.remove(0));
        }
        let details = !reader.skip_details && !reader.offences_only;
        let options = Options {
            spans: details || !reader.hide.is_nothing(),
            details,
            offences_only: reader.offences_only,
            accounts: false,
        };
        let mut repeats = Repeats::default();
        let mut earliest = match order {
            Order::Date => sessions_dates(&sources),
            Order::SurveyedDate => {
                let survey = Survey::of(&mut sources, &reader);
                repeats = Repeats::among(survey.shared_ids);
                survey.earliest
            }
            Order::Input | Order::DateAtOnce => Vec::new(),
        };
        for later in (1..earliest.len()).rev() {
            earliest[later - 1] = earliest[later - 1].min(earliest[later]);
        }
        Ok(Self {
            reader,
            options,
            order,
            sources,
            earliest,
            papers_read: 0,
            waiting: Vec::new(),
            skimmed: HashMap::default(),
            repeats,
            skipped: unlisted,
        })
    }

    /// Reads any Ordinary's Accounts among the sources as well.
    pub(crate) fn with_accounts(mut self) -> Self {
        self.options.accounts = true;
        self
    }

    pub(crate) fn papers(&self) -> usize {
        self.sources.len()
    }

    pub(crate) fn papers_read(&self) -> usize {
        self.papers_read
    }

    /// In [`Order::SurveyedDate`], the earliest date that a trial of a later batch can have.
    pub(super) fn earliest_to_come(&self) -> Option<Date> {
        let waiting = self.waiting.iter().map(|it| it.parsed.trial.date);
        let unread = self.earliest.get(self.papers_read).copied();
        waiting.chain(unread).min()
    }

    /// The bad files that have been passed over. In date order they come by path, at the end.
    pub(crate) fn take_skipped(&mut self) -> Vec<BadFile> {
        if self.order != Order::Input {
            if self.papers_read < self.sources.len() {
                return Vec::new();
            }
            self.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        }
        std::mem::take(&mut self.skipped)
    }

    /// The next trials, perhaps none, or `None` at the end. It ends after an error.
    pub(crate) fn next(&mut self) -> Result<Option<Vec<Parsed>>, BadFile> {
        if self.papers_read == self.sources.len() {
            return Ok(None);
        }
        let batch = self.read_batch();
        if batch.is_err() {
            self.papers_read = self.sources.len();
        }
        batch.map(Some)
    }

    fn read_batch(&mut self) -> Result<Vec<Parsed>, BadFile> {
        let count = match self.order {
            Order::DateAtOnce => self.sources.len(),
            _ => PAPERS_PER_THREAD * rayon::current_num_threads(),
        };
        let papers = self.papers_read..self.sources.len().min(self.papers_read + count);
        self.papers_read = papers.end;
        for (paper, reading) in self.read_in_parallel(papers.clone()) {
            self.note(paper, reading)?;
        }
        self.parse_papers_that_share_ids()?;

        let mut trials = self.take_ready();
        if papers.len() == self.sources.len() {
            let keys = trials.iter().map(|parsed| id_key(&parsed.trial.id));
            self.repeats = Repeats::among(shared_keys(keys));
        }
        self.repeats.admit(&mut trials);
        // Only now, so that neither the dates nor the hiding can change an id.
        trials.retain(|parsed| self.reader.dates.contains(parsed.trial.date));
        let hide = self.reader.hide;
        if !hide.is_nothing() {
            trials
                .par_iter_mut()
                .for_each(|parsed| parsed.trial.hide(hide));
        }
        Ok(trials)
    }

    fn read_in_parallel(&self, papers: Range<usize>) -> Vec<(usize, Result<Reading, Fault>)> {
        let done = AtomicUsize::new(papers.start);
        // Papers after a bad one are not read, but all before it are: the error is always the first.
        let first_bad = AtomicUsize::new(usize::MAX);
        let read = |buffer: &mut Vec<u8>, paper: usize| {
            let reading = self.skim_or_parse(paper, buffer);
            if reading.is_err() && !self.reader.skip_bad_files {
                first_bad.fetch_min(paper, Relaxed);
            }
            let done = done.fetch_add(1, Relaxed) + 1;
            self.reader.progress.report(done, self.sources.len());
            (paper, reading)
        };
        let mut readings: Vec<_> = papers
            .take_while(|&paper| paper < first_bad.load(Relaxed))
            .par_bridge()
            .map_init(Vec::new, read)
            .collect();
        readings.sort_unstable_by_key(|(paper, _)| *paper);
        readings
    }

    fn skim_or_parse(&self, paper: usize, buffer: &mut Vec<u8>) -> Result<Reading, Fault> {
        self.sources[paper].read_into(buffer)?;
        match xml::divisions(buffer, |date| !self.reader.dates.contains(date)) {
            Some(unwanted) => Ok(Reading::Skimmed(
                unwanted.iter().map(|it| id_key(it.id)).collect(),
            )),
            None => self.parse(paper, buffer),
        }
    }

    fn parse(&self, paper: usize, bytes: &[u8]) -> Result<Reading, Fault> {
        let sessions = xml::sessions_date(bytes).unwrap_or(Date::MIN);
        let mut trials = xml::parse(bytes, self.reader.encoding, self.options)?;
        let file = String::from_utf8_lossy(self.sources[paper].file_name());
        for parsed in &mut trials {
            parsed.trial.file = file.to_string();
        }
        let waiting = trials.into_iter().map(|parsed| Waiting {
            date: parsed.trial.date.max(sessions),
            parsed,
            paper,
        });
        Ok(Reading::Parsed(waiting.collect()))
    }

    fn note(&mut self, paper: usize, reading: Result<Reading, Fault>) -> Result<(), BadFile> {
        match reading.map_err(|fault| fault.in_file(&self.sources[paper])) {
            Ok(Reading::Parsed(trials)) => self.waiting.extend(trials),
            Ok(Reading::Skimmed(keys)) => {
                for key in keys {
                    self.skimmed.entry(key).or_default().push(paper);
                }
            }
            Err(bad) if self.reader.skip_bad_files => self.skipped.push(bad),
            Err(bad) => return Err(bad),
        }
        Ok(())
    }

    fn is_wanted(&self, waiting: &Waiting) -> bool {
        self.reader.dates.contains(waiting.parsed.trial.date)
    }

    /// A trial of an unwanted date still decides the suffix of a wanted one with the same id.
    fn parse_papers_that_share_ids(&mut self) -> Result<(), BadFile> {
        let mut papers = Vec::new();
        for waiting in &self.waiting {
            if !self.skimmed.is_empty() && self.is_wanted(waiting) {
                let key = id_key(&waiting.parsed.trial.id);
                papers.extend(self.skimmed.remove(&key).unwrap_or_default());
            }
        }
        papers.sort_unstable();
        papers.dedup();

        let mut buffer = Vec::new();
        for paper in papers {
            let reading = match self.sources[paper].read_into(&mut buffer) {
                Ok(()) => self.parse(paper, &buffer),
                Err(problem) => Err(problem.into()),
            };
            self.note(paper, reading)?;
        }
        Ok(())
    }

    /// The waiting trials that no unread one can come before, in order.
    fn take_ready(&mut self) -> Vec<Parsed> {
        let mut ready = match self.earliest.get(self.papers_read) {
            Some(&unread) => self.waiting.extract_if(.., |it| it.date < unread).collect(),
            None => std::mem::take(&mut self.waiting),
        };
        ready.sort_unstable_by(|a, b| self.compare(a, b));
        ready.into_iter().map(|waiting| waiting.parsed).collect()
    }

    fn compare(&self, a: &Waiting, b: &Waiting) -> Ordering {
        let by_place = a.parsed.place.cmp(&b.parsed.place);
        if self.order == Order::Input {
            return a.paper.cmp(&b.paper).then(by_place);
        }
        let file_name = |waiting: &Waiting| self.sources[waiting.paper].file_name();
        let (first, second) = (&a.parsed.trial, &b.parsed.trial);
        a.date
            .cmp(&b.date)
            .then_with(|| file_name(a).cmp(file_name(b)))
            .then(by_place)
            .then_with(|| first.id.cmp(&second.id))
            .then_with(|| first.text.cmp(&second.text))
            .then_with(|| first.offences.cmp(&second.offences))
            .then(a.paper.cmp(&b.paper))
    }
}

/// A paper that does not start with its date could hold a trial of any date.
fn sessions_dates(sources: &[Source]) -> Vec<Date> {
    let date_of = |source: &Source| xml::sessions_date(&source.head(xml::HEAD_BYTES).ok()?);
    let dates = sources.par_iter().map(date_of);
    dates.map(|date| date.unwrap_or(Date::MIN)).collect()
}
