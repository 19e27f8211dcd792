//! One cell in full: its plot, its counts, and what the best learner got wrong.

use maud::{Markup, html};
use oldbailey_eval::{Detail, Example, Interval, Outcome, Tally};

use super::{bar, figure, guide, wide_table};
use crate::measure::Measure;
use crate::numbers::{counted, grouped};
use crate::views::CellView;
use crate::{Report, names, plot};

const MOST_TRUE_OFFENCES: usize = 8;

pub(super) fn render(report: &Report, view: CellView) -> Markup {
    let cell = view.cell;
    let is_this_cell = |period, offence| period == view.period && offence == cell.offence;
    let curves = report
        .curve_sets
        .iter()
        .find(|sets| is_this_cell(sets[0].period, sets[0].offence));
    html! {
        h3 { (view.title()) }
        p.size {
            (view.size()) " are tagged " code { (cell.offence) } "."
            @if report.provenance.invented { " " strong.invented { (names::INVENTED) } }
        }
        .pair {
            (figure(plot::turkel(report, view)))
            div {
                @match &cell.detail {
                    Some(detail) => (findings(report, detail, &cell.outcomes[detail.learner])),
                    None => p.note {
                        "Telling words and example trials need a learner that reads the text."
                    },
                }
            }
        }
        h4 { "Counts and measures" }
        (counts(report, view))
        @if let Some(detail) = &cell.detail { (mistakes(report, detail)) }
        @if let Some(sets) = curves {
            h4 { "Further experiments" }
            .pair { @for set in sets { (figure(plot::curves(report, set))) } }
        }
    }
}

fn findings(report: &Report, detail: &Detail, outcome: &Outcome) -> Markup {
    let tally = outcome.tally;
    let learner = html! { b { code { (report.learner(detail.learner)) } } };
    let readers = report
        .matrix
        .learners
        .iter()
        .filter(|name| !names::is_yardstick(name));
    let by_offence = &outcome.false_positives_by_offence;
    let commonest = by_offence.first().map_or(1, |(_, count)| *count).max(1);
    html! {
        p.finding {
            @if readers.count() > 1 {
                "Of the learners that read the text, " (learner) " did best here. It"
            } @else {
                (learner)
            }
            " found " (grouped(tally.hits)) " of the "
            (counted(tally.positives(), "trial")) " and wrongly picked "
            (counted(tally.false_positives, "other")) "."
        }
        @if !detail.telling_words.is_empty() {
            h4 { "Its most telling words" }
            ol.words { @for word in &detail.telling_words { li { (word) } } }
        }
        @if !by_offence.is_empty() {
            h4 { "What its false positives were tried for" }
            table.true-offences {
                @for (offence, count) in by_offence.iter().take(MOST_TRUE_OFFENCES) {
                    tr {
                        th scope="row" { (names::offence(offence)) }
                        td.with-bar { (bar(*count as f64 / commonest as f64)) (grouped(*count)) }
                    }
                }
            }
            p.note {
                "A trial counts under each of its offences."
                @if by_offence.len() > MOST_TRUE_OFFENCES {
                    " There are " (by_offence.len() - MOST_TRUE_OFFENCES) " more in "
                    code { "false-positives.csv" } "."
                }
            }
        }
    }
}

fn counts(report: &Report, view: CellView) -> Markup {
    let best = view.cell.detail.as_ref().map(|detail| detail.learner);
    let table = html! {
        thead {
            tr {
                @for name in ["Learner", "Hits", "Misses", "False positives", "Correct negatives"] {
                    th scope="col" { (name) }
                }
                @for measure in Measure::MENU { th scope="col" { (measure.name()) } }
            }
        }
        tbody {
            @for (learner, outcome) in view.cell.outcomes.iter().enumerate() {
                @let tally = outcome.tally;
                tr class=[(best == Some(learner)).then_some("best")] {
                    th scope="row" { (report.matrix.learners[learner]) }
                    @let Tally { hits, misses, false_positives, correct_negatives } = tally;
                    @for count in [hits, misses, false_positives, correct_negatives] {
                        td { (grouped(count)) }
                    }
                    @for measure in Measure::MENU {
                        td {
                            (measure.shown(outcome))
                            @match measure {
                                Measure::Precision => (interval(tally.precision_interval())),
                                Measure::Recall => (interval(tally.recall_interval())),
                                _ => {},
                            }
                        }
                    }
                }
            }
        }
    };
    html! {
        .counts { (wide_table("Counts and measures", table)) }
        p.note {
            "The small figures are 95% intervals: the fewer the trials, the less a score can be \
             trusted. A dash marks a measure that is undefined, such as the precision of a learner \
             that picked nothing."
        }
    }
}

/// An undefined interval keeps its room, so that the column stays aligned.
fn interval(interval: Option<Interval>) -> Markup {
    let ends =
        interval.map(|Interval { low, high }| format!("{:.1}–{:.1}", low * 100.0, high * 100.0));
    html! { " " small { (ends.unwrap_or_default()) } }
}

fn mistakes(report: &Report, detail: &Detail) -> Markup {
    let list = |title: &str, meaning: &str, examples: &[Example]| {
        html! {
            div {
                h4 { "The best learner’s most confident " (title) }
                p.note { @if examples.is_empty() { "There were none." } @else { (meaning) } }
                ol.trials { @for example in examples { (trial(report, example)) } }
            }
        }
    };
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
        (guide::credit(report))
    }
}

fn trial(report: &Report, example: &Example) -> Markup {
    // Invented trials have no page, and no other kind of address belongs in a link.
    let linked = !report.provenance.invented && example.link.starts_with("https://");
    let offences: Vec<_> = example
        .offences
        .iter()
        .map(|key| names::offence(key))
        .collect();
    html! {
        li {
            p.source {
                @if linked { a href=(example.link) target="_blank" { (example.id) } }
                @else { (example.id) }
                " · " (example.date.strftime("%-d %B %Y")) " · "
                @if offences.is_empty() { "No offence tagged" } @else { (offences.join("; ")) }
            }
            @if example.opening.is_empty() { p.note { "This trial has no text." } }
            @else { blockquote { (example.opening) } }
        }
    }
}
