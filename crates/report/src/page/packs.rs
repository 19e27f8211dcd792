//! The pieces of the page that wait until they are asked for.
//!
//! A pack is a JSON object of markup, deflated and written in base 64. There is one for each
//! learner's heat maps and one for each offence, so showing anything unpacks only a small part.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Html, html};
use rayon::prelude::*;

use super::parts::figure;
use super::{cell, explore};
use crate::measure::Measure;
use crate::plot::{HeatMap, OverTime};
use crate::run::Run;
use crate::views::History;

/// Level 1 leaves the page a third larger; higher ones cost more time than they save space.
const COMPRESSION_LEVEL: u8 = 2;

pub(super) fn all(run: &Run, map: &HeatMap, over_time: Option<&OverTime>) -> Html {
    let learners = (0..run.matrix.learners.len())
        .into_par_iter()
        .map(|learner| learner_pack(map, learner));
    let offences = Vec::from_iter(run.scored_histories())
        .into_par_iter()
        .map(|history| offence_pack(run, history, over_time));
    Html::from_already_escaped(learners.chain(offences).map(Html::into_string).collect())
}

fn learner_pack(map: &HeatMap, learner: usize) -> Html {
    let mut pack = Pack::default();
    for measure in Measure::MENU {
        pack.add(measure.column(), figure(map.figure(learner, measure)));
    }
    pack.into_element(&format!("learner:{learner}"))
}

fn offence_pack(run: &Run, history: &History, over_time: Option<&OverTime>) -> Html {
    let mut pack = Pack::default();
    for view in history.cells() {
        pack.add(&format!("cell:{}", view.period), cell::render(run, view));
    }
    if let Some(plot) = over_time {
        pack.add("periods", explore::period_links(history));
        for learner in 0..run.matrix.learners.len() {
            let piece = figure(plot.figure(history, learner));
            pack.add(&format!("over-time:{learner}"), piece);
        }
    }
    pack.into_element(&format!("offence:{}", history.offence))
}

#[derive(Default)]
struct Pack {
    pieces: BTreeMap<String, String>,
}

impl Pack {
    fn add(&mut self, name: &str, piece: Html) {
        self.pieces.insert(name.to_owned(), piece.into_string());
    }

    fn into_element(self, id: &str) -> Html {
        let json = serde_json::to_vec(&self.pieces).expect("a map of strings is JSON");
        let deflated = miniz_oxide::deflate::compress_to_vec(&json, COMPRESSION_LEVEL);
        html! { script type="text/plain" id=(id) { (Html::from_already_escaped(BASE64_STANDARD.encode(deflated))) } }
    }
}
