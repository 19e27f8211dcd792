//! What a history adds up to: each document's standing decision and note, and the audits.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use jiff::Timestamp;
use oldbailey_themes::Audit;

use super::event::{Chosen, Citation, Entry, Event, Verdict};
use super::fingerprint::Fingerprint;

#[derive(Default)]
pub(crate) struct Ledger {
    entries: u32,
    pub identity: String,
    pub corpus: Fingerprint,
    records: BTreeMap<String, Record>,
    pub draws: Vec<Draw>,
    /// The last entry that changed a label, and so outdated any ranking made before it.
    pub labels_changed: u32,
}

/// Everything known about one document.
#[derive(Default)]
pub(crate) struct Record {
    pub citation: Citation,
    /// Those not undone, oldest first; the last one stands.
    pub decisions: Vec<Decision>,
    pub note: String,
}

#[derive(Clone)]
pub(crate) struct Decision {
    pub number: u32,
    pub time: Timestamp,
    pub verdict: Verdict,
    pub chosen: Chosen,
    pub query: Option<String>,
}

/// An audit's sample, and how things stood when it was drawn.
pub(crate) struct Draw {
    pub number: u32,
    pub time: Timestamp,
    /// In the order of reading.
    pub drawn: Vec<String>,
    members: HashSet<String>,
    /// The labels at the draw. Every other document could have been drawn.
    labelled: Vec<(String, bool)>,
}

/// How far an audit has come, by today's labels.
pub(crate) struct Standing {
    pub audit: Audit,
    pub size: usize,
    pub relevant: usize,
    pub irrelevant: usize,
    pub waiting: usize,
    /// Labelled at the draw and unread again since. The sample says nothing about these.
    pub withdrawn: usize,
}

impl Ledger {
    pub(super) fn apply(
        &mut self,
        Entry {
            number,
            time,
            event,
        }: Entry,
    ) {
        self.entries = number;
        match event {
            Event::Begin { identity, corpus } => (self.identity, self.corpus) = (identity, corpus),
            Event::Cite { document, citation } => {
                self.records.entry(document).or_default().citation = citation;
            }
            Event::Decide {
                document,
                verdict,
                chosen,
                query,
            } => {
                let decision = Decision {
                    number,
                    time,
                    verdict,
                    chosen,
                    query,
                };
                self.revise(document, |decisions| decisions.push(decision));
            }
            Event::Undo { document } => self.revise(document, |decisions| drop(decisions.pop())),
            Event::Note { document, text } => self.records.entry(document).or_default().note = text,
            Event::Audit { drawn } => {
                let labelled = self
                    .labels()
                    .map(|(id, label)| (id.to_owned(), label))
                    .collect();
                let members = drawn.iter().cloned().collect();
                self.draws.push(Draw {
                    number,
                    time,
                    drawn,
                    members,
                    labelled,
                });
            }
        }
    }

    fn revise(&mut self, id: String, change: impl FnOnce(&mut Vec<Decision>)) {
        let record = self.records.entry(id).or_default();
        let before = record.label();
        change(&mut record.decisions);
        if record.label() != before {
            self.labels_changed = self.entries;
        }
    }

    pub(crate) fn entries(&self) -> u32 {
        self.entries
    }

    pub(crate) fn record(&self, id: &str) -> Option<&Record> {
        self.records.get(id)
    }

    pub(crate) fn decision(&self, id: &str) -> Option<&Decision> {
        self.record(id)?.decisions.last()
    }

    pub(crate) fn verdict(&self, id: &str) -> Option<Verdict> {
        Some(self.decision(id)?.verdict)
    }

    pub(crate) fn label(&self, id: &str) -> Option<bool> {
        self.record(id)?.label()
    }

    pub(crate) fn note(&self, id: &str) -> &str {
        self.record(id).map_or("", |record| &record.note)
    }

    /// The documents marked relevant or not, by id.
    pub(crate) fn labels(&self) -> impl Iterator<Item = (&str, bool)> {
        self.records
            .iter()
            .filter_map(|(id, record)| Some((id.as_str(), record.label()?)))
    }

    /// The documents with a decision or a note, in the order in which they were first decided.
    pub(crate) fn in_reading_order(&self) -> Vec<(&str, &Record)> {
        let mut records: Vec<_> = (self.records.iter())
            .filter(|(_, record)| !(record.decisions.is_empty() && record.note.is_empty()))
            .map(|(id, record)| (id.as_str(), record))
            .collect();
        records.sort_by_key(|(_, record)| record.decisions.first().map_or(u32::MAX, |d| d.number));
        records
    }

    /// The reader's newest standing decision. Imports are not the reader's.
    pub(crate) fn latest(&self) -> Option<(&str, &Decision)> {
        (self.records.iter())
            .filter_map(|(id, record)| Some((id.as_str(), record.decisions.last()?)))
            .filter(|(_, decision)| decision.chosen != Chosen::Import)
            .max_by_key(|(_, decision)| decision.number)
    }

    /// The searches that led to a relevant document: the reader's own words for the theme.
    pub(crate) fn fruitful_queries(&self) -> BTreeSet<&str> {
        (self.records.values())
            .filter_map(|record| record.decisions.last())
            .filter(|decision| decision.verdict == Verdict::Relevant)
            .filter_map(|decision| decision.query.as_deref())
            .collect()
    }

    /// Whether a drawn document has yet to be shown. A skip from before the draw doesn't count.
    fn waits(&self, draw: &Draw, id: &str) -> bool {
        self.decision(id)
            .is_none_or(|d| d.verdict == Verdict::Skipped && d.number < draw.number)
    }

    /// The next document of the newest audit that has one left.
    pub(crate) fn next_drawn(&self) -> Option<&str> {
        let mut draws = self.draws.iter().rev();
        draws
            .find_map(|draw| draw.drawn.iter().find(|id| self.waits(draw, id)))
            .map(String::as_str)
    }

    /// Whether an audit drew this document and still needs its label.
    pub(crate) fn is_wanted_by_audit(&self, id: &str) -> bool {
        self.label(id).is_none() && self.is_drawn(id)
    }

    pub(crate) fn is_drawn(&self, id: &str) -> bool {
        self.draws.iter().any(|draw| draw.members.contains(id))
    }

    /// The audit that would be drawn now.
    pub(crate) fn next_audit(&self) -> Audit {
        Audit {
            found: self.labels().filter(|&(_, relevant)| relevant).count(),
            unread: self.corpus.documents.saturating_sub(self.labels().count()),
            earlier_audits: self.draws.len(),
        }
    }

    /// Later reading never raises an audit's `found`, but a find that is taken back lowers it.
    pub(crate) fn standings(&self) -> impl Iterator<Item = (&Draw, Standing)> {
        self.draws.iter().enumerate().map(|(earlier_audits, draw)| {
            let today = || {
                draw.labelled
                    .iter()
                    .map(|(id, then)| (*then, self.label(id)))
            };
            let drawn_and = |label| {
                draw.drawn
                    .iter()
                    .filter(|id| self.label(id) == label)
                    .count()
            };
            let audit = Audit {
                found: today()
                    .filter(|&labels| labels == (true, Some(true)))
                    .count(),
                unread: self.corpus.documents.saturating_sub(draw.labelled.len()),
                earlier_audits,
            };
            let standing = Standing {
                audit,
                size: draw.drawn.len(),
                relevant: drawn_and(Some(true)),
                irrelevant: drawn_and(Some(false)),
                waiting: draw.drawn.iter().filter(|id| self.waits(draw, id)).count(),
                withdrawn: today().filter(|(_, now)| now.is_none()).count(),
            };
            (draw, standing)
        })
    }
}

impl Record {
    pub(crate) fn label(&self) -> Option<bool> {
        self.decisions.last()?.verdict.relevant()
    }
}
