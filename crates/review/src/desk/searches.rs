//! The reader's searches: their concordance, and how their hits are spread and spelled.

use std::sync::{Arc, PoisonError};

use oldbailey_index::{Periods, Query, Variable};
use oldbailey_report::theme::hits_over_time;
use serde::{Deserialize, Serialize};

use super::Desk;
use super::concordance::Concordance;
use super::dates::in_words;
use super::hits::Hits;
use super::listing::{Listing, page};
use super::shown_sheet::ShownSheet;
use super::source::Sort;
use super::status::Status;
use crate::error::Error;
use crate::session::Scope;

const MOST_FORMS: usize = 30;
/// Documents of no more decades than this are shown year by year.
const MOST_DECADES_BY_YEAR: usize = 3;

#[derive(Deserialize)]
pub(crate) struct SearchRequest {
    pub(super) query: String,
    pub(super) sort: Option<Sort>,
    #[serde(default)]
    offset: usize,
}

#[derive(Serialize)]
pub(crate) struct Found {
    #[serde(flatten)]
    listing: Listing<Hit>,
    documents: usize,
    /// How many of them are sorted and have their spellings counted, if not all.
    thinned_to: Option<usize>,
    /// The document whose id the query is.
    named: Option<String>,
}

#[derive(Serialize)]
struct Hit {
    id: String,
    date: Option<String>,
    #[serde(flatten)]
    concordance: Concordance,
    #[serde(flatten)]
    status: Status,
}

#[derive(Serialize)]
pub(crate) struct Spread {
    forms: Vec<ShownForm>,
    /// `None` if the documents are all of one period.
    over_time: Option<OverTime>,
}

#[derive(Serialize)]
struct ShownForm {
    words: String,
    matches: usize,
}

#[derive(Serialize)]
struct OverTime {
    sheet: ShownSheet,
    svg: String,
}

impl Desk {
    pub(crate) fn search(&self, scope: &Scope, request: SearchRequest) -> Result<Found, Error> {
        let ids = [
            request.query.trim().to_owned(),
            request.query.trim().to_lowercase(),
        ];
        let mut found = Found {
            listing: Listing {
                total: 0,
                items: Vec::new(),
            },
            documents: 0,
            thinned_to: None,
            named: ids.into_iter().find(|id| self.catalogue.find(id).is_some()),
        };
        let hits = match self.hits(scope, &request.query) {
            // An id need not make sense as a query.
            Err(Error::Refused(_)) if found.named.is_some() => return Ok(found),
            other => other?,
        };
        found.documents = hits.search.documents().len();
        found.thinned_to = hits.is_thinned().then(|| hits.readable.documents().len());

        let positions = hits.in_order(request.sort)?;
        let sorted = hits.matches(request.sort)?;
        found.listing.total = positions.len();
        for place in page(request.offset, positions.len()) {
            let document = self.catalogue.collection.document(positions[place])?;
            let matches = match sorted {
                Some(sorted) => vec![hits.search.span(&sorted[place], &document.text)?],
                None => hits.search.matches(positions[place], &document.text)?,
            };
            found.listing.items.push(Hit {
                date: document.date.as_ref().map(in_words),
                concordance: Concordance::new(&document, &matches),
                status: self.status_at(positions[place])?,
                id: document.id,
            });
        }
        Ok(found)
    }

    pub(crate) fn spread(&self, scope: &Scope, request: SearchRequest) -> Result<Spread, Error> {
        let hits = self.hits(scope, &request.query)?;
        let mut forms = Vec::new();
        for form in hits.readable.forms(MOST_FORMS)? {
            forms.push(ShownForm {
                words: form.words,
                matches: form.matches,
            });
        }
        let by = |years: i16| -> Result<_, Error> {
            let periods = Variable::Periods(Periods::Every(years));
            let periods = self.catalogue.collection.group_by(&periods)?;
            let (searched, found) = (scope.positions.iter().copied(), hits.search.documents());
            Ok(hits_over_time(
                &scope.subject,
                &request.query,
                &periods,
                searched,
                found,
            ))
        };
        let (mut sheet, mut svg) = by(10)?;
        if sheet.rows.len() <= MOST_DECADES_BY_YEAR {
            (sheet, svg) = by(1)?;
        }
        let over_time = (sheet.rows.len() > 1).then(|| OverTime {
            sheet: ShownSheet::of(&sheet),
            svg,
        });
        Ok(Spread { forms, over_time })
    }

    /// Reading through a search asks for its hits after every key, so the last are kept.
    pub(super) fn hits(&self, scope: &Scope, query: &str) -> Result<Arc<Hits>, Error> {
        let mut last = self
            .last_hits
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(hits) = last
            .as_ref()
            .filter(|it| it.query == query && it.filters == scope.filters)
        {
            return Ok(Arc::clone(hits));
        }
        let parsed = Query::parse(query).map_err(|error| refuse(&error))?;
        // As one query, so that its fields and the filters hold for the same charge.
        let search = match self
            .catalogue
            .collection
            .search(&parsed.and(scope.query.clone()))
        {
            Err(oldbailey_index::Error::Field(error)) => return Err(refuse(&error)),
            other => other?,
        };
        let hits = Hits::new(query, &scope.filters, search);
        Ok(Arc::clone(last.insert(Arc::new(hits))))
    }

    /// The hits of a query that the project remembers. It may have been meant for other documents,
    /// or for an earlier release, and then it finds nothing.
    pub(super) fn hits_if_any(
        &self,
        scope: &Scope,
        query: &str,
    ) -> Result<Option<Arc<Hits>>, Error> {
        match self.hits(scope, query) {
            Err(Error::Refused(_)) => Ok(None),
            other => other.map(Some),
        }
    }
}

fn refuse(cause: &dyn std::error::Error) -> Error {
    Error::Refused(format!("That can’t be searched for: {cause}."))
}
