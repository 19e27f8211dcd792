//! The part of the open documents that a tab has chosen to work on.

use oldbailey_corpus::{DateRange, Dates};
use oldbailey_index::{Query, Variable};
use oldbailey_report::theme::{Subject, offence_in_words, value_in_words};
use serde::Deserialize;

use super::catalogue::Catalogue;
use crate::error::Error;
use crate::project::schema::v2::{Digest, Population};

/// The page's form, as it was filled in. A blank asks for nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub(crate) struct Filters {
    from: String,
    to: String,
    offence: String,
    verdict: String,
    gender: String,
    query: String,
}

/// The documents that meet some filters.
pub(crate) struct Scope {
    pub filters: Filters,
    pub query: Query,
    /// The filters in words, or nothing.
    pub in_words: String,
    pub subject: Subject,
    /// Rising.
    pub positions: Vec<usize>,
    /// By position.
    is_within: Vec<bool>,
}

impl Scope {
    pub(crate) fn new(catalogue: &Catalogue, filters: Filters) -> Result<Self, Error> {
        let collection = &catalogue.collection;
        let query = filters.query()?;
        let positions = collection.search(&query)?.documents().to_vec();
        if positions.is_empty() && !query.is_empty() {
            return Err(Error::refused(
                "no document meets these filters; widen or clear them",
            ));
        }
        let mut is_within = vec![false; collection.len()];
        for &position in &positions {
            is_within[position] = true;
        }
        let in_words = filters.in_words();
        let mut parts = vec![catalogue.corpus.population.description.as_str(), &in_words];
        parts.retain(|part| !part.is_empty());
        Ok(Self {
            subject: Subject::of(collection, parts.join(", ")),
            filters,
            query,
            in_words,
            positions,
            is_within,
        })
    }

    pub(crate) fn has(&self, position: usize) -> bool {
        self.is_within[position]
    }

    pub(crate) fn population(&self, catalogue: &Catalogue) -> Population {
        let ids = self
            .positions
            .iter()
            .map(|&it| catalogue.documents[it].id.as_str());
        Population {
            description: self.subject.description.clone(),
            documents: self.positions.len(),
            ids: Digest::of_ids(ids),
        }
    }
}

impl Filters {
    fn query(&self) -> Result<Query, Error> {
        let read = |date: &str| match date.trim() {
            "" => Ok(None),
            date => date.parse::<DateRange>().map(Some).map_err(Error::refused),
        };
        let dates = Dates {
            from: read(&self.from)?.map(|days| days.first),
            to: read(&self.to)?.map(|days| days.last),
            ..Dates::default()
        };
        let mut query = Query::dates(&dates)
            .and(Query::field("offence", &[&self.offence]))
            .and(Query::field("verdict", &[&self.verdict]))
            .and(Query::field("gender", &[&self.gender]));
        if !self.query.trim().is_empty() {
            query = query.and(Query::parse(&self.query).map_err(Error::refused)?);
        }
        Ok(query.into_filter())
    }

    fn in_words(&self) -> String {
        let dates = match (self.from.trim(), self.to.trim()) {
            ("", "") => String::new(),
            (from, "") => format!("from {from}"),
            ("", to) => format!("up to {to}"),
            (from, to) => format!("{from} to {to}"),
        };
        let mut parts = vec![
            dates,
            offence_in_words(&self.offence),
            value_in_words(&Variable::Verdict, &self.verdict).to_lowercase(),
        ];
        if !self.gender.is_empty() {
            parts.push(format!("{} defendants", self.gender));
        }
        parts.push(self.query.trim().to_owned());
        parts.retain(|part| !part.is_empty());
        parts.join(", ")
    }
}
