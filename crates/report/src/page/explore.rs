//! The sections in which the reader chooses what to see.

use maud::{Markup, html};
use oldbailey_eval::Period;

use super::packs::{address, offence_id};
use super::{Section, cell, figure, guide};
use crate::measure::Measure;
use crate::numbers::grouped;
use crate::plot::{self, HeatMap};
use crate::views::History;
use crate::{Report, names};

pub(super) fn heat_map(report: &Report, map: &HeatMap) -> Section {
    let body = html! {
        p {
            "Each square is a " em { "cell" } ": one offence in one period. Darker is better, \
             and a row in bold is a whole category. " strong { "Choose a cell" } " to see the \
             words that give its offence away, and the trials that fooled the learner."
        }
        .controls {
            (learner_menu(report, "learner"))
            label {
                "Measure"
                select #measure autocomplete="off" {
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
        p.note.when-narrow { "The map scrolls sideways." }
        .scrolls {
            .map {
                #map { (figure(map.figure(report.best_learner(), Measure::F1))) }
                (map.links(|view| address(view.period, &view.cell.offence)))
                (map.fixed_names())
            }
        }
        p.note { "By keyboard: Tab to the map, move with the arrow keys, and press Enter." }
    };
    Section {
        id: "heat-map",
        title: "Every offence, every period",
        body,
    }
}

pub(super) fn over_time(report: &Report) -> Option<Section> {
    let featured = report.featured_history()?;
    let run: Vec<_> = report
        .histories
        .iter()
        .filter(|h| h.cells().next().is_some())
        .collect();
    let choosable = report.cells.len() > 1;
    let body = html! {
        @if choosable {
            .controls {
                label {
                    "Offence"
                    select #offence autocomplete="off" {
                        @for group in run.chunk_by(|a, b| a.category() == b.category()) {
                            optgroup label=(names::offence(group[0].category())) {
                                @for history in group {
                                    option value=(offence_id(history.offence))
                                        selected[history.offence == featured.offence] {
                                        (names::offence(history.offence))
                                        @if history.is_category() { " (all)" }
                                    }
                                }
                            }
                        }
                    }
                }
                (learner_menu(report, "history-learner"))
            }
        }
        .pair {
            #history { (figure(plot::over_time(report, featured, report.best_learner()))) }
            div {
                (guide::cautions(report))
                @if choosable {
                    nav #history-periods .periods aria-label="This offence’s cells" {
                        (period_links(featured))
                    }
                }
            }
        }
    };
    Some(Section {
        id: "over-time",
        title: "An offence over time",
        body,
    })
}

pub(super) fn featured(report: &Report) -> Option<Section> {
    let view = report.featured?;
    let alone = report.cells.len() == 1;
    let turkels = view.period == Period::TURKEL && view.cell.offence == "theft/simpleLarceny";
    // With no sheet to open, a lone cell's address is an ordinary anchor.
    let anchor = alone.then(|| address(view.period, &view.cell.offence).split_off(1));
    let body = html! {
        @if turkels {
            p { "This is the offence and period on which Turkel first tried his learners." }
        }
        article id=[anchor] { (cell::render(report, view)) }
    };
    Some(Section {
        id: "featured",
        title: if alone {
            "The cell"
        } else {
            "One cell in full"
        },
        body,
    })
}

pub(super) fn curves(report: &Report) -> Option<Section> {
    // The featured cell has just shown its own.
    let shown = report
        .featured
        .map(|view| (view.period, view.cell.offence.as_str()));
    let sets: Vec<_> = report
        .leading_curves()
        .filter(|set| Some((set.period, set.offence)) != shown)
        .collect();
    sets.first()?;
    let body = html! {
        p {
            "How the results change with what a learner is given. "
            @if report.curve_sets.iter().flatten().count() > report.leading_curves().count() {
                "These are the commonest offences. All " (grouped(report.curve_sets.len()))
                " cells that have curves show them when chosen in the heat map."
            }
        }
        .pair { @for set in sets { (figure(plot::curves(report, set))) } }
    };
    Some(Section {
        id: "curves",
        title: "Further experiments",
        body,
    })
}

/// The sheet in which `page.js` shows a chosen cell.
pub(super) fn cell_dialog(report: &Report) -> Markup {
    html! {
        dialog aria-label="The chosen cell" aria-modal="true" {
            .toolbar {
                nav #cell-periods .periods aria-label="This offence in other periods" {}
                button #close type="button" autofocus { "Close" }
            }
            article #cell {}
            @if report.featured_history().is_some() {
                .after {
                    h4 { "This offence over time" }
                    .controls { (learner_menu(report, "cell-learner")) }
                    .pair { #cell-history {} (guide::cautions(report)) }
                }
            }
        }
        .backdrop {}
    }
}

pub(super) fn period_links(history: &History) -> Markup {
    html! {
        span { "Open a cell:" }
        @for view in history.cells() {
            a href=(address(view.period, history.offence)) { (names::period(view.period)) }
        }
    }
}

/// `page.js` keeps all such menus on the same learner.
fn learner_menu(report: &Report, id: &str) -> Markup {
    html! {
        label {
            "Learner"
            select.learner id=(id) autocomplete="off" {
                @for standing in &report.standings.rows {
                    option value=(standing.learner) { (report.learner(standing.learner)) }
                }
            }
        }
    }
}
