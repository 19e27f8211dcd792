//! Which document comes next, and how it is shown.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Desk;
use super::charge::ShownCharge;
use super::dates::in_words;
use super::ranking::Learned;
use super::runs::{Highlight, Reason, Run, runs};
use super::spans::{PageSpan, text_digest};
use super::status::Status;
use crate::error::Error;
use crate::project::Decision;
use crate::quoting::with_signs;
use crate::session::View;
use crate::verdict::Chosen;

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
    /// Goes back with a selection, to say which text it was counted in.
    digest: String,
    charge: Option<ShownCharge>,
    /// The passage that best shows why it is offered.
    passage: Option<PageSpan>,
    #[serde(flatten)]
    status: Status,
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
        let text = &document.text;
        let status = self.status_at(position)?;
        let mut highlights = Vec::new();
        let mut passage = None;
        if !status.is_drawn_for_audit() {
            highlights = self.highlights(position, text, source.query(), learned)?;
            passage = self.offered_passage(position, text, &highlights, learned);
        }
        Ok(ShownDocument {
            id: document.id.clone(),
            date: document.date.as_ref().map(in_words),
            link: document.link.clone(),
            text: runs(text, 0..text.len(), &highlights),
            digest: text_digest(text),
            charge: ShownCharge::of(&self.catalogue.collection, position)?,
            passage,
            status,
        })
    }

    /// There is none until a ranking or a search's match gives a reason for it.
    fn offered_passage(
        &self,
        position: usize,
        text: &str,
        highlights: &[Highlight],
        learned: &Learned,
    ) -> Option<PageSpan> {
        let matches = highlights.iter().filter(|it| it.reason == Reason::Match);
        let matches: Vec<Range<usize>> = matches.map(|it| it.span.clone()).collect();
        let ranking = learned.ranking.as_ref();
        if ranking.is_none() && matches.is_empty() {
            return None;
        }
        let words = self.ranker.passage(ranking, position, text, &matches);
        (!words.is_empty()).then(|| PageSpan::of(text, with_signs(text, words)))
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
