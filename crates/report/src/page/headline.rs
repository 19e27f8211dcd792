//! The sentence that opens the page: the result, and its chief limit.

use maud::{Html, html};

use crate::names;
use crate::numbers::percent;
use crate::run::Run;
use crate::standings::Standing;

/// Nothing, if no cell was scored.
pub(super) fn render(run: &Run) -> Option<Html> {
    let standings = &run.standings;
    let place = match standings.cells[..] {
        [] => return None,
        [only] => {
            let offence = names::offences(&[&only.cell.offence]);
            format!("On {offence}, {}", run.scope.period(only.period))
        }
        _ => format!("Over {}", standings.extent()),
    };
    let best = standings.rows.first()?;
    let best_reader = standings.rows.iter().find(|row| !row.is_yardstick);
    Some(html! {
        p #headline {
            (place) ", "
            @match best_reader {
                None => {
                    (score(run, best)) ", but no learner in this run reads the text, so that \
                     shows only what can be scored without learning anything."
                }
                Some(reader) if reader.tally.hits == 0 => {
                    "no learner found any of the trials from their words, "
                    @if run.provenance.hide.charge { "with the charge hidden." }
                    @else { "even with the charge to read." }
                }
                Some(reader) if reader.tally.f1() < best.tally.f1() => {
                    (score(run, reader)) " with the charge "
                    (if run.provenance.hide.charge { "hidden" } else { "to read" })
                    ", which is less than the " (percent(best.tally.f1())) " that "
                    code { (run.learner(best.learner)) } " scores without reading anything."
                }
                Some(reader) => { (score(run, reader)) (limit(run)) }
            }
        }
    })
}

/// `nbsvm did best, with an F1 of 94.0%`, if it did.
fn score(run: &Run, standing: &Standing) -> Html {
    let mut others = run
        .standings
        .rows
        .iter()
        .filter(|row| row.learner != standing.learner);
    let did_best =
        run.standings.rows.len() > 1 && others.all(|it| it.tally.f1() < standing.tally.f1());
    html! {
        b { code { (run.learner(standing.learner)) } }
        @if did_best { " did best, with an F1 of " } @else { " scored an F1 of " }
        b { (percent(standing.tally.f1())) }
    }
}

fn limit(run: &Run) -> Html {
    html! {
        @if run.provenance.hide.charge {
            ", and " a href="#charge" { "the charge was hidden" } " from it, which is the fairer \
             guide to finding a theme of your own, though the rest of a report may still name the \
             offence."
        } @else {
            ", but " a href="#charge" { "it could read the charge" } ", which often names the \
             offence outright, so that score chiefly shows how well it knows the charge’s wording, \
             not how well it would find a theme of your own."
        }
    }
}
