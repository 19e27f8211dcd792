//! Trials and accounts as documents.

use super::document::{Document, Origin};
use super::labeller::TrialLabeller;
use super::reader::DocumentReader;
use crate::papers::source::Source;
use crate::papers::{Batches, Order};
use crate::xml::Parsed;
use crate::{BadFile, Case, Error, Names, TrialReader};

pub(super) struct Trials {
    batches: Batches,
    ready: std::vec::IntoIter<Parsed>,
    labeller: TrialLabeller,
    keep_fields: bool,
}

/// Whether the reader's offences can be spelled out before any trial has been read.
pub(super) fn names_known_offences(reader: &DocumentReader) -> bool {
    Names::of_offences(&[])
        .resolve_all(&reader.offences)
        .is_ok()
}

impl Trials {
    pub(super) fn open(
        reader: &DocumentReader,
        sources: Vec<Source>,
        unlisted: Vec<BadFile>,
        order: Order,
    ) -> Result<Self, Error> {
        let papers = TrialReader {
            hide: reader.hide,
            dates: reader.dates.clone(),
            skip_details: !reader.keep_fields,
            skip_bad_files: reader.skip_bad_files,
            encoding: reader.table.encoding,
            progress: reader.progress.clone(),
            ..TrialReader::default()
        };
        let mut batches = Batches::new(papers, sources, unlisted, order)?.with_accounts();
        let mut ready = Vec::new();
        if order == Order::DateAtOnce && !names_known_offences(reader) {
            ready = batches.next()?.unwrap_or_default();
        }
        let found = ready.iter().flat_map(|parsed| &parsed.trial.offences);
        Ok(Self {
            batches,
            labeller: TrialLabeller::new(reader, found)?,
            ready: ready.into_iter(),
            keep_fields: reader.keep_fields,
        })
    }

    /// The next wanted trial or account.
    pub(super) fn next(&mut self, skipped: &mut Vec<BadFile>) -> Result<Option<Document>, Error> {
        loop {
            for parsed in self.ready.by_ref() {
                let mut document = document(parsed);
                if self.labeller.label(&mut document) {
                    document.case.take_if(|_| !self.keep_fields);
                    return Ok(Some(document));
                }
            }
            let batch = self.batches.next()?;
            skipped.extend(self.batches.take_skipped());
            let Some(batch) = batch else {
                return Ok(None);
            };
            self.ready = batch.into_iter();
        }
    }
}

fn document(parsed: Parsed) -> Document {
    let trial = parsed.trial;
    let mut document = Document {
        link: Some(trial.link()),
        id: trial.id,
        file: Some(trial.file),
        text: trial.text,
        date: Some(trial.date.into()),
        origin: Origin::Account,
        spans: trial.spans,
        invented: trial.invented,
        ..Document::default()
    };
    if !parsed.is_account {
        document.origin = Origin::Trial;
        document.case = Some(Case {
            offences: trial.offences,
            verdicts: trial.verdicts,
            sentences: trial.sentences,
            defendants: trial.defendants,
            victims: trial.victims,
            charges: trial.charges,
        });
    }
    document
}
