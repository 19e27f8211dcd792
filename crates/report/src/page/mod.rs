//! `report.html`: one file that opens offline and asks for nothing else.
//!
//! All of its markup is made here, and escaped by `maud`. What the reader sees first is plain HTML;
//! the rest waits in compressed [`packs`], and `page.js` only unpacks it and puts it in place.

mod cell;
mod counts;
mod explore;
mod guide;
mod headline;
mod overview;
mod packs;
mod parts;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Html, html};
use sha2::{Digest, Sha256};

use crate::plot::{HeatMap, OverTime};
use crate::run::Run;

const STYLE: &str = concat!(include_str!("page.css"), include_str!("print.css"));
const SCRIPT: &str = include_str!("page.js");

pub(crate) fn render(run: &Run) -> String {
    let map = HeatMap::new(run);
    let over_time = run.featured_history().map(|_| OverTime::new(run));
    let mut sections = Vec::new();
    sections.extend(overview::ranking(run));
    sections.extend(map.as_ref().map(|map| explore::heat_map(run, map)));
    sections.extend(
        over_time
            .as_ref()
            .and_then(|plot| explore::over_time(run, plot)),
    );
    sections.extend(explore::featured(run));
    sections.extend(explore::curves(run));
    sections.push(guide::how_to_read(run));

    let title = overview::title(run);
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
                style { (Html::from_already_escaped_const(STYLE)) }
            }
            body {
                #page {
                    header {
                        nav aria-label="Contents" {
                            @for section in &sections { a href={"#" (section.id)} { (section.title) } }
                        }
                        h1 { (title) }
                        (overview::introduction(run))
                    }
                    main {
                        @for section in &sections {
                            section id=(section.id) { h2 { (section.title) } (section.body) }
                        }
                    }
                    footer { (guide::credit(run)) (guide::colophon(run)) }
                }
                // Without a heat map there is at most one cell, and the page shows it outright.
                @if let Some(map) = &map {
                    (explore::cell_dialog(run))
                    (packs::all(run, map, over_time.as_ref()))
                }
                script { (Html::from_already_escaped_const(SCRIPT)) }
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
