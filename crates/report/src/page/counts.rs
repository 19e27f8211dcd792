//! A cell's table: every learner's counts and measures.

use maud::{Html, html};
use oldbailey_eval::{Cell, Interval, Outcome};

use super::parts::wide_table;
use crate::measure::Measure;
use crate::numbers::grouped;

const COUNTS: [&str; 4] = ["Hits", "Misses", "False positives", "Correct negatives"];

/// The row of the learner at index `marked` stands out.
pub(super) fn render(learners: &[String], cell: &Cell, marked: Option<usize>) -> Html {
    let table = html! {
        thead {
            tr {
                th scope="col" { "Learner" }
                @for name in COUNTS { th scope="col" { (name) } }
                @for measure in Measure::MENU { th scope="col" { (measure.name()) } }
            }
        }
        tbody {
            @for (learner, outcome) in cell.outcomes.iter().enumerate() {
                tr.best[marked == Some(learner)] {
                    th scope="row" { (learners[learner]) }
                    (figures(outcome))
                }
            }
        }
    };
    html! {
        .counts {
            h4 { "Counts and measures" }
            (wide_table("Counts and measures", table))
            p.note.after-table {
                "The small figures are 95% intervals: the fewer the trials, the less a score can be \
                 trusted. A dash marks a measure that is undefined, such as the precision of a \
                 learner that picked nothing."
            }
        }
    }
}

fn figures(outcome: &Outcome) -> Html {
    let tally = outcome.tally;
    html! {
        @for count in [tally.hits, tally.misses, tally.false_positives, tally.correct_negatives] {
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

/// An undefined interval keeps its room, so that the column stays aligned.
fn interval(interval: Option<Interval>) -> Html {
    html! {
        " "
        small {
            @if let Some(Interval { low, high }) = interval {
                (format!("{:.1}–{:.1}", low * 100.0, high * 100.0))
            }
        }
    }
}
