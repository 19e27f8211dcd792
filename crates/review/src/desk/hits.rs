//! The result of a search, in each order that the page offers.

use std::borrow::Cow;
use std::sync::OnceLock;

use oldbailey_index::{Error, Match, Search, Side};

use super::source::Sort;
use crate::session::Filters;

/// Ranking or sorting hits means reading all their words. Past this many, which only a word that is
/// nearly everywhere reaches, the page would keep the reader waiting.
const MOST_TOKENS_READ: usize = 24_000_000;
/// Finding such a word has taken most of her patience already, so only this many are then read.
const TOKENS_READ_OF_TOO_MANY: usize = 6_000_000;

/// What one query has found.
pub(super) struct Hits {
    pub query: String,
    pub filters: Filters,
    pub search: Search,
    /// The same, or an even share of it if it is too large to read through.
    pub readable: Search,
    best_first: OnceLock<Vec<usize>>,
    by_left: OnceLock<Vec<Match>>,
    by_right: OnceLock<Vec<Match>>,
}

impl Hits {
    pub(super) fn new(query: &str, filters: &Filters, search: Search) -> Self {
        let mut readable = search.thinned(MOST_TOKENS_READ);
        if readable.documents().len() < search.documents().len() {
            readable = search.thinned(TOKENS_READ_OF_TOO_MANY);
        }
        Self {
            query: query.to_owned(),
            filters: filters.clone(),
            readable,
            search,
            best_first: OnceLock::new(),
            by_left: OnceLock::new(),
            by_right: OnceLock::new(),
        }
    }

    pub(super) fn is_thinned(&self) -> bool {
        self.readable.documents().len() < self.search.documents().len()
    }

    /// The matches in the order of the words beside them, if that is the order.
    pub(super) fn matches(&self, sort: Option<Sort>) -> Result<Option<&[Match]>, Error> {
        let (known, side) = match sort {
            Some(Sort::Left) => (&self.by_left, Side::Left),
            Some(Sort::Right) => (&self.by_right, Side::Right),
            Some(Sort::Date) | None => return Ok(None),
        };
        Ok(Some(once(known, || self.readable.sorted_matches(side))?))
    }

    /// The position of each item of the list. In a sorted list, a document is there for each match.
    pub(super) fn in_order(&self, sort: Option<Sort>) -> Result<Cow<'_, [usize]>, Error> {
        if let Some(matches) = self.matches(sort)? {
            return Ok(matches.iter().map(|it| it.position).collect());
        }
        if sort.is_some() || self.is_thinned() {
            return Ok(self.search.documents().into());
        }
        let rank = || {
            Ok(self
                .search
                .best_first()?
                .iter()
                .map(|it| it.position)
                .collect())
        };
        Ok(once(&self.best_first, rank)?.into())
    }
}

fn once<T>(
    known: &OnceLock<Vec<T>>,
    make: impl FnOnce() -> Result<Vec<T>, Error>,
) -> Result<&[T], Error> {
    if let Some(items) = known.get() {
        return Ok(items);
    }
    let items = make()?;
    Ok(known.get_or_init(|| items))
}
