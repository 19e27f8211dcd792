//! The sections in which the reader chooses what to see.

use maud::{Html, html};
use oldbailey_eval::Period;

use super::parts::{Section, address, figure};
use super::{cell, guide};
use crate::measure::Measure;
use crate::names;
use crate::numbers::grouped;
use crate::plot::{self, HeatMap, OverTime};
use crate::run::Run;
use crate::views::History;

pub(super) fn heat_map(run: &Run, map: &HeatMap) -> Section {
    let has_categories = run.histories.iter().any(History::is_category);
    let body = html! {
        p {
            "Each square is a cell, and darker is better. "
            @if has_categories { "A row in bold is a whole category. " }
            span.hint {
                strong { "Choose a cell" } " to see its figures in full"
                @if run.cells.iter().any(|view| view.cell.detail.is_some()) {
                    ", the words that give its offence away, and the trials that fooled the learner"
                }
                "."
            }
        }
        .controls {
            (learner_menu(run, "learner"))
            label {
                "Measure"
                select #measure name="measure" autocomplete="off" {
                    @for measure in Measure::MENU {
                        option value=(measure.column()) { (measure.name()) }
                    }
                }
            }
            p #meaning {
                @for measure in Measure::MENU {
                    span data-measure=(measure.column()) hidden[measure != Measure::F1] {
                        (measure.meaning())
                    }
                }
            }
        }
        p.note.hint.when-narrow { "The map scrolls sideways." }
        .scrolls {
            .map {
                #map { (figure(map.figure(run.best_learner(), Measure::F1))) }
                (map.links(|view| address(view.period, &view.cell.offence)))
                (map.fixed_names())
            }
        }
        p.note.hint { "By keyboard: Tab to the map, move with the arrow keys, and press Enter." }
    };
    Section {
        id: "heat-map",
        title: run.scope.title(),
        body,
    }
}

pub(super) fn over_time(run: &Run, plot: &OverTime) -> Option<Section> {
    let featured = run.featured_history()?;
    let can_choose = run.cells.len() > 1;
    let body = html! {
        @if can_choose {
            .controls { (offence_menu(run, featured)) (learner_menu(run, "history-learner")) }
        }
        .pair {
            #history { (figure(plot.figure(featured, run.best_learner()))) }
            div {
                (guide::cautions())
                @if can_choose {
                    nav #history-periods .periods aria-label="This offence’s cells" {
                        (period_links(featured))
                    }
                }
            }
        }
    };
    let subject = match run.scored_histories().count() {
        1 => names::offence(&featured.offence),
        _ => "An offence".into(),
    };
    Some(Section {
        id: "over-time",
        title: format!("{subject} over time"),
        body,
    })
}

pub(super) fn featured(run: &Run) -> Option<Section> {
    let view = run.featured?;
    let is_turkels =
        view.is(Period::TURKEL, "theft/simpleLarceny") && run.provenance.covers(Period::TURKEL);
    let body = html! {
        p {
            @if is_turkels {
                "This is the offence and period on which Turkel first tried his learners. "
            }
            @if run.extra_cell().is_some() {
                "It was run apart from the matrix, so no total above counts it. Its figures are in "
                code { "featured.csv" } "."
            }
        }
        article data-address=(address(view.period, &view.cell.offence)) { (cell::render(run, view)) }
    };
    let title = match run.cells.len() {
        1 => "The cell",
        _ => "One cell in full",
    };
    Some(Section {
        id: "featured",
        title: title.into(),
        body,
    })
}

pub(super) fn curves(run: &Run) -> Option<Section> {
    // The featured cell has just shown its own.
    let featured = run.featured?;
    let mut sets: Vec<_> = run.leading_curves().collect();
    sets.retain(|set| !featured.is(set.period, set.offence));
    if sets.is_empty() {
        return None;
    }
    let body = html! {
        p {
            "How the results change with what a learner is given. "
            @if run.all_curves().count() > run.leading_curves().count() {
                "These are the commonest offences. "
                span.hint {
                    "All " (grouped(run.curves.len()))
                    " cells that have curves show them when chosen in the heat map."
                }
            }
        }
        .pair { @for set in sets { (figure(plot::curves(run, set))) } }
    };
    Some(Section {
        id: "curves",
        title: "Further experiments".into(),
        body,
    })
}

/// The sheet in which `page.js` shows a chosen cell.
pub(super) fn cell_dialog(run: &Run) -> Html {
    html! {
        dialog aria-label="The chosen cell" aria-modal="true" {
            .toolbar {
                nav #cell-periods .periods aria-label="This offence in other periods" {}
                button #close type="button" autofocus { "Close" }
            }
            article #cell {}
            @if run.featured_history().is_some() {
                .after {
                    h4 { "This offence over time" }
                    .controls { (learner_menu(run, "cell-learner")) }
                    .pair { #cell-history {} (guide::cautions()) }
                }
            }
        }
        .backdrop tabindex="0" {}
    }
}

pub(super) fn period_links(history: &History) -> Html {
    html! {
        span { "Open a cell:" }
        @for view in history.cells() { a href=(address(view.period, &history.offence)) { (view.period) } }
    }
}

/// `page.js` keeps all such menus on the same learner. The address has its name, not its index,
/// so that it still holds after a run with other learners.
fn learner_menu(run: &Run, id: &str) -> Html {
    html! {
        label {
            "Learner"
            select id=(id) name="learner" autocomplete="off" {
                @for standing in &run.standings.rows {
                    @let learner = standing.learner;
                    option value=(learner) data-name=(run.matrix.learners[learner]) {
                        (run.learner(learner))
                    }
                }
            }
        }
    }
}

fn offence_menu(run: &Run, chosen: &History) -> Html {
    let histories: Vec<_> = run.scored_histories().collect();
    html! {
        label {
            "Offence"
            select #offence name="offence" autocomplete="off" {
                @for group in histories.chunk_by(|a, b| a.category() == b.category()) {
                    optgroup label=(names::offence(group[0].category())) {
                        @for history in group {
                            option value=(history.offence) selected[history.offence == chosen.offence] {
                                (names::offence(&history.offence))
                                @if history.is_category() { " (all)" }
                            }
                        }
                    }
                }
            }
        }
    }
}
