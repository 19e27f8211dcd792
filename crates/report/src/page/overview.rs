//! The first screen: what was run, and which learner did best.

use maud::{Html, html};

use super::headline;
use super::parts::{Section, bar, wide_table};
use crate::learners;
use crate::numbers::{counted, grouped, percent};
use crate::run::Run;

/// `Finding burglary in the Old Bailey Proceedings, 1780s`.
pub(super) fn title(run: &Run) -> String {
    let scope = &run.scope;
    let offences = scope.chosen_offences().unwrap_or_else(|| "offences".into());
    let source = if run.provenance.invented {
        "an invented sample"
    } else {
        "the Old Bailey Proceedings"
    };
    let mut title = format!("Finding {offences} in {source}");
    if !scope.periods.is_empty() {
        title += &format!(", {}", scope.periods(&scope.periods));
    }
    title
}

pub(super) fn introduction(run: &Run) -> Html {
    let provenance = run.provenance;
    let omissions = run.scope.omissions();
    html! {
        @if provenance.invented {
            p.warning {
                strong { "These results come from the invented sample. " }
                "Its trials were made up to show how the program works, and say nothing about the \
                 past. Run " code { "oldbailey download" } " to get the real Proceedings."
            }
        }
        p {
            "Can a program tell what a trial was for from its words alone? A " em { "learner" }
            " is shown trials tagged with their offences, and must then pick out an offence in \
             other trials. A " em { "cell" } " is one offence in one period."
        }
        @if let Some(headline) = headline::render(run) { (headline) }
        (facts(run))
        @if !omissions.is_empty() { p #omissions .warning { (omissions.join(" ")) } }
        @if !provenance.skipped_files.is_empty() {
            details.warning {
                summary {
                    (counted(provenance.skipped_files.len(), "file"))
                    " could not be read, so some trials may be missing from these results."
                }
                ul { @for file in &provenance.skipped_files { li { (file) } } }
            }
        }
        @if run.cells.is_empty() {
            p.warning { "No cell had enough trials to be scored. Try a longer period." }
        }
        noscript { p.warning.hint { "Turn on JavaScript to choose cells and save plots." } }
        p #status .warning.hint role="alert" hidden {}
    }
}

fn facts(run: &Run) -> Html {
    let (scope, periods) = (&run.scope, &run.scope.periods);
    let fact = |name: &str, value: &str| html! { div { dt { (name) } dd { (value) } } };
    let (scored, too_small) = (grouped(run.cells.len()), grouped(run.too_small()));
    html! {
        dl.facts {
            (fact("Read", &run.provenance.extent()))
            @if let Some(sessions) = scope.sessions(periods) { (fact("Tested", &sessions)) }
            (fact("Cells", &format!("{scored} scored, {too_small} too small")))
            (fact("Test", &scope.protocol(periods)))
            (fact("Settings", &scope.conditions()))
        }
    }
}

pub(super) fn ranking(run: &Run) -> Option<Section> {
    run.cells.first()?;
    let standings = &run.standings;
    let is_alone = standings.rows.len() == 1;
    let categories = run.cells.len() - standings.cells.len();
    let body = html! {
        p {
            @if is_alone { "Over " } @else { "Best first, over " }
            (standings.extent())
            @if let [only] = standings.cells[..] { " (" (run.title(only)) ")" }
            @if categories > 0 { ", leaving out " (counted(categories, "category cell")) }
            ". " em { "Precision" } " is the share of a learner’s picks that were right, "
            em { "recall" } " the share of the offence’s trials that it found, and " em { "F1" }
            " is high only when both are. "
            a.hint href="#measures" { "More on the measures." }
        }
        (wide_table("The learners, ranked", ranking_table(run)))
        @if run.shows_top_label() {
            p.note.after-table {
                "The last two columns are not sums of cells: for each trial, the learner chose \
                 among all the offences of its period, however rare."
            }
        }
    };
    Some(Section {
        id: "ranking",
        title: if is_alone {
            "The learner"
        } else {
            "The learners"
        }
        .into(),
        body,
    })
}

fn ranking_table(run: &Run) -> Html {
    let mut columns = vec!["Learner", "F1", "Precision", "Recall", "Errors"];
    columns.push("Mean average precision");
    if run.shows_top_label() {
        columns.extend(["Top category right", "Top offence right"]);
    }
    html! {
        thead { tr { @for name in columns { th scope="col" { (name) } } } }
        tbody {
            @for standing in &run.standings.rows {
                @let name = &run.matrix.learners[standing.learner];
                @let tally = standing.tally;
                tr {
                    th scope="row" { b { (name) } " " span.about { (learners::description(name)) } }
                    td.with-bar { (bar(tally.f1().unwrap_or(0.0))) (percent(tally.f1())) }
                    td { (percent(tally.precision())) }
                    td { (percent(tally.recall())) }
                    td { (grouped(tally.errors())) }
                    td { (percent(standing.mean_average_precision)) }
                    @if run.shows_top_label() {
                        td { (percent(standing.top_category)) }
                        td { (percent(standing.top_offence)) }
                    }
                }
            }
        }
    }
}
