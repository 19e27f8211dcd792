//! The rows of an xlsx workbook.

use std::fs::File;
use std::io::{BufReader, Seek};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use jiff::Span;
use jiff::civil::date;

use super::header::{Wanted, key, likely_header};
use super::record::Record;
use crate::{Problem, limits};

type Workbook = Xlsx<BufReader<File>>;

/// Only the cells that hold something, so that a stray one far away costs nothing.
pub(super) struct Sheet {
    cells: std::iter::Peekable<std::vec::IntoIter<((u32, u32), String)>>,
}

impl Sheet {
    /// The sheet called `name`, or else the only one with the wanted columns, from its header on.
    pub(super) fn open(
        mut file: File,
        name: Option<&str>,
        wanted: Option<&Wanted>,
    ) -> Result<Self, Problem> {
        let limit = limits::WORKBOOK_BYTES;
        let archive = zip::ZipArchive::new(&file).map_err(damaged)?;
        let sizes =
            (0..archive.len()).filter_map(|index| Some(archive.by_index_data(index).ok()?.size()));
        if sizes.fold(0, u64::saturating_add) > limit {
            return Err(Problem::TooLarge {
                what: "the unpacked workbook",
                limit,
            });
        }
        file.rewind()?;
        let mut workbook = Workbook::new(BufReader::new(file)).map_err(damaged)?;
        let sheets = workbook
            .sheets_metadata()
            .iter()
            .filter(|sheet| match name {
                Some(name) => key(name) == key(&sheet.name),
                None => sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible,
            });
        let sheets: Vec<String> = sheets.map(|sheet| sheet.name.clone()).collect();
        if sheets.is_empty() {
            return Err(Problem::WhichSheet(workbook.sheet_names()));
        }

        let (mut tables, mut columns) = (Vec::new(), Vec::new());
        for name in sheets {
            let head = Self::load(&mut workbook, &name, limits::TITLE_ROWS + 1)?.into_rows();
            let titles = match wanted {
                Some(wanted) => wanted.header_among(head.iter()),
                None => (!head.is_empty()).then_some(0),
            };
            let names = likely_header(head.iter())
                .map(Record::names)
                .unwrap_or_default();
            if names.len() > columns.len() {
                columns = names;
            }
            tables.extend(titles.map(|titles| (name, titles)));
        }
        match &tables[..] {
            [] => Err(wanted.map_or(Problem::Empty, |wanted| wanted.missing_from(columns))),
            [(name, titles)] => {
                let mut sheet = Self::load(&mut workbook, name, usize::MAX)?;
                for _ in 0..*titles {
                    sheet.read(&mut Record::default(), 0);
                }
                Ok(sheet)
            }
            _ => Err(Problem::WhichSheet(
                tables.into_iter().map(|(name, _)| name).collect(),
            )),
        }
    }

    fn load(workbook: &mut Workbook, name: &str, most_rows: usize) -> Result<Self, Problem> {
        let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        let mut cells: Vec<((u32, u32), String)> = Vec::new();
        let (mut rows, mut bytes, limit) = (0, 0, limits::WORKBOOK_BYTES);
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let (place, text) = (cell.get_position(), text_of(cell.get_value()));
            if text.trim().is_empty() {
                continue;
            }
            rows += usize::from(cells.last().is_none_or(|((row, _), _)| *row != place.0));
            // One stored string can fill any number of cells.
            bytes += text.len() as u64;
            if rows > most_rows {
                break;
            } else if bytes > limit {
                return Err(Problem::TooLarge {
                    what: "the unpacked workbook",
                    limit,
                });
            }
            cells.push((place, text));
        }
        cells.sort_by_key(|(place, _)| *place);
        Ok(Self {
            cells: cells.into_iter().peekable(),
        })
    }

    fn into_rows(mut self) -> Vec<Record> {
        let mut record = Record::default();
        std::iter::from_fn(|| {
            self.read(&mut record, limits::COLUMNS)
                .then(|| record.clone())
        })
        .collect()
    }

    /// Reads the first `width` cells of the next row; `false` at the end.
    pub(super) fn read(&mut self, record: &mut Record, width: usize) -> bool {
        let Some(&((row, _), _)) = self.cells.peek() else {
            return false;
        };
        record.clear();
        record.line = u64::from(row) + 1;
        while let Some(((_, column), text)) = self.cells.next_if(|(place, _)| place.0 == row) {
            if (record.len()..width).contains(&(column as usize)) {
                (record.len()..column as usize).for_each(|_| record.end_cell());
                record.push(text.as_bytes());
            }
        }
        true
    }
}

/// A cell as Excel would write it to CSV, but with dates year first.
fn text_of(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) if time.is_duration() || time.as_f64() > 3e6 => {
            time.as_f64().to_string()
        }
        // Excel has no dates before 1900; other spreadsheets count backwards from its day zero.
        DataRef::DateTime(time) if time.as_f64() < 1.0 => Span::new()
            .try_days(time.as_f64().floor() as i64)
            .and_then(|days| date(1899, 12, 30).checked_add(days))
            .map_or_else(|_| time.as_f64().to_string(), |day| day.to_string()),
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
    }
}

fn damaged(error: impl std::error::Error) -> Problem {
    Problem::Workbook(crate::opening_words(&error.to_string(), 200))
}
