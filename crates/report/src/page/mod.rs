//! `report.html`: one file that opens offline and asks for nothing else.
//!
//! All of its markup is made here, and escaped by `maud`. What the reader sees first is plain HTML;
//! the rest waits in compressed [`packs`], and `page.js` only unpacks it and puts it in place.

mod cell;
mod explore;
mod guide;
mod overview;
mod packs;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

use crate::Report;
use crate::plot::{Figure, HeatMap, Px};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// A part of the page, with its entry in the list of contents.
struct Section {
    id: &'static str,
    title: &'static str,
    body: Markup,
}

pub(crate) fn render(report: &Report) -> String {
    let map = HeatMap::new(report);
    let sections = [
        overview::ranking(report),
        map.as_ref().map(|map| explore::heat_map(report, map)),
        explore::over_time(report),
        explore::featured(report),
        explore::curves(report),
        Some(guide::how_to_read(report)),
    ];
    let sections: Vec<_> = sections.into_iter().flatten().collect();
    let title = match report.provenance.invented {
        true => "Finding offences in an invented sample",
        false => "Finding offences in the Old Bailey Proceedings",
    };
    let page = html! {
        (DOCTYPE)
        html lang="en-GB" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(security_policy());
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="referrer" content="no-referrer";
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    nav aria-label="Contents" {
                        @for section in &sections { a href={"#" (section.id)} { (section.title) } }
                    }
                    h1 { (title) }
                    (overview::introduction(report))
                }
                main {
                    @for Section { id, title, body } in &sections {
                        section id=(id) { h2 { (title) } (body) }
                    }
                }
                footer { (guide::credit(report)) (guide::colophon(report)) }
                @if map.is_some() { (explore::cell_dialog(report)) }
                (packs::all(report, map.as_ref()))
                script { (PreEscaped(SCRIPT)) }
            }
        }
    };
    page.into_string()
}

/// Allows this page's own style and script, and nothing else.
fn security_policy() -> String {
    let hash = |source: &str| BASE64_STANDARD.encode(Sha256::digest(source));
    format!(
        "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; img-src data:; \
         base-uri 'none'; form-action 'none'",
        hash(STYLE),
        hash(SCRIPT)
    )
}

/// A plot, with a button to save it.
fn figure(Figure { name, svg }: Figure) -> Markup {
    html! { figure { (svg) button.save type="button" data-file={(name) ".svg"} { "Save as SVG" } } }
}

/// A small bar, filled to a share of its length.
fn bar(share: f64) -> Markup {
    html! { svg.bar aria-hidden="true" { rect width={(Px(share * 100.0)) "%"} height="100%" {} } }
}

/// Lets a table that is wider than the screen scroll, by keyboard too.
fn wide_table(label: &str, contents: Markup) -> Markup {
    html! { .scrolls tabindex="0" role="region" aria-label=(label) { table { (contents) } } }
}
