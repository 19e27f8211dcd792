//! The results of replaying the reading loop, as rows.

use anyhow::Result;
use oldbailey_eval::{Replay, median_and_total};

use super::RowWriter;
pub(crate) use super::layouts::REPLAYS as COLUMNS;

pub(crate) fn write(replays: &[Replay], rows: &mut RowWriter) -> Result<()> {
    replays.iter().try_for_each(|replay| {
        rows.write(&[
            replay.period.map(|period| period.to_string()).into(),
            (&replay.label).into(),
            replay.documents.into(),
            replay.positives.into(),
            (&replay.start[0]).into(),
            (&replay.start[1]).into(),
            replay.found.into(),
            replay.wasted.into(),
        ])
    })
}

pub(crate) fn summary(replays: &[Replay]) -> String {
    let (median, total) = median_and_total(replays.iter().map(|replay| replay.wasted));
    format!(
        "Wasted reads to 80% recall, over {} searches: median {median}, total {total}.",
        replays.len()
    )
}
