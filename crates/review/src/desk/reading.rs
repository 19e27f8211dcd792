//! Which document comes next, and how it is shown.

use serde::{Deserialize, Serialize};

use super::Desk;
use super::dates::in_words;
use super::passage::{Mark, Run, runs, snippet};
use super::ranking::Learned;
use crate::error::Error;
use crate::project::Decision;
use crate::session::View;
use crate::verdict::{Chosen, Verdict};

const FIRST_SCREEN_BYTES: usize = 700;

/// Where the documents come from. Each tab has its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Source {
    Search { query: String },
    Ranking,
    Audit,
}

impl Source {
    pub(super) fn of(decision: &Decision) -> Self {
        match (&decision.query, decision.chosen) {
            (Some(query), _) => Self::Search {
                query: query.clone(),
            },
            (None, Chosen::Audit) => Self::Audit,
            (None, _) => Self::Ranking,
        }
    }

    pub(super) fn query(&self) -> Option<&str> {
        match self {
            Self::Search { query } => Some(query),
            Self::Ranking | Self::Audit => None,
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
    /// Where the reader stopped; `None` if she has yet to begin on these documents.
    source: Option<Source>,
}

/// A document, as the reader sees it.
#[derive(Serialize)]
pub(crate) struct ShownDocument {
    id: String,
    date: Option<String>,
    link: Option<String>,
    text: Vec<Run>,
    /// The passage that best shows why it is offered, if that is too far down to be seen.
    excerpt: Option<Vec<Run>>,
    #[serde(flatten)]
    status: Status,
}

/// What the project says about a shown document.
#[derive(Default, Serialize)]
struct Status {
    verdict: Option<Verdict>,
    /// The number of the decision that stands.
    decision: Option<u32>,
    /// The verdict that would stand if that decision were undone.
    earlier: Option<Verdict>,
    note: String,
    /// Whether the text has changed since the decision or note.
    changed: bool,
    /// The index of the audit that drew it. Nothing may then hint at the ranker's opinion.
    audit: Option<usize>,
    /// Whether that audit has yet to have it read.
    awaited: bool,
}

#[derive(Deserialize)]
pub(crate) struct ShowRequest {
    id: String,
    source: Source,
}

impl Desk {
    pub(crate) fn welcome(&self) -> Result<Welcome, Error> {
        Ok(Welcome {
            identity: self.identity.clone(),
            name: self.name.clone(),
            description: self.catalogue.corpus.population.description.clone(),
            credit: self.catalogue.credit.clone(),
            source: self.with_view(where_stopped)?,
        })
    }

    /// The first document from `source`. A suggestion waits for a ranking that knows every label.
    pub(crate) fn first(&self, source: Source) -> Result<Option<ShownDocument>, Error> {
        self.update_ranking()?;
        let learned = match source {
            Source::Ranking => self.background.caught_up(),
            Source::Search { .. } | Source::Audit => self.background.latest(),
        };
        self.next(&source, &learned)
    }

    pub(crate) fn show(&self, request: ShowRequest) -> Result<ShownDocument, Error> {
        let position = self.catalogue.position(&request.id)?;
        self.present(position, &request.source, &self.background.latest())
    }

    pub(super) fn next(
        &self,
        source: &Source,
        learned: &Learned,
    ) -> Result<Option<ShownDocument>, Error> {
        let first_undecided = |positions: &[usize]| {
            let mut positions = positions.iter().copied();
            self.with_view(|view| positions.find(|&position| view.decision(position).is_none()))
        };
        let next = match (source, &learned.ranking) {
            (Source::Search { query }, _) => match self.hits_if_any(query)? {
                Some(hits) => first_undecided(&hits.positions)?,
                None => None,
            },
            (Source::Ranking, Some(ranking)) => first_undecided(ranking.unread())?,
            (Source::Ranking, None) => None,
            (Source::Audit, _) => self.with_view(|view| view.next_drawn())?,
        };
        next.map(|position| self.present(position, source, learned))
            .transpose()
    }

    fn present(
        &self,
        position: usize,
        source: &Source,
        learned: &Learned,
    ) -> Result<ShownDocument, Error> {
        let document = self.catalogue.collection.document(position)?;
        let status = self.with_view(|view| Status::of(position, view))?;
        let highlights = match status.audit {
            Some(_) => Vec::new(),
            None => self.highlights(position, &document.text, source.query(), learned)?,
        };
        let strongest = highlights.iter().find(|it| it.mark != Mark::Against);
        let excerpt = strongest
            .filter(|strongest| strongest.span.start > FIRST_SCREEN_BYTES)
            .map(|strongest| snippet(&document.text, strongest.span.clone(), &highlights));
        Ok(ShownDocument {
            id: document.id.clone(),
            date: document.date.as_ref().map(in_words),
            link: document.link.clone(),
            text: runs(&document.text, 0..document.text.len(), &highlights),
            excerpt,
            status,
        })
    }
}

impl Status {
    fn of(position: usize, view: View) -> Self {
        let Some(record) = view.record(position) else {
            return Self::default();
        };
        let audit = view.state.audit_of(record);
        let earlier = record.decisions.iter().nth_back(1);
        Self {
            verdict: record.verdict(),
            decision: record.decision().map(|decision| decision.number),
            earlier: earlier.map(|decision| decision.verdict),
            note: record.note.clone(),
            changed: record.has_work() && view.has_changed(position),
            audit,
            awaited: audit.is_some_and(|index| view.state.audits[index].awaits(record)),
        }
    }
}

fn where_stopped(view: View) -> Option<Source> {
    let last = view.last_decided(None);
    let last = last.and_then(|open| open.record.decision());
    let was_auditing = view.state.audits.last().is_some_and(|audit| {
        last.is_none_or(|last| last.chosen == Chosen::Audit || last.number < audit.entry)
    });
    if was_auditing && view.next_drawn().is_some() {
        return Some(Source::Audit);
    }
    if let Some(query) = last.and_then(|decision| decision.query.clone()) {
        return Some(Source::Search { query });
    }
    (view.next_audit().found > 0).then_some(Source::Ranking)
}
