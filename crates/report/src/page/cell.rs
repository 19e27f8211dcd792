//! One cell in full: its plot, its counts, and what the best learner got wrong.

use maud::{Html, html};
use oldbailey_eval::{Cell, Detail, Example, OffenceCount};

use super::parts::{bar, figure};
use super::{counts, guide};
use crate::learners::is_yardstick;
use crate::numbers::{counted, grouped};
use crate::run::Run;
use crate::views::CellView;
use crate::{names, plot};

const MOST_TRUE_OFFENCES: usize = 8;

pub(super) fn render(run: &Run, view: CellView) -> Html {
    let cell = view.cell;
    let curves = run.curves.iter().find(|it| view.is(it.period, it.offence));
    // The words and the mistakes of a learner that found nothing are only noise.
    let detail = cell.detail.as_ref();
    let detail = detail.filter(|it| cell.outcomes[it.learner].tally.hits > 0);
    let false_positives_file = match run.extra_cell() {
        Some(extra) if extra.is(view.period, &cell.offence) => "featured-false-positives.csv",
        _ => "false-positives.csv",
    };
    html! {
        h3 { (run.title(view)) }
        p.size {
            (view.size_and_share()) " are tagged " code { (cell.offence) } "."
            @if run.provenance.invented { " " strong.invented { (names::INVENTED) } }
        }
        .pair {
            (figure(plot::turkel(run, view)))
            div {
                @if let Some(detail) = detail {
                    (finding(run, cell, detail.learner))
                    (telling_words(detail))
                    (true_offences(cell, detail.learner, false_positives_file))
                } @else {
                    (no_finding(cell))
                }
            }
        }
        (counts::render(&run.matrix.learners, cell, detail.map(|it| it.learner)))
        @if let Some(detail) = detail { (mistakes(run, detail)) }
        @if let Some(curves) = curves {
            h4 { "Further experiments" }
            .pair { @for set in &curves.sets { (figure(plot::curves(run, set))) } }
        }
    }
}

fn no_finding(cell: &Cell) -> Html {
    let has_guesses = cell.outcomes.iter().any(|outcome| outcome.tally.hits > 0);
    html! {
        @if cell.detail.is_none() {
            p.note { "Telling words and example trials need a learner that reads the text." }
        } @else {
            p.finding {
                "No learner found any of the " (counted(cell.positives, "trial"))
                " from their words."
            }
            p.note {
                "So there are no telling words or examples to show."
                @if has_guesses { " The only hits are by learners that never read the text." }
            }
        }
    }
}

/// How the best of the learners that read the text did.
fn finding(run: &Run, cell: &Cell, best: usize) -> Html {
    let tally = cell.outcomes[best].tally;
    let mut rivals = Vec::new();
    for (learner, outcome) in cell.outcomes.iter().enumerate() {
        if learner != best && !is_yardstick(&run.matrix.learners[learner]) {
            rivals.push(outcome.tally.f1());
        }
    }
    let name = html! { b { code { (run.learner(best)) } } };
    html! {
        p.finding {
            @if rivals.is_empty() {
                (name)
            } @else {
                "Of the learners that read the text, " (name)
                @if rivals.contains(&tally.f1()) { " tied for best" } @else { " did best" }
                " here. It"
            }
            " found " (grouped(tally.hits)) " of the " (counted(tally.positives(), "trial"))
            " and wrongly picked " (counted(tally.false_positives, "other")) "."
        }
    }
}

fn telling_words(detail: &Detail) -> Html {
    html! {
        @if !detail.telling_words.is_empty() {
            h4 { "Its most telling words" }
            ol.words { @for word in &detail.telling_words { li { (word) } } }
        }
    }
}

/// What a learner's false positives were tried for. `file` has the whole list.
fn true_offences(cell: &Cell, learner: usize, file: &str) -> Html {
    let by_offence = &cell.outcomes[learner].false_positives_by_offence;
    let Some(commonest) = by_offence.first() else {
        return html! {};
    };
    html! {
        h4 { "What its false positives were tried for" }
        table.true-offences {
            @for OffenceCount { offence, trials } in by_offence.iter().take(MOST_TRUE_OFFENCES) {
                tr {
                    th scope="row" { (names::offence(offence)) }
                    td.with-bar {
                        (bar(*trials as f64 / commonest.trials.max(1) as f64)) (grouped(*trials))
                    }
                }
            }
        }
        p.note.after-table {
            "A trial counts under each of its offences."
            @if by_offence.len() > MOST_TRUE_OFFENCES {
                " " code { (file) } " has " (by_offence.len() - MOST_TRUE_OFFENCES) " more."
            }
        }
    }
}

fn mistakes(run: &Run, detail: &Detail) -> Html {
    let list = |kind: &str, meaning: &str, examples: &[Example]| {
        html! {
            div {
                h4 { "The most confident " (kind) " of " (run.learner(detail.learner)) }
                p.note { @if examples.is_empty() { "There were none." } @else { (meaning) } }
                ol.trials { @for example in examples { (trial(run, example)) } }
            }
        }
    };
    let hide = run.provenance.hide;
    html! {
        .pair {
            (list(
                "misses",
                "Tagged with this offence, yet they read least like it: unusual cases, or \
                 slips in the tagging.",
                &detail.misses,
            ))
            (list(
                "false positives",
                "Not tagged with this offence, yet they read most like it: related cases, or \
                 slips in the tagging.",
                &detail.false_positives,
            ))
        }
        @if hide.charge || hide.names {
            p.note { "[…] marks words that were left out. " (run.provenance.text()) }
        }
        (guide::credit(run))
    }
}

fn trial(run: &Run, example: &Example) -> Html {
    // Invented trials have no page, and no other kind of address belongs in a link.
    let is_linked = !run.provenance.invented && example.link.starts_with("https://");
    let offences: Vec<_> = example
        .offences
        .iter()
        .map(|it| names::offence(it))
        .collect();
    html! {
        li {
            p.source {
                @if is_linked { a href=(example.link) target="_blank" { (example.id) } }
                @else { (example.id) }
                " · " (example.date.strftime("%-d %B %Y")) " · "
                @if offences.is_empty() { "No offence tagged" } @else { (offences.join("; ")) }
            }
            @if example.opening.is_empty() { p.note { "This trial has no text." } }
            @else { blockquote { (example.opening) } }
        }
    }
}
