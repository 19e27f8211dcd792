//! What a history adds up to: each document's decisions, marks and note, and the random draws.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jiff::Timestamp;
use oldbailey_report::theme::Subject;
use oldbailey_themes::{Quote, Sample};

use super::schema::Entry;
use super::schema::v2::{Citation, Corpus, Event, Population};
use crate::verdict::{Chosen, Verdict};

#[derive(Default)]
pub(crate) struct State {
    /// The number of the last entry.
    pub entries: u32,
    pub identity: String,
    /// What the project has been open on, oldest first.
    pub corpora: Vec<Corpus>,
    /// In the order of their first mention. None is ever removed.
    pub records: Vec<Record>,
    by_key: HashMap<String, usize>,
    /// Audits and samples alike, oldest first.
    pub draws: Vec<Draw>,
    /// The last entry that changed a label or a mark, and so outdated any ranking made before it.
    pub labels_changed: u32,
}

/// Everything that the project says about one document.
#[derive(Default)]
pub(crate) struct Record {
    /// Its place in [`State::records`].
    pub index: usize,
    pub key: String,
    /// Missing if schema 1 drew the document for an audit, or the entry was lost to damage.
    pub citation: Option<Citation>,
    /// Those not undone, oldest first; the last one stands.
    pub decisions: Vec<Decision>,
    pub undone: Vec<Decision>,
    /// Every mark that was ever made, oldest first. [`Record::marks`] has those that stand.
    pub all_marks: Vec<Mark>,
    /// Every verdict that a table has given.
    pub imported: Vec<Verdict>,
    pub note: String,
    /// Every line that its note has had, without the space around it.
    pub lines_noted: HashSet<String>,
}

#[derive(Clone)]
pub(crate) struct Decision {
    /// The number of its entry.
    pub number: u32,
    pub time: Timestamp,
    pub verdict: Verdict,
    pub chosen: Chosen,
    pub query: Option<String>,
    pub is_imported: bool,
}

#[derive(Clone)]
pub(crate) struct Mark {
    /// The number of its entry.
    pub number: u32,
    /// The number of the decision that it belongs to.
    pub decision: u32,
    /// Shared, since it may be a whole trial and every ranking needs it.
    pub quote: Arc<Quote>,
    pub is_removed: bool,
}

/// An audit or an estimate's sample, and how things stood when it was drawn.
pub(crate) struct Draw {
    /// The number of its entry.
    pub entry: u32,
    pub time: Timestamp,
    pub population: Population,
    pub subject: Subject,
    /// Records, in the order of reading.
    pub drawn: Vec<usize>,
    members: HashSet<usize>,
    pub design: Design,
}

pub(crate) enum Design {
    /// The population's labels at the draw. Any other of its documents could have been drawn.
    Audit(Vec<LabelAtDraw>),
    /// Its documents are records.
    Sample(Sample<usize>),
}

pub(crate) struct LabelAtDraw {
    pub record: usize,
    pub relevant: bool,
}

impl State {
    pub(super) fn apply(&mut self, entry: Entry) {
        self.entries = entry.number;
        match entry.event {
            Event::Begin { identity, corpus } => {
                self.identity = identity;
                self.corpora.push(corpus);
            }
            Event::Open { corpus } => self.corpora.push(corpus),
            Event::Cite { document, citation } => {
                self.record_mut(document).citation = Some(citation);
            }
            Event::Decide {
                document,
                verdict,
                chosen,
                query,
                imported,
            } => {
                let decision = Decision {
                    number: entry.number,
                    time: entry.time,
                    verdict: verdict.into(),
                    chosen: chosen.into(),
                    query,
                    is_imported: imported,
                };
                self.revise(document, |record| record.decide(decision));
            }
            Event::Agree { document, verdict } => {
                self.record_mut(document).imported.push(verdict.into());
            }
            Event::Undo { document, decision } => self.revise(document, |record| {
                transfer(decision, &mut record.decisions, &mut record.undone);
            }),
            Event::Redo { document, decision } => self.revise(document, |record| {
                transfer(decision, &mut record.undone, &mut record.decisions);
            }),
            Event::Mark {
                document,
                decision,
                quote,
            } => self.revise(document, |record| {
                record.all_marks.push(Mark {
                    number: entry.number,
                    decision,
                    quote: Arc::new(quote.into()),
                    is_removed: false,
                });
            }),
            Event::Unmark { document, mark } => {
                self.revise(document, |record| record.set_removed(mark, true));
            }
            Event::Restore { document, mark } => {
                self.revise(document, |record| record.set_removed(mark, false));
            }
            Event::Note { document, text } => self.record_mut(document).replace_note(text),
            Event::Audit {
                drawn,
                population,
                outside,
            } => {
                let design = Design::Audit(self.labels_except(&outside));
                let drawn = drawn.into_iter().map(|key| self.record_mut(key).index);
                let drawn = drawn.collect();
                self.add_draw(entry.time, population, drawn, design);
            }
            Event::Sample { sample, population } => {
                if let Some(sample) = sample.restore() {
                    let sample = sample.renamed(|key| self.record_mut(key.clone()).index);
                    let drawn = sample.drawn().copied().collect();
                    self.add_draw(entry.time, population, drawn, Design::Sample(sample));
                }
            }
        }
    }

    fn add_draw(
        &mut self,
        time: Timestamp,
        population: Population,
        drawn: Vec<usize>,
        design: Design,
    ) {
        let corpus = self.corpora.last();
        let is_old_bailey = corpus.is_some_and(|it| it.trials);
        // The file does not tell trials from the Ordinary's Accounts, but their ids do.
        let is_no_trial = |&record: &usize| self.records[record].id().starts_with("OA");
        self.draws.push(Draw {
            entry: self.entries,
            time,
            subject: Subject {
                description: population.description.clone(),
                has_trials: is_old_bailey && !drawn.iter().any(is_no_trial),
                is_old_bailey,
                is_invented: corpus.is_some_and(|it| it.invented),
            },
            population,
            members: drawn.iter().copied().collect(),
            drawn,
            design,
        });
    }

    fn record_mut(&mut self, key: String) -> &mut Record {
        let index = *self.by_key.entry(key).or_insert_with_key(|key| {
            let index = self.records.len();
            self.records.push(Record {
                index,
                key: key.clone(),
                ..Record::default()
            });
            index
        });
        &mut self.records[index]
    }

    fn revise(&mut self, key: String, change: impl FnOnce(&mut Record)) {
        let record = self.record_mut(key);
        let (label, marks) = (record.label(), record.marks().count());
        change(record);
        // No event both adds and removes marks, so their number shows any change.
        if record.label() != label || record.marks().count() != marks {
            self.labels_changed = self.entries;
        }
    }

    fn labels_except(&self, keys: &[String]) -> Vec<LabelAtDraw> {
        let excepted: HashSet<&String> = keys.iter().collect();
        let mut labels = Vec::new();
        for record in &self.records {
            if let Some(relevant) = record.label()
                && !excepted.contains(&record.key)
            {
                labels.push(LabelAtDraw {
                    record: record.index,
                    relevant,
                });
            }
        }
        labels
    }

    pub(crate) fn has_key(&self, key: &str) -> bool {
        self.by_key.contains_key(key)
    }

    /// The records with a decision or a note, in the order in which they were first decided.
    pub(crate) fn in_reading_order(&self) -> Vec<&Record> {
        let mut records: Vec<&Record> = self.records.iter().filter(|it| it.has_work()).collect();
        records.sort_by_key(|record| match record.decisions.first() {
            Some(first) => first.number,
            None => u32::MAX,
        });
        records
    }

    /// The index of the newest draw that drew this record.
    pub(crate) fn draw_of(&self, record: &Record) -> Option<usize> {
        self.draws.iter().rposition(|draw| draw.drew(record))
    }

    pub(crate) fn audit_count(&self) -> usize {
        self.draws.iter().filter(|draw| draw.is_audit()).count()
    }
}

/// Moves the decision with this number to the end of another list.
fn transfer(number: u32, from: &mut Vec<Decision>, to: &mut Vec<Decision>) {
    if let Some(index) = from.iter().position(|decision| decision.number == number) {
        to.push(from.remove(index));
    }
}

impl Record {
    /// The id that the document had when it was last seen.
    pub(crate) fn id(&self) -> &str {
        match &self.citation {
            Some(citation) => &citation.id,
            None => &self.key,
        }
    }

    /// The decision that stands.
    pub(crate) fn decision(&self) -> Option<&Decision> {
        self.decisions.last()
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        Some(self.decision()?.verdict)
    }

    pub(crate) fn label(&self) -> Option<bool> {
        self.verdict()?.relevant()
    }

    /// The marks that have not been removed, nor undone with their decisions.
    pub(crate) fn marks(&self) -> impl Iterator<Item = &Mark> {
        let stands = |mark: &&Mark| !mark.is_removed && !self.has_undone(mark.decision);
        self.all_marks.iter().filter(stands)
    }

    /// The marks that teach and are exported. They wait while the document is not relevant.
    pub(crate) fn marks_if_relevant(&self) -> impl Iterator<Item = &Mark> {
        self.marks().filter(|_| self.label() == Some(true))
    }

    pub(crate) fn has_marked(&self, quote: &Quote) -> bool {
        self.marks().any(|mark| *mark.quote == *quote)
    }

    pub(crate) fn has_undone(&self, decision: u32) -> bool {
        self.undone.iter().any(|undone| undone.number == decision)
    }

    /// Whether it has a decision or a note.
    pub(crate) fn has_work(&self) -> bool {
        !self.decisions.is_empty() || !self.note.is_empty()
    }

    fn decide(&mut self, decision: Decision) {
        if decision.is_imported {
            self.imported.push(decision.verdict);
        }
        self.decisions.push(decision);
    }

    fn set_removed(&mut self, number: u32, is_removed: bool) {
        if let Some(mark) = self.all_marks.iter_mut().find(|it| it.number == number) {
            mark.is_removed = is_removed;
        }
    }

    fn replace_note(&mut self, text: String) {
        let lines = text.lines().map(|line| line.trim().to_owned());
        self.lines_noted.extend(lines);
        self.note = text;
    }
}

impl Draw {
    pub(crate) fn is_audit(&self) -> bool {
        matches!(self.design, Design::Audit(_))
    }

    pub(crate) fn drew(&self, record: &Record) -> bool {
        self.members.contains(&record.index)
    }

    /// Whether a drawn document has yet to be shown. A skip from before the draw doesn't count.
    pub(crate) fn awaits(&self, record: &Record) -> bool {
        match record.decision() {
            Some(decision) => decision.verdict == Verdict::Skipped && decision.number < self.entry,
            None => true,
        }
    }
}
