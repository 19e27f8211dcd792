//! Files for the reader to save: her finds, and a concordance.

use std::collections::HashMap;
use std::io::{self, Cursor, Write};

use oldbailey_index::Concordance;
use oldbailey_report::rows::{FileFormat, TableWriter};
use oldbailey_report::theme::{CONCORDANCE_COLUMNS, FindsExport, concordance_row};
use oldbailey_themes::Find;
use serde::Deserialize;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Desk;
use super::searches::SearchRequest;
use crate::error::Error;
use crate::session::Scope;

/// As many characters on each side of a match as the command gives.
const CONTEXT: usize = 60;
/// The browser holds the whole file in memory.
const MOST_LINES: usize = 500_000;

#[derive(Deserialize)]
pub(crate) struct FindsRequest {
    format: Format,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Csv,
    Xlsx,
    Jsonl,
    Ris,
    /// A folder of texts.
    Zip,
}

impl Desk {
    pub(crate) fn export_finds(
        &self,
        scope: &Scope,
        request: FindsRequest,
    ) -> Result<Vec<u8>, Error> {
        let notes: HashMap<usize, String> = self.with_view(|view| {
            let records = view.open_records();
            records
                .map(|open| (open.position, open.record.note.clone()))
                .collect()
        })?;
        let note = |position| notes.get(&position).cloned().unwrap_or_default();
        let finds = Find::all(&self.catalogue.collection, &self.judgements(scope)?, note)?;
        let export = FindsExport(&finds);
        let file = match request.format {
            Format::Csv => export.sheet().to_file(FileFormat::Csv),
            Format::Xlsx => export.sheet().to_file(FileFormat::Xlsx),
            Format::Jsonl => export.sheet().to_file(FileFormat::Jsonl),
            Format::Ris => Ok(export.ris().into_bytes()),
            Format::Zip => zip_texts(export),
        };
        file.map_err(Error::refused)
    }

    /// As CSV, in the order that the page has.
    pub(crate) fn export_concordance(
        &self,
        scope: &Scope,
        request: SearchRequest,
    ) -> Result<Vec<u8>, Error> {
        let hits = self.hits(scope, &request.query)?;
        let too_many = || {
            Error::refused("that is too many lines to save from the page; use “oldbailey search”")
        };
        if hits.is_thinned() {
            return Err(too_many());
        }
        let sorted = hits.matches(request.sort)?;
        let columns = CONCORDANCE_COLUMNS.map(String::from).into();
        let mut csv = TableWriter::new(Vec::new(), FileFormat::Csv, columns, true);
        let mut written = 0;
        for (place, &position) in hits.in_order(request.sort)?.iter().enumerate() {
            let Concordance { document, lines } = match sorted {
                Some(sorted) => hits.search.line(&sorted[place], CONTEXT)?,
                None => hits.search.concordance(position, CONTEXT)?,
            };
            written += lines.len();
            if written > MOST_LINES {
                return Err(too_many());
            }
            let date = document.date.as_ref().map(ToString::to_string);
            for line in &lines {
                let row = concordance_row(&document, date.as_deref(), line);
                csv.write(&row).map_err(Error::refused)?;
            }
        }
        csv.end().map_err(Error::refused)
    }
}

fn zip_texts(export: FindsExport) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in export.text_files() {
        zip.start_file(format!("texts/{}", file.name), SimpleFileOptions::default())?;
        zip.write_all(file.text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
