//! The first screen: what was run, and which learner did best.

use maud::{Markup, html};

use super::{Section, bar, wide_table};
use crate::numbers::{counted, grouped, percent};
use crate::{Report, names};

pub(super) fn introduction(report: &Report) -> Markup {
    let provenance = report.provenance;
    let span = match &report.matrix.periods[..] {
        [] => "No period".into(),
        [only] => names::period(only.period),
        all @ [first, .., last] => format!(
            "{}, {} to {}",
            counted(all.len(), "decade"),
            names::period(first.period),
            names::period(last.period)
        ),
    };
    html! {
        @if provenance.invented {
            p.warning {
                strong { "These results come from the invented sample. " }
                "Its trials were made up to show how the program works, and say nothing about the \
                 past. Run " code { "oldbailey download" } " to get the real Proceedings."
            }
        }
        p.lede {
            "Can a program tell what a trial was for from its words alone? Each " em { "learner" }
            " below studied trials tagged with their offences, and then had to pick out each \
             offence in other trials."
        }
        dl.facts {
            div {
                dt { "Corpus" }
                dd { (provenance.extent()) }
            }
            div { dt { "Period" } dd { (span) } }
            div {
                dt { "Cells (one offence in one period)" }
                dd {
                    (grouped(report.cells.len())) " scored, "
                    (grouped(report.too_small())) " too small"
                }
            }
            div {
                dt { "Test" }
                dd { (names::protocol(report.matrix.protocol)) " Seed " (provenance.seed) "." }
            }
            div {
                dt { "Text" }
                dd {
                    a href="#charge" {
                        @if provenance.hidden.is_empty() { "Whole, with the charge" }
                        @else { "Without the " (provenance.hidden.join(" or ")) }
                    }
                }
            }
        }
        @if !provenance.skipped_files.is_empty() {
            details.warning {
                summary {
                    (counted(provenance.skipped_files.len(), "file"))
                    " could not be read, so some trials are missing from these results."
                }
                ul { @for file in &provenance.skipped_files { li { (file) } } }
            }
        }
        @if report.cells.is_empty() {
            p.warning { "No cell had enough trials to be scored. Try a longer period." }
        }
        noscript { p.warning { "Turn on JavaScript to choose cells and save plots." } }
        p #status .warning role="alert" hidden {}
    }
}

pub(super) fn ranking(report: &Report) -> Option<Section> {
    report.cells.first()?;
    let standings = &report.standings;
    let table = html! {
        thead {
            tr {
                th scope="col" { "Learner" }
                @for name in [
                    "F1", "Precision", "Recall", "Errors", "Mean average precision",
                    "Top category right", "Top offence right",
                ] { th scope="col" { (name) } }
            }
        }
        tbody {
            @for standing in &standings.rows {
                @let (name, tally) = (&report.matrix.learners[standing.learner], standing.tally);
                tr {
                    th scope="row" { b { (name) } " " span.about { (names::learner(name)) } }
                    td.with-bar { (bar(tally.f1().unwrap_or(0.0))) (percent(tally.f1())) }
                    td { (percent(tally.precision())) }
                    td { (percent(tally.recall())) }
                    td { (grouped(tally.errors())) }
                    td { (percent(standing.mean_average_precision)) }
                    td { (percent(standing.top_category)) }
                    td { (percent(standing.top_offence)) }
                }
            }
        }
    };
    let body = html! {
        p {
            "Best first, over " (standings.scope) ". " em { "Precision" } " is the share of a \
             learner’s picks that were right, " em { "recall" } " the share of the offence’s \
             trials that it found, and " em { "F1" } " is high only when both are. "
            a href="#measures" { "More on the measures." }
        }
        (wide_table("The learners, ranked", table))
    };
    Some(Section {
        id: "ranking",
        title: "The learners",
        body,
    })
}
