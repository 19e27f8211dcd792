//! The loop itself: show a document, take a decision, show the next.

use std::ops::Range;

use oldbailey_corpus::Document;
use oldbailey_corpus::DocumentDate;
use serde::{Deserialize, Serialize};

use super::Desk;
use super::passage::{Mark, Run, runs, snippet};
use crate::Error;
use crate::learner::Learned;
use crate::project::{Chosen, Decision, Ledger, Verdict};

/// How many words and pairs are highlighted for the theme, and how many against.
const DECIDING_WORDS: usize = 5;
/// The weakest evidence worth a highlight, as a share of the document's strongest.
const FAINTEST: f64 = 0.25;
const FIRST_SCREEN_BYTES: usize = 700;

/// Where the documents come from. Each tab has its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Source {
    Search { query: String },
    Ranking,
    Audit,
}

impl Source {
    fn of(decision: &Decision) -> Self {
        match (&decision.query, decision.chosen) {
            (Some(query), _) => Self::Search {
                query: query.clone(),
            },
            (None, Chosen::Audit) => Self::Audit,
            (None, _) => Self::Ranking,
        }
    }

    fn query(&self) -> Option<&str> {
        if let Self::Search { query } = self {
            Some(query)
        } else {
            None
        }
    }
}

/// What a page needs when it opens.
#[derive(Serialize)]
pub(crate) struct Welcome {
    identity: String,
    name: String,
    description: String,
    credit: Option<String>,
    /// Where the reader stopped; `None` in a new project.
    source: Option<Source>,
}

/// A document, as the reader sees it.
#[derive(Serialize)]
pub(crate) struct Sheet {
    id: String,
    date: Option<DocumentDate>,
    link: Option<String>,
    text: Vec<Run>,
    /// The passage that best shows why it is offered, if that is too far down to be seen.
    excerpt: Option<Vec<Run>>,
    /// An audit drew it, so nothing may hint at the learner's opinion.
    drawn: bool,
    verdict: Option<Verdict>,
    note: String,
}

#[derive(Deserialize)]
pub(crate) struct Open {
    id: String,
    source: Source,
}

#[derive(Deserialize)]
pub(crate) struct Decide {
    id: String,
    verdict: Verdict,
    seen: Option<Verdict>,
    source: Source,
}

#[derive(Serialize)]
pub(crate) struct Decided {
    /// `None` if the verdict stood already.
    decision: Option<u32>,
    next: Option<Sheet>,
}

#[derive(Deserialize)]
pub(crate) struct Undo {
    /// A document and the number of a decision about it; without it, the project's latest.
    decision: Option<(String, u32)>,
}

/// The reader goes back to where the document came from, so that a new decision records that.
#[derive(Serialize)]
pub(crate) struct Undone {
    source: Source,
    sheet: Sheet,
}

#[derive(Deserialize)]
pub(crate) struct Annotate {
    id: String,
    text: String,
    seen: String,
}

impl Desk {
    pub(crate) fn welcome(&self) -> Result<Welcome, Error> {
        self.consult(|ledger| Welcome {
            identity: ledger.identity.clone(),
            name: self.name.clone(),
            description: self.material.description.clone(),
            credit: self.material.credit.clone(),
            source: where_stopped(ledger),
        })
    }

    /// The first document from `source`. A suggestion waits for a ranking that knows every label.
    pub(crate) fn first(&self, source: Source) -> Result<Option<Sheet>, Error> {
        self.consult(|_| ())?;
        let learned = match source {
            Source::Ranking => self.learner.caught_up(),
            Source::Search { .. } | Source::Audit => self.learner.latest(),
        };
        self.next(&source, &learned)
    }

    pub(crate) fn show(&self, Open { id, source }: Open) -> Result<Sheet, Error> {
        self.sheet(self.position(&id)?, &source, &self.learner.latest())
    }

    pub(crate) fn decide(&self, request: Decide) -> Result<Decided, Error> {
        let Decide {
            id,
            verdict,
            seen,
            source,
        } = request;
        let decision = self
            .project()
            .decide(self.document(&id)?, verdict, seen, source.query())?;
        let next = match self.next(&source, &self.learner.latest())? {
            None if matches!(source, Source::Ranking) => self.first(source)?,
            next => next,
        };
        Ok(Decided { decision, next })
    }

    pub(crate) fn undo(&self, Undo { decision }: Undo) -> Result<Undone, Error> {
        let (id, undone) = self
            .project()
            .undo(decision.as_ref().map(|(id, number)| (&**id, *number)))?;
        let source = Source::of(&undone);
        Ok(Undone {
            source: source.clone(),
            sheet: self.show(Open { id, source })?,
        })
    }

    pub(crate) fn annotate(&self, Annotate { id, text, seen }: Annotate) -> Result<String, Error> {
        self.project().annotate(self.document(&id)?, &text, &seen)
    }

    fn next(&self, source: &Source, learned: &Learned) -> Result<Option<Sheet>, Error> {
        let first_undecided = |candidates: &[usize]| {
            let id = |position: usize| &self.material.documents[position].id;
            self.consult(|ledger| {
                candidates
                    .iter()
                    .copied()
                    .find(|&at| ledger.decision(id(at)).is_none())
            })
        };
        let next = match (source, &learned.ranking) {
            (Source::Search { query }, _) => first_undecided(&self.hits(query))?,
            (Source::Ranking, Some(ranking)) => first_undecided(ranking.unread())?,
            (Source::Ranking, None) => None,
            (Source::Audit, _) => self
                .consult(|ledger| ledger.next_drawn().map(|id| self.position(id)))?
                .transpose()?,
        };
        next.map(|position| self.sheet(position, source, learned))
            .transpose()
    }

    fn sheet(&self, position: usize, from: &Source, learned: &Learned) -> Result<Sheet, Error> {
        let Document {
            id,
            text,
            date,
            link,
            ..
        } = &self.material.documents[position];
        let (drawn, verdict, note) = self.consult(|ledger| {
            (
                ledger.is_drawn(id),
                ledger.verdict(id),
                ledger.note(id).into(),
            )
        })?;
        let marks = if drawn {
            Vec::new()
        } else {
            self.marks(position, from.query(), learned)
        };
        Ok(Sheet {
            id: id.clone(),
            date: date.clone(),
            link: link.clone(),
            text: runs(text, 0..text.len(), &marks),
            excerpt: (marks.iter().find(|(_, mark)| *mark != Mark::Against))
                .filter(|(span, _)| span.start > FIRST_SCREEN_BYTES)
                .map(|(span, _)| snippet(text, span.clone(), &marks)),
            drawn,
            verdict,
            note,
        })
    }

    /// The words that match `query`, and then those that decide the rank, strongest first.
    pub(super) fn marks(
        &self,
        position: usize,
        query: Option<&str>,
        learned: &Learned,
    ) -> Vec<(Range<usize>, Mark)> {
        let text = &self.material.documents[position].text;
        let matches = query
            .into_iter()
            .flat_map(|query| self.ranker.matches(query, text));
        let evidence = learned.ranking.as_ref().map_or_else(Vec::new, |ranking| {
            self.ranker
                .highlights(ranking, position, text, DECIDING_WORDS)
        });
        let strongest = evidence
            .iter()
            .map(|word| word.weight.abs())
            .fold(0.0, f64::max);
        let telling = evidence
            .into_iter()
            .filter(|word| word.weight.abs() >= FAINTEST * strongest);
        let deciding = telling.flat_map(|word| {
            // Words against tend to be common ones, which would litter the page.
            let (mark, times) = if word.weight > 0.0 {
                (Mark::For, usize::MAX)
            } else {
                (Mark::Against, 1)
            };
            word.spans
                .into_iter()
                .take(times)
                .map(move |span| (span, mark))
        });
        matches
            .map(|span| (span, Mark::Match))
            .chain(deciding)
            .collect()
    }
}

fn where_stopped(ledger: &Ledger) -> Option<Source> {
    let latest = ledger.latest().map(|(_, decision)| decision);
    let auditing = ledger.draws.last().is_some_and(|draw| {
        latest.is_none_or(|latest| latest.chosen == Chosen::Audit || latest.number < draw.number)
    });
    if auditing && ledger.next_drawn().is_some() {
        Some(Source::Audit)
    } else if let Some(query) = latest.and_then(|decision| decision.query.clone()) {
        Some(Source::Search { query })
    } else {
        ledger
            .labels()
            .any(|(_, relevant)| relevant)
            .then_some(Source::Ranking)
    }
}
