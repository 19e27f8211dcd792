//! The rules for drawing an audit or a sample. Every draw is recorded before anyone sees it.

use std::path::Path;
use std::sync::Arc;

use oldbailey_themes::Sample;
use oldbailey_themes::stored::SampleV1;

use super::Session;
use super::catalogue::{Catalogue, Material};
use super::scope::{Filters, Scope};
use super::view::View;
use crate::error::Error;
use crate::project::Design;
use crate::project::schema::v2::Event;

/// Records in a project that a sample has been drawn from these documents, which it knows by their
/// positions. Returns which of the project's samples it is, from 1. The same sample counts only once.
pub fn record_sample(
    project: &Path,
    material: Material,
    sample: &Sample<usize>,
) -> Result<usize, Error> {
    let catalogue = Arc::new(Catalogue::new(material)?);
    let scope = Scope::new(&catalogue, Filters::default())?;
    Session::open(project, catalogue)?.write(|view, events| {
        let as_records = sample.renamed(|&it| view.record(it).map_or(usize::MAX, |it| it.index));
        let mut number = 1;
        for draw in &view.state.draws {
            match &draw.design {
                Design::Sample(earlier) if *earlier == as_records => return Ok(number),
                Design::Sample(_) => number += 1,
                Design::Audit(_) => {}
            }
        }
        add_sample(view, &scope, sample, events);
        Ok(number)
    })
}

fn add_sample(view: View, scope: &Scope, sample: &Sample<usize>, events: &mut Vec<Event>) {
    let sample = SampleV1::store(sample.renamed(|&position| view.key(position, events)));
    let population = scope.population(view.catalogue);
    events.push(Event::Sample { sample, population });
}

impl Session {
    /// Records the sample that `draw` makes from the labels by position, provided that the project
    /// still has as many draws as the reader was told.
    pub(crate) fn draw_sample(
        &mut self,
        scope: &Scope,
        earlier_draws: usize,
        draw: impl FnOnce(&[Option<bool>]) -> Result<Sample<usize>, Error>,
    ) -> Result<(), Error> {
        self.write(|view, events| {
            if earlier_draws != view.state.draws.len() {
                let message = "Another tab has just drawn a sample.";
                return Err(Error::Overtaken(message.to_owned()));
            }
            add_sample(view, scope, &draw(&view.labels())?, events);
            Ok(())
        })
    }

    /// Draws an audit, provided that it is still the `number`th, as the reader was told.
    pub(crate) fn draw_audit(
        &mut self,
        scope: &Scope,
        size: usize,
        number: usize,
    ) -> Result<(), Error> {
        self.write(|view, events| {
            let audit = view.next_audit(scope);
            if number != audit.earlier_audits + 1 {
                let message = "Another tab has just drawn an audit.";
                return Err(Error::Overtaken(message.to_owned()));
            }
            if audit.found == 0 {
                return Err(Error::Refused("Find a relevant document first.".to_owned()));
            }
            if !(1..=audit.unread).contains(&size) {
                let message = format!("An audit takes 1 to {} reads.", audit.unread);
                return Err(Error::Refused(message));
            }

            let mut unread = scope.positions.clone();
            unread.retain(|&position| view.label(position).is_none());
            let mut drawn = Vec::with_capacity(size);
            // Not the user's seed: a sample that could be foreseen would not be a random one.
            for index in audit.draw(size, fastrand::u64(..)) {
                drawn.push(view.key(unread[index], events));
            }
            let mut outside = Vec::new();
            for record in &view.state.records {
                let is_within = view.position(record).is_some_and(|it| scope.has(it));
                if record.label().is_some() && !is_within {
                    outside.push(record.key.clone());
                }
            }
            events.push(Event::Audit {
                drawn,
                population: scope.population(view.catalogue),
                outside,
            });
            Ok(())
        })
    }
}
