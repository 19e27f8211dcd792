//! The pieces of the page that wait until they are asked for.
//!
//! A pack is a JSON object of markup, deflated and written in base 64. There is one for each
//! learner's heat maps and one for each offence, so showing anything unpacks only a small part.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, PreEscaped, html};
use oldbailey_eval::Period;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rayon::prelude::*;
use serde_json::{Map, Value};

use super::{cell, explore, figure};
use crate::Report;
use crate::measure::Measure;
use crate::plot::{self, HeatMap};
use crate::views::History;

/// Level 1 leaves the page a third larger; higher ones cost more time than they save space.
const COMPRESSION_LEVEL: u8 = 2;

/// An offence's key as it stands in an address, and in the name of its pack.
pub(super) fn offence_id(offence: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/');
    utf8_percent_encode(offence, ESCAPED).to_string()
}

/// A cell's address within the page, as in `#1830s:theft/burglary`.
pub(super) fn address(period: Period, offence: &str) -> String {
    format!("#{period}:{}", offence_id(offence))
}

pub(super) fn all(report: &Report, map: Option<&HeatMap>) -> Markup {
    // Without a heat map there is at most one cell, and the page shows it outright.
    let Some(map) = map else { return html! {} };
    let learners = (0..report.matrix.learners.len())
        .into_par_iter()
        .map(|nth| learner(map, nth));
    let offences = report
        .histories
        .par_iter()
        .map(|history| offence(report, history));
    PreEscaped(learners.chain(offences).map(Markup::into_string).collect())
}

fn learner(map: &HeatMap, learner: usize) -> Markup {
    let maps = Measure::MENU.map(|m| (m.column().into(), figure(map.figure(learner, m))));
    pack(&format!("learner:{learner}"), maps.into_iter())
}

fn offence(report: &Report, history: &History) -> Markup {
    let mut pieces: Vec<_> = history
        .cells()
        .map(|view| (format!("cell:{}", view.period), cell::render(report, view)))
        .collect();
    if pieces.is_empty() {
        return html! {};
    }
    if report.featured_history().is_some() {
        pieces.push(("periods".into(), explore::period_links(history)));
        pieces.extend((0..report.matrix.learners.len()).map(|learner| {
            (
                format!("over-time:{learner}"),
                figure(plot::over_time(report, history, learner)),
            )
        }));
    }
    pack(
        &format!("offence:{}", offence_id(history.offence)),
        pieces.into_iter(),
    )
}

fn pack(name: &str, pieces: impl Iterator<Item = (String, Markup)>) -> Markup {
    let pieces: Map<_, _> = pieces
        .map(|(key, piece)| (key, piece.into_string().into()))
        .collect();
    let json = Value::Object(pieces).to_string();
    let deflated = miniz_oxide::deflate::compress_to_vec(json.as_bytes(), COMPRESSION_LEVEL);
    html! { script type="text/plain" id=(name) { (PreEscaped(BASE64_STANDARD.encode(deflated))) } }
}
