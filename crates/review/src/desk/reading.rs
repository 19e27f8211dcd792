//! Which document comes next, and how it is shown.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Desk;
use super::charge::ShownCharge;
use super::dates::in_words;
use super::ranking::Learned;
use super::runs::{Highlight, Reason, Run, runs, stray_spaces_in};
use super::source::Source;
use super::spans::{PageSpan, text_digest};
use super::status::Status;
use crate::error::Error;
use crate::quoting::with_signs;
use crate::session::Scope;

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
    /// The first document from `source`. A suggestion waits for a ranking that knows every label.
    pub(crate) fn first(
        &self,
        scope: &Scope,
        source: Source,
    ) -> Result<Option<ShownDocument>, Error> {
        self.update_ranking()?;
        let learned = match source {
            Source::Ranking => self.background.caught_up(),
            _ => self.background.latest(),
        };
        self.next(scope, &source, None, &learned)
    }

    pub(crate) fn show(&self, scope: &Scope, request: ShowRequest) -> Result<ShownDocument, Error> {
        let position = self.catalogue.position(&request.id)?;
        self.present(scope, position, &request.source, &self.background.latest())
    }

    /// A search goes on from the hit that was `last` read, and comes back to any before it in the end.
    pub(super) fn next(
        &self,
        scope: &Scope,
        source: &Source,
        last: Option<usize>,
        learned: &Learned,
    ) -> Result<Option<ShownDocument>, Error> {
        let first_undecided = |positions: &[usize], start: usize| {
            let mut positions = positions[start..]
                .iter()
                .chain(&positions[..start])
                .copied();
            self.with_view(|view| {
                positions.find(|&it| scope.has(it) && view.decision(it).is_none())
            })
        };
        let next = match (source, &learned.ranking) {
            (Source::Search { query, sort }, _) => match self.hits_if_any(scope, query)? {
                Some(hits) => {
                    let positions = hits.in_order(*sort)?;
                    let place = positions.iter().position(|&it| Some(it) == last);
                    match first_undecided(&positions, place.unwrap_or(0))? {
                        // A sorted list may have only a share of the hits.
                        None => first_undecided(hits.search.documents(), 0)?,
                        next => next,
                    }
                }
                None => None,
            },
            (Source::Ranking, Some(ranking)) => first_undecided(ranking.unread(), 0)?,
            (Source::Ranking, None) | (Source::List, _) => None,
            (Source::Draw { draw }, _) => self.with_view(|view| view.next_drawn(*draw))?,
        };
        next.map(|position| self.present(scope, position, source, learned))
            .transpose()
    }

    fn present(
        &self,
        scope: &Scope,
        position: usize,
        source: &Source,
        learned: &Learned,
    ) -> Result<ShownDocument, Error> {
        let document = self.catalogue.collection.document(position)?;
        let text = &document.text;
        let status = self.status_at(position)?;
        let mut highlights = Vec::new();
        let mut passage = None;
        if !status.is_drawn() {
            highlights = self.highlights(scope, position, text, source.query(), learned)?;
            passage = self.offered_passage(position, text, &highlights, learned);
        }
        highlights.extend(stray_spaces_in(&document));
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
