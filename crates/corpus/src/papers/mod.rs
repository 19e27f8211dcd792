//! Reads many sessions papers at once.

mod repeats;
pub(crate) mod source;

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use self::repeats::Repeats;
use self::source::Source;
use crate::error::Fault;
use crate::xml::{self, Parsed};
use crate::{BadFile, Dates, Encoding, Error, Hide, Trial};

/// Is told how many files have been read and how many there are, from any thread.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<dyn Fn(usize, usize) + Send + Sync>>);

impl Progress {
    /// Calls `report(read, total)` after each file.
    pub fn new(report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(report)))
    }

    pub(crate) fn report(&self, read: usize, total: usize) {
        if let Some(report) = &self.0 {
            report(read, total);
        }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Progress")
    }
}

/// Reads trials from sessions papers, folders of them, zips and release 9's single-trial files.
///
/// Papers are parsed in parallel, on the current `rayon` pool.
#[derive(Clone, Debug, Default)]
pub struct TrialReader {
    /// What to leave out of the text.
    pub hide: Hide,
    /// Which trials to keep.
    pub dates: Dates,
    /// Whether to list a bad file and go on, instead of stopping at it.
    pub skip_bad_files: bool,
    /// The files' encoding.
    pub encoding: Encoding,
    /// Who to tell as files are read.
    pub progress: Progress,
}

/// Trials in an order that does not depend on how their files were given.
#[derive(Debug)]
pub struct Corpus {
    /// By date, then file name, then place in the file. A trial given twice is here once.
    pub trials: Vec<Trial>,
    /// The bad files that were passed over, by path.
    pub skipped: Vec<BadFile>,
    /// How many papers were found, including those of other dates and those skipped.
    pub papers: usize,
    /// How many of those have a wanted trial.
    pub papers_with_trials: usize,
}

impl Corpus {
    /// Whether any of the trials is made up, as the sample's are.
    pub fn is_invented(&self) -> bool {
        self.trials.iter().any(|trial| trial.invented)
    }

    /// 32 hexadecimal digits that change with any trial's id, date, offences or text as read.
    pub fn fingerprint(&self) -> String {
        let digest = |trial: &Trial| {
            let facts = format!(
                "{}\n{}\n{}",
                trial.id,
                trial.date,
                trial.offences.join("\n")
            );
            [xxh3_128(facts.as_bytes()), xxh3_128(trial.text.as_bytes())]
        };
        let digests: Vec<[u128; 2]> = self.trials.par_iter().map(digest).collect();
        let mut whole = Xxh3::new();
        digests
            .as_flattened()
            .iter()
            .for_each(|digest| whole.update(&digest.to_le_bytes()));
        format!("{:032x}", whole.digest128())
    }
}

impl TrialReader {
    /// All the wanted trials in `inputs`; there may be none.
    pub fn read(&self, inputs: &[impl AsRef<Path>]) -> Result<Corpus, Error> {
        self.stream(inputs)?.into_corpus()
    }

    /// The same trials a few papers at a time, in the order of `inputs` and by path within each.
    pub fn stream(&self, inputs: &[impl AsRef<Path>]) -> Result<TrialStream, Error> {
        let (mut sources, mut skipped) = (Vec::new(), Vec::new());
        for input in inputs {
            sources.extend(source::find(input.as_ref(), &mut skipped)?);
        }
        self.stream_of(sources, skipped)
    }

    pub(crate) fn stream_of(
        &self,
        sources: Vec<Source>,
        mut skipped: Vec<BadFile>,
    ) -> Result<TrialStream, Error> {
        if !self.skip_bad_files && !skipped.is_empty() {
            return Err(skipped.remove(0).into());
        }
        Ok(TrialStream {
            reader: self.clone(),
            sources,
            next: 0,
            ready: Vec::new().into_iter(),
            repeats: Repeats::default(),
            skipped,
        })
    }

    fn parse(&self, source: &Source, buffer: &mut Vec<u8>) -> Result<Vec<Parsed>, Fault> {
        source.read_into(buffer)?;
        if xml::has_only_other_dates(buffer, &self.dates) {
            return Ok(Vec::new());
        }
        let encoding = self.encoding.or_declared_in(buffer)?;
        let mut trials = xml::parse(&encoding.decode(buffer)?, self.hide)?;
        trials.retain(|parsed| self.dates.contains(parsed.trial.date));
        Ok(trials)
    }
}

/// Trials as they are read, from [`TrialReader::stream`]. It ends after an error.
pub struct TrialStream {
    reader: TrialReader,
    sources: Vec<Source>,
    next: usize,
    ready: std::vec::IntoIter<Parsed>,
    repeats: Repeats,
    skipped: Vec<BadFile>,
}

impl TrialStream {
    /// Hands over the bad files that have been passed over so far.
    pub fn take_skipped(&mut self) -> Vec<BadFile> {
        std::mem::take(&mut self.skipped)
    }

    pub(crate) fn into_corpus(mut self) -> Result<Corpus, Error> {
        let papers = self.parse_next(usize::MAX)?;
        let mut found = Vec::with_capacity(papers.iter().map(|(_, trials)| trials.len()).sum());
        let mut papers_with_trials = 0;
        for (index, trials) in papers {
            papers_with_trials += usize::from(!trials.is_empty());
            let name = self.sources[index].file_name();
            found.extend(trials.into_iter().map(|parsed| (name, parsed)));
        }
        fn order<'a>((name, parsed): &'a (&[u8], Parsed)) -> impl Ord + 'a {
            let Trial {
                date,
                id,
                text,
                offences,
                ..
            } = &parsed.trial;
            (date, name, parsed.place, id, text, offences)
        }
        found.sort_unstable_by(|a, b| order(a).cmp(&order(b)));
        let given = found.len();
        let trials = repeats::distinct(found.into_iter().map(|(_, parsed)| parsed).collect());
        let papers = self.sources.len();
        tracing::info!(
            papers,
            trials = trials.len(),
            repeats = given - trials.len(),
            "read"
        );
        self.skipped.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Corpus {
            trials,
            skipped: self.skipped,
            papers,
            papers_with_trials,
        })
    }

    /// The trials of up to `count` more papers, each with its paper's index.
    fn parse_next(&mut self, count: usize) -> Result<Vec<(usize, Vec<Parsed>)>, BadFile> {
        let (reader, sources) = (&self.reader, &self.sources);
        let batch = self.next..self.next.saturating_add(count).min(sources.len());
        let read = AtomicUsize::new(batch.start);
        // Papers after a bad one are not read, but all before it are: the error is always the first.
        let first_bad = AtomicUsize::new(usize::MAX);
        let mut papers: Vec<_> = batch
            .clone()
            .take_while(|&index| index < first_bad.load(Relaxed))
            .par_bridge()
            .map_init(Vec::new, |buffer, index| {
                let trials = reader.parse(&sources[index], buffer);
                if trials.is_err() && !reader.skip_bad_files {
                    first_bad.fetch_min(index, Relaxed);
                }
                reader
                    .progress
                    .report(read.fetch_add(1, Relaxed) + 1, sources.len());
                (index, trials)
            })
            .collect();
        papers.sort_unstable_by_key(|(index, _)| *index);

        self.next = batch.end;
        let mut good = Vec::with_capacity(papers.len());
        for (index, trials) in papers {
            match trials.map_err(|fault| fault.in_file(&sources[index])) {
                Ok(trials) => good.push((index, trials)),
                Err(bad) if reader.skip_bad_files => self.skipped.push(bad),
                Err(bad) => {
                    self.next = sources.len();
                    return Err(bad);
                }
            }
        }
        Ok(good)
    }
}

impl Iterator for TrialStream {
    type Item = Result<Trial, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(trial) = self.ready.find_map(|parsed| self.repeats.admit(parsed)) {
                return Some(Ok(trial));
            }
            if self.next == self.sources.len() {
                return None;
            }
            match self.parse_next(8 * rayon::current_num_threads()) {
                Ok(papers) => {
                    let trials: Vec<_> =
                        papers.into_iter().flat_map(|(_, trials)| trials).collect();
                    self.ready = trials.into_iter();
                }
                Err(bad) => return Some(Err(bad.into())),
            }
        }
    }
}
