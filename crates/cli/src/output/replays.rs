//! The results of replaying the reading loop, as rows.

use anyhow::Result;
use oldbailey_eval::{Replay, WastedReads};

use super::RowWriter;
pub(crate) use super::layouts::REPLAYS as COLUMNS;

pub(crate) fn write(replays: &[Replay], rows: &mut RowWriter) -> Result<()> {
    replays.iter().try_for_each(|replay| {
        rows.write(&[
            replay.period.map(|period| period.to_string()).into(),
            (&replay.label).into(),
            replay.documents.into(),
            replay.positives.into(),
            (&replay.relevant_start).into(),
            (&replay.irrelevant_start).into(),
            replay.found.into(),
            replay.wasted_reads.into(),
        ])
    })
}

pub(crate) fn summary(replays: &[Replay]) -> String {
    let WastedReads { median, total } = WastedReads::of(replays.iter().map(|it| it.wasted_reads));
    let searches = match replays.len() {
        1 => "1 search".to_owned(),
        count => format!("{count} searches"),
    };
    format!("Wasted reads to 80% recall, over {searches}: median {median}, total {total}.")
}
