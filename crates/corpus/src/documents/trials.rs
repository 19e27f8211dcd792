//! Trials as documents.

use super::{Document, DocumentReader, Origin};
use crate::papers::source::Source;
use crate::trial::falls_under;
use crate::{BadFile, Error, Names, Trial, TrialReader, TrialStream};

#[derive(Clone, Copy)]
pub(super) enum Order {
    Input,
    Canonical,
}

#[derive(Clone, Copy)]
enum Label {
    Offence,
    Category,
}

pub(super) struct Trials {
    /// Either all the trials are here, or they are still to come from the stream.
    collected: std::vec::IntoIter<Trial>,
    stream: Option<Box<TrialStream>>,
    label: Option<Label>,
    offences: Vec<String>,
}

impl Trials {
    pub(super) fn open(
        reader: &DocumentReader,
        (sources, unlisted): (Vec<Source>, Vec<BadFile>),
        order: Order,
        skipped: &mut Vec<BadFile>,
    ) -> Result<Self, Error> {
        let label = reader
            .label
            .as_ref()
            .map(|name| match name.trim().to_lowercase().as_str() {
                "offence" | "offences" | "offense" => Ok(Label::Offence),
                "category" | "categories" => Ok(Label::Category),
                _ => Err(Error::TrialLabel(name.clone())),
            });
        let label = label.transpose()?;
        let papers = TrialReader {
            hide: reader.hide,
            dates: reader.dates.clone(),
            skip_bad_files: reader.skip_bad_files,
            encoding: reader.table.encoding,
            progress: reader.progress.clone(),
        };
        let stream = papers.stream_of(sources, unlisted)?;
        let (collected, stream) = match order {
            Order::Input => (Vec::new(), Some(Box::new(stream))),
            Order::Canonical => {
                let corpus = stream.into_corpus()?;
                skipped.extend(corpus.skipped);
                (corpus.trials, None)
            }
        };
        let offences = Names::of_offences(&collected).resolve_all(&reader.offences)?;
        Ok(Self {
            collected: collected.into_iter(),
            stream,
            label,
            offences,
        })
    }

    /// The next wanted trial, and whether it is invented.
    pub(super) fn next(
        &mut self,
        skipped: &mut Vec<BadFile>,
    ) -> Result<Option<(Document, bool)>, Error> {
        loop {
            let mut trial = self.collected.next();
            if let Some(stream) = &mut self.stream {
                trial = stream.next().transpose()?;
                skipped.extend(stream.take_skipped());
            }
            let Some(mut trial) = trial else {
                return Ok(None);
            };
            if !self.offences.is_empty() {
                trial
                    .offences
                    .retain(|offence| self.offences.iter().any(|name| falls_under(offence, name)));
                if trial.offences.is_empty() && self.label.is_none() {
                    continue;
                }
            }
            let link = Some(trial.link());
            let labels = match self.label {
                None => Vec::new(),
                Some(Label::Offence) => trial.offences,
                Some(Label::Category) => {
                    trial.categories().into_iter().map(str::to_owned).collect()
                }
            };
            let document = Document {
                id: trial.id,
                text: trial.text,
                labels,
                is_labelled: self.label.is_some(),
                date: Some(trial.date.into()),
                link,
                origin: Origin::Trial,
                fields: Vec::new(),
            };
            return Ok(Some((document, trial.invented)));
        }
    }
}
