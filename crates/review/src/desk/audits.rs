//! What the audits have proved, and what the next one could.

use oldbailey_report::theme::{AuditStatement, Subject};
use oldbailey_themes::{Audit, RecallBound};
use serde::{Deserialize, Serialize};

use super::Desk;
use super::dates::day_in_words;
use crate::error::Error;
use crate::project::{Design, Draw};
use crate::session::{Scope, View};

/// The recalls, in per cent, for which a plan lists the reads needed.
const TARGET_RECALLS: [usize; 5] = [50, 70, 80, 90, 95];
/// The numbers of relevant documents in a sample for which a plan lists the bound.
const RELEVANT_IN_SAMPLE: [usize; 5] = [0, 1, 2, 5, 10];

/// How far an audit has come, by today's labels.
///
/// Every count is of the population that the audit was drawn from, whatever is open now.
#[derive(Default, Serialize)]
struct AuditTally {
    /// Its index among the project's draws.
    draw: usize,
    date: String,
    /// The population's description and size.
    population: String,
    documents: usize,
    /// Whether the open documents are that population.
    is_open: bool,
    earlier_audits: usize,
    /// Relevant at the draw, and still. Later reading never raises it.
    found: usize,
    /// Unread at the draw.
    unread: usize,
    /// Labelled at the draw and unread again since. The sample says nothing about these.
    withdrawn: usize,
    /// The sample's size, and then how it divides.
    size: usize,
    relevant: usize,
    irrelevant: usize,
    skipped: usize,
    waiting: usize,
    /// Those of the waiting that are not among the open documents.
    elsewhere: usize,
    #[serde(skip)]
    subject: Subject,
}

#[derive(Serialize)]
pub(crate) struct AuditReport {
    #[serde(flatten)]
    tally: AuditTally,
    #[serde(flatten)]
    bound: Bound,
    /// A paragraph to quote.
    statement: String,
}

#[derive(Serialize)]
struct Bound {
    missed: usize,
    /// In per cent, to one decimal place, rounded down so as to remain a bound.
    recall: f64,
}

#[derive(Deserialize)]
pub(crate) struct PlanRequest {
    size: usize,
}

/// What the next audit would cost and could prove.
#[derive(Serialize)]
pub(crate) struct Plan {
    number: usize,
    found: usize,
    unread: usize,
    size: usize,
    targets: Vec<Target>,
    outcomes: Vec<Outcome>,
}

/// A recall in per cent, and the reads that prove it if none of them is relevant.
#[derive(Serialize)]
struct Target {
    recall: usize,
    reads: usize,
}

/// What would follow if this many of the sample were relevant.
#[derive(Serialize)]
struct Outcome {
    relevant: usize,
    #[serde(flatten)]
    bound: Bound,
}

#[derive(Deserialize)]
pub(crate) struct DrawRequest {
    size: usize,
    /// The plan's number.
    number: usize,
}

impl Desk {
    pub(crate) fn plan(&self, scope: &Scope, request: PlanRequest) -> Result<Plan, Error> {
        let audit = self.with_view(|view| view.next_audit(scope))?;
        let size = request.size.min(audit.unread);

        let mut targets = Vec::new();
        for recall in TARGET_RECALLS {
            if let Some(reads) = audit.reads_to_prove(recall as f64 / 100.0) {
                let reads = reads.max(1);
                targets.push(Target { recall, reads });
            }
        }
        let mut outcomes = Vec::new();
        for relevant in RELEVANT_IN_SAMPLE {
            if relevant <= size {
                let bound = audit.bound(size, relevant).into();
                outcomes.push(Outcome { relevant, bound });
            }
        }
        Ok(Plan {
            number: audit.earlier_audits + 1,
            found: audit.found,
            unread: audit.unread,
            size,
            targets,
            outcomes,
        })
    }

    pub(crate) fn draw_audit(&self, scope: &Scope, request: DrawRequest) -> Result<(), Error> {
        self.session()
            .draw_audit(scope, request.size, request.number)
    }

    pub(crate) fn audits(&self, scope: &Scope) -> Result<Vec<AuditReport>, Error> {
        let open = scope.population(&self.catalogue).ids;
        let tallies = self.with_view(|view| {
            let mut tallies = Vec::new();
            for (index, draw) in view
                .state
                .draws
                .iter()
                .enumerate()
                .filter(|it| it.1.is_audit())
            {
                tallies.push(AuditTally {
                    draw: index,
                    is_open: draw.population.ids == open,
                    earlier_audits: tallies.len(),
                    ..AuditTally::new(draw, view)
                });
            }
            tallies
        })?;
        // The bounds of a large audit take a moment, so the project is not held meanwhile.
        let audits = tallies.len();
        Ok(tallies
            .into_iter()
            .map(|it| AuditReport::new(it, audits))
            .collect())
    }
}

impl AuditTally {
    fn new(audit: &Draw, view: View) -> Self {
        let labelled = match &audit.design {
            Design::Audit(labelled) => &labelled[..],
            Design::Sample(_) => &[],
        };
        let population = &audit.population;
        let mut tally = Self {
            date: day_in_words(audit.time),
            population: population.description.clone(),
            subject: audit.subject.clone(),
            documents: population.documents,
            unread: population.documents.saturating_sub(labelled.len()),
            size: audit.drawn.len(),
            ..Self::default()
        };
        for at_draw in labelled {
            match view.state.records[at_draw.record].label() {
                Some(true) if at_draw.relevant => tally.found += 1,
                Some(_) => {}
                None => tally.withdrawn += 1,
            }
        }
        for &index in &audit.drawn {
            let record = &view.state.records[index];
            match record.label() {
                Some(true) => tally.relevant += 1,
                Some(false) => tally.irrelevant += 1,
                None if audit.awaits(record) => {
                    tally.waiting += 1;
                    tally.elsewhere += usize::from(view.position(record).is_none());
                }
                None => tally.skipped += 1,
            }
        }
        tally
    }
}

impl AuditReport {
    fn new(tally: AuditTally, audits: usize) -> Self {
        let audit = Audit {
            found: tally.found,
            unread: tally.unread,
            earlier_audits: tally.earlier_audits,
        };
        let mut bound = audit.bound(tally.size, tally.size - tally.irrelevant);
        bound.missed += tally.withdrawn;
        let statement = AuditStatement {
            subject: &tally.subject,
            documents: tally.documents,
            unread: tally.unread,
            drawn: tally.size,
            relevant: tally.relevant,
            unknown: tally.waiting + tally.skipped + tally.withdrawn,
            bound,
            audits,
        };
        Self {
            statement: statement.to_string(),
            tally,
            bound: bound.into(),
        }
    }
}

impl From<RecallBound> for Bound {
    fn from(bound: RecallBound) -> Self {
        Self {
            missed: bound.missed,
            recall: bound.percent(),
        }
    }
}
