//! What a page needs when it opens, and the choices in its forms.

use oldbailey_index::{Tabulation, Variable};
use oldbailey_report::theme::value_in_words;
use serde::Serialize;

use super::Desk;
use super::source::Source;
use crate::error::Error;
use crate::session::View;

#[derive(Serialize)]
pub(crate) struct Welcome {
    identity: String,
    name: String,
    description: String,
    credit: Option<String>,
    has_trials: bool,
    /// Where the reader stopped; `None` if she has yet to begin on these documents.
    source: Option<Source>,
}

#[derive(Default, Serialize)]
pub(crate) struct Choices {
    /// What a table can be by.
    fields: Vec<String>,
    /// Those of them that can divide a sample.
    groupings: Vec<String>,
    /// Each category, followed by its offences.
    offences: Vec<Choice>,
    verdicts: Vec<Choice>,
}

#[derive(Serialize)]
pub(super) struct Choice {
    value: String,
    words: String,
}

impl Choice {
    pub(super) fn new(variable: &Variable, value: &str) -> Self {
        Self {
            words: value_in_words(variable, value),
            value: value.to_owned(),
        }
    }
}

impl Desk {
    pub(crate) fn welcome(&self) -> Result<Welcome, Error> {
        Ok(Welcome {
            identity: self.identity.clone(),
            name: self.name.clone(),
            description: self.catalogue.corpus.population.description.clone(),
            credit: self.catalogue.credit.clone(),
            has_trials: self.catalogue.collection.has_trials(),
            source: self.with_view(where_stopped)?,
        })
    }

    /// The page asks for these as it opens, which also reads the fields that its tables will need.
    pub(crate) fn choices(&self) -> Result<Choices, Error> {
        let collection = &self.catalogue.collection;
        let mut choices = Choices {
            fields: collection.variable_names()?,
            ..Choices::default()
        };
        for name in &choices.fields {
            if matches!(
                collection.variable(name)?,
                Variable::Periods(_) | Variable::Column(_)
            ) {
                choices.groupings.push(name.clone());
            }
        }
        if !collection.has_trials() {
            return Ok(choices);
        }
        let counts = collection.tabulate(&Tabulation {
            by: vec![
                Variable::OffenceCategory,
                Variable::Offence,
                Variable::Verdict,
            ],
            ..Tabulation::default()
        })?;
        // The name of a missing value has a space in it, and can't be searched for.
        let names = |places: std::ops::Range<usize>| {
            let mut names = counts.values[places].concat();
            names.retain(|name| !name.contains(' '));
            names.sort();
            names
        };
        choices.offences = names(0..2)
            .iter()
            .map(|it| Choice::new(&Variable::Offence, it))
            .collect();
        choices.verdicts = names(2..3)
            .iter()
            .map(|it| Choice::new(&Variable::Verdict, it))
            .collect();
        Ok(choices)
    }
}

fn where_stopped(view: View) -> Option<Source> {
    let last = view.last_decided(None);
    let last = last.and_then(|open| open.record.decision());
    let was_reading_a_draw = view.state.draws.last().is_some_and(|draw| {
        last.is_none_or(|last| last.chosen.is_random() || last.number < draw.entry)
    });
    if was_reading_a_draw && view.next_drawn(None).is_some() {
        return Some(Source::Draw { draw: None });
    }
    if let Some(decision) = last.filter(|decision| decision.query.is_some()) {
        return Some(Source::of(decision));
    }
    let mut labels = view.open_records().map(|open| open.record.label());
    labels.any(|it| it == Some(true)).then_some(Source::Ranking)
}
