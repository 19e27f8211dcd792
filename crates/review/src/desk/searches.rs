//! The reader's searches.

use std::sync::{Arc, PoisonError};

use oldbailey_index::Query;

use super::Desk;
use super::hits::Hits;
use crate::error::Error;

impl Desk {
    /// Reading through a search asks for its hits after every key, so the last are kept.
    pub(super) fn hits(&self, query: &str) -> Result<Arc<Hits>, Error> {
        let mut last = self
            .last_hits
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(hits) = last.as_ref().filter(|hits| hits.query == query) {
            return Ok(Arc::clone(hits));
        }
        let parsed = Query::parse(query).map_err(|error| refuse(&error))?;
        let search = match self.catalogue.collection.search(&parsed) {
            Err(oldbailey_index::Error::Field(error)) => return Err(refuse(&error)),
            other => other?,
        };
        let hits = Hits {
            query: query.to_owned(),
            positions: search.best_first()?.iter().map(|it| it.position).collect(),
            spellings: search.spellings()?,
            search,
        };
        Ok(Arc::clone(last.insert(Arc::new(hits))))
    }

    /// The hits of a query that the project remembers. It may have been meant for other documents,
    /// or for an earlier release, and then it finds nothing.
    pub(super) fn hits_if_any(&self, query: &str) -> Result<Option<Arc<Hits>>, Error> {
        match self.hits(query) {
            Err(Error::Refused(_)) => Ok(None),
            other => other.map(Some),
        }
    }
}

fn refuse(cause: &dyn std::error::Error) -> Error {
    Error::Refused(format!("That can’t be searched for: {cause}."))
}
