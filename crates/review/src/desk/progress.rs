//! How the reading is going, and what an audit has proved or could.

use std::collections::BTreeMap;

use jiff::Timestamp;
use oldbailey_themes::RecallBound;
use serde::{Deserialize, Serialize};

use super::Desk;
use crate::Error;
use crate::project::{Chosen, Ledger, Standing, Verdict};

/// The recalls, in per cent, whose price in reads a plan lists.
const TARGETS: [usize; 5] = [50, 70, 80, 90, 95];
/// The numbers of relevant documents in a sample whose consequences a plan lists.
const SURPRISES: [usize; 5] = [0, 1, 2, 5, 10];

#[derive(Serialize)]
pub(crate) struct Progress {
    #[serde(flatten)]
    all: Counts,
    skipped: usize,
    imported: usize,
    /// A character for each document read on the page, in order: `1` if relevant, else `0`.
    curve: String,
    /// Empty if no document has a date.
    decades: BTreeMap<String, Counts>,
    words_for: Vec<String>,
    words_against: Vec<String>,
    /// Whether the ranking has yet to take in the newest labels.
    learning: bool,
    audits: Vec<AuditReport>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Counts {
    documents: usize,
    read: usize,
    found: usize,
}

#[derive(Serialize)]
struct AuditReport {
    time: Timestamp,
    found: usize,
    unread: usize,
    size: usize,
    relevant: usize,
    skipped: usize,
    waiting: usize,
    withdrawn: usize,
    #[serde(flatten)]
    proof: Proof,
}

#[derive(Serialize)]
struct Proof {
    missed: usize,
    /// In per cent, to one decimal place, rounded down so as to remain a bound.
    recall: f64,
}

#[derive(Deserialize)]
pub(crate) struct Propose {
    size: usize,
}

/// What an audit would cost and could prove.
#[derive(Serialize)]
pub(crate) struct Plan {
    number: usize,
    found: usize,
    unread: usize,
    size: usize,
    /// A recall in per cent, and the reads that it takes if none of them is relevant.
    targets: Vec<(usize, usize)>,
    /// A number of relevant documents in a sample of `size`, and what would follow.
    outcomes: Vec<(usize, Proof)>,
}

#[derive(Deserialize)]
pub(crate) struct StartAudit {
    size: usize,
    number: usize,
}

impl Desk {
    pub(crate) fn progress(&self) -> Result<Progress, Error> {
        let mut decades = BTreeMap::<_, Counts>::new();
        for decade in self
            .material
            .documents
            .iter()
            .filter_map(|document| document.date.as_ref()?.decade())
        {
            decades.entry(format!("{decade}s")).or_default().documents += 1;
        }
        let (mut progress, standings) = self.consult(|ledger| {
            let standings = ledger
                .standings()
                .map(|(draw, standing)| (draw.time, standing));
            (self.tally(ledger, decades), Vec::from_iter(standings))
        })?;
        // The bounds of a large audit take a moment, so the project is not held meanwhile.
        progress.audits = standings.into_iter().map(AuditReport::new).collect();
        Ok(progress)
    }

    fn tally(&self, ledger: &Ledger, decades: BTreeMap<String, Counts>) -> Progress {
        let learned = self.learner.latest();
        let words = |speak_for: bool| {
            let side = learned
                .words
                .iter()
                .filter(|word| (word.weight > 0.0) == speak_for);
            side.map(|word| word.words.clone()).collect()
        };
        let mut progress = Progress {
            all: Counts {
                documents: self.material.documents.len(),
                ..Counts::default()
            },
            skipped: 0,
            imported: 0,
            curve: String::new(),
            decades,
            words_for: words(true),
            words_against: words(false),
            learning: learned.version < ledger.labels_changed,
            audits: Vec::new(),
        };
        for (_, record) in ledger.in_reading_order() {
            let Some(decision) = record.decisions.last() else {
                continue;
            };
            if decision.verdict == Verdict::Skipped {
                progress.skipped += 1;
                continue;
            }
            let relevant = decision.verdict == Verdict::Relevant;
            let decade = record.citation.date.as_ref().and_then(|date| date.decade());
            let in_decade =
                decade.and_then(|decade| progress.decades.get_mut(&format!("{decade}s")));
            for counts in in_decade.into_iter().chain([&mut progress.all]) {
                counts.read += 1;
                counts.found += usize::from(relevant);
            }
            if decision.chosen == Chosen::Import {
                progress.imported += 1;
            } else {
                progress.curve.push(if relevant { '1' } else { '0' });
            }
        }
        progress
    }

    pub(crate) fn plan(&self, Propose { size }: Propose) -> Result<Plan, Error> {
        let audit = self.consult(Ledger::next_audit)?;
        let size = size.min(audit.unread);
        let price = |target| Some((target, audit.reads_to_prove(target as f64 / 100.0)?.max(1)));
        let possible = SURPRISES.into_iter().filter(|&relevant| relevant <= size);
        Ok(Plan {
            number: audit.earlier_audits + 1,
            found: audit.found,
            unread: audit.unread,
            size,
            targets: TARGETS.into_iter().filter_map(price).collect(),
            outcomes: possible
                .map(|seen| (seen, audit.bound(size, seen).into()))
                .collect(),
        })
    }

    pub(crate) fn start_audit(&self, StartAudit { size, number }: StartAudit) -> Result<(), Error> {
        self.project().draw(&self.material.documents, size, number)
    }
}

impl AuditReport {
    fn new((time, standing): (Timestamp, Standing)) -> Self {
        let Standing {
            audit,
            size,
            relevant,
            irrelevant,
            waiting,
            withdrawn,
        } = standing;
        let mut bound = audit.bound(size, size - irrelevant);
        bound.missed += withdrawn;
        Self {
            time,
            found: audit.found,
            unread: audit.unread,
            size,
            relevant,
            skipped: size - relevant - irrelevant - waiting,
            waiting,
            withdrawn,
            proof: bound.into(),
        }
    }
}

impl From<RecallBound> for Proof {
    fn from(RecallBound { found, missed }: RecallBound) -> Self {
        let thousandths = found * 1000 / (found + missed).max(1);
        Self {
            missed,
            recall: thousandths as f64 / 10.0,
        }
    }
}
