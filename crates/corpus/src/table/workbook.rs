//! The rows of an xlsx workbook.

use std::fs::File;
use std::io::{BufReader, Seek};

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};

use super::header::{Wanted, column_letters, key, likely_header};
use super::record::Record;
use super::shown::Formats;
use crate::problem::Fault;
use crate::{Problem, limits};

type Workbook = Xlsx<BufReader<File>>;

const TOO_LARGE: Problem = Problem::TooLarge {
    what: "the unpacked workbook",
    limit: limits::WORKBOOK_BYTES,
};

/// Where a cell is, counted from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    row: u32,
    column: u32,
}

struct Cell {
    place: Place,
    text: String,
}

pub(super) struct Sheet {
    /// The cells still to be read. Blank ones are left out, so that a far one costs nothing.
    cells: std::vec::IntoIter<Cell>,
    /// The formulas whose values were not saved.
    uncalculated: Vec<Place>,
}

/// A sheet that has the wanted columns.
struct Candidate {
    name: String,
    title_rows: usize,
}

impl Sheet {
    /// The sheet called `name`, or else the only one with the wanted columns, from its header on.
    pub(super) fn open(
        file: File,
        name: Option<&str>,
        wanted: Option<&Wanted>,
    ) -> Result<Self, Problem> {
        let mut workbook = open_within_limit(file)?;
        let Candidate { name, title_rows } = choose_sheet(&mut workbook, name, wanted)?;
        let mut contents = Contents::load(&mut workbook, &name, usize::MAX)?;
        let merged = workbook.merge_cells_by_sheet_name(&name).map_err(damaged)?;
        contents.fill_down(&merged)?;
        let mut sheet = Self {
            cells: contents.cells.into_iter(),
            uncalculated: Vec::new(),
        };
        if contents.has_valueless_cells {
            sheet.uncalculated = uncalculated_formulas(&mut workbook, &name)?;
        }
        for _ in 0..title_rows {
            sheet.read(&mut Record::default());
        }
        Ok(sheet)
    }

    /// The first few of the rows still to be read.
    pub(super) fn head(&self) -> Vec<Record> {
        first_rows(self.cells.as_slice())
    }

    /// Reads the next row; `false` at the end.
    pub(super) fn read(&mut self, record: &mut Record) -> bool {
        let Some(row) = rows(self.cells.as_slice()).next() else {
            return false;
        };
        fill(record, row);
        let count = row.len();
        self.cells.nth(count - 1);
        true
    }

    /// Refuses a formula with no saved value in one of `columns`, below the line of the header.
    pub(super) fn check_formulas(
        &self,
        columns: &[Option<usize>],
        header: u64,
    ) -> Result<(), Fault> {
        for place in &self.uncalculated {
            let (line, column) = (u64::from(place.row) + 1, place.column as usize);
            if line > header && columns.contains(&Some(column)) {
                let cell = format!("{}{line}", column_letters(column));
                return Err(Problem::Uncalculated(cell).on_line(line));
            }
        }
        Ok(())
    }
}

fn rows(cells: &[Cell]) -> impl Iterator<Item = &[Cell]> {
    cells.chunk_by(|a, b| a.place.row == b.place.row)
}

fn first_rows(cells: &[Cell]) -> Vec<Record> {
    let mut records = Vec::new();
    for row in rows(cells).take(limits::TITLE_ROWS + 1) {
        let mut record = Record::default();
        fill(&mut record, row);
        records.push(record);
    }
    records
}

fn fill(record: &mut Record, row: &[Cell]) {
    record.clear();
    for cell in row {
        record.line = u64::from(cell.place.row) + 1;
        let column = cell.place.column as usize;
        if (record.len()..limits::COLUMNS).contains(&column) {
            while record.len() < column {
                record.end_cell();
            }
            record.push(cell.text.as_bytes());
        }
    }
}

/// Names the files that are most often found under a workbook's name.
pub(super) fn check_start(head: &[u8]) -> Result<(), Problem> {
    match head {
        [b'P', b'K', ..] => Ok(()),
        [] => Err(Problem::Empty),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(Problem::Unsupported(
            "this workbook has a password, or is in Excel's old format; save it as plain xlsx or CSV",
        )),
        _ => Err(Problem::Unsupported(
            "this is not an xlsx workbook, whatever its name; if it is CSV, end its name with .csv",
        )),
    }
}

fn open_within_limit(mut file: File) -> Result<Workbook, Problem> {
    let archive = zip::ZipArchive::new(&file).map_err(damaged)?;
    let sizes =
        (0..archive.len()).filter_map(|index| Some(archive.by_index_data(index).ok()?.size()));
    if sizes.fold(0, u64::saturating_add) > limits::WORKBOOK_BYTES {
        return Err(TOO_LARGE);
    }
    file.rewind()?;
    Workbook::new(BufReader::new(file)).map_err(damaged)
}

fn choose_sheet(
    workbook: &mut Workbook,
    name: Option<&str>,
    wanted: Option<&Wanted>,
) -> Result<Candidate, Problem> {
    let mut names = Vec::new();
    for sheet in workbook.sheets_metadata() {
        let is_meant = match name {
            Some(name) => key(name) == key(&sheet.name),
            None => sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible,
        };
        if is_meant {
            names.push(sheet.name.clone());
        }
    }
    if names.is_empty() {
        return Err(Problem::WhichSheet(workbook.sheet_names()));
    }

    let mut candidates = Vec::new();
    let mut widest_header = Vec::new();
    for name in names {
        let head = first_rows(&Contents::load(workbook, &name, limits::TITLE_ROWS + 1)?.cells);
        let header = likely_header(head.iter()).map_or_else(Vec::new, Record::names);
        if header.len() > widest_header.len() {
            widest_header = header;
        }
        let title_rows = match wanted {
            Some(wanted) => wanted.header_among(head.iter()),
            None => (!head.is_empty()).then_some(0),
        };
        if let Some(title_rows) = title_rows {
            candidates.push(Candidate { name, title_rows });
        }
    }
    match candidates.len() {
        0 => Err(wanted.map_or(Problem::Empty, |wanted| wanted.missing_from(widest_header))),
        1 => Ok(candidates.remove(0)),
        _ => Err(Problem::WhichSheet(
            candidates.into_iter().map(|sheet| sheet.name).collect(),
        )),
    }
}

/// The cells of a sheet that are not blank, in order.
#[derive(Default)]
struct Contents {
    cells: Vec<Cell>,
    bytes: u64,
    /// Whether any cell is in the file but has no value.
    has_valueless_cells: bool,
}

impl Contents {
    fn load(workbook: &mut Workbook, name: &str, most_rows: usize) -> Result<Self, Problem> {
        let counts_from_1904 = workbook.has_1904_epoch();
        let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        let formats = Formats::new(reader.styles(), counts_from_1904);
        let mut contents = Self::default();
        let mut rows = 0;
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            contents.has_valueless_cells |= *cell.get_value() == DataRef::Empty;
            let text = formats.show(cell.get_value(), style);
            if text.trim().is_empty() {
                continue;
            }
            let (row, column) = cell.get_position();
            if contents
                .cells
                .last()
                .is_none_or(|last| last.place.row != row)
            {
                rows += 1;
            }
            if rows > most_rows {
                break;
            }
            contents.add(Place { row, column }, text)?;
        }
        contents.cells.sort_by_key(|cell| cell.place);
        Ok(contents)
    }

    fn add(&mut self, place: Place, text: String) -> Result<(), Problem> {
        // One stored string can fill any number of cells.
        self.bytes += (size_of::<Cell>() + text.len()) as u64;
        if self.bytes > limits::WORKBOOK_BYTES {
            return Err(TOO_LARGE);
        }
        self.cells.push(Cell { place, text });
        Ok(())
    }

    /// Gives a cell that is merged over several rows to each of them that holds anything else.
    fn fill_down(&mut self, merged: &[Dimensions]) -> Result<(), Problem> {
        let filled_rows: Vec<u32> = rows(&self.cells).map(|row| row[0].place.row).collect();
        let stored = self.cells.len();
        for area in merged {
            let ((row, column), (last_row, _)) = (area.start, area.end);
            let Ok(top) =
                self.cells[..stored].binary_search_by_key(&Place { row, column }, |it| it.place)
            else {
                continue;
            };
            let below = &filled_rows[filled_rows.partition_point(|&it| it <= row)..];
            for &row in below.iter().take_while(|&&it| it <= last_row) {
                self.add(Place { row, column }, self.cells[top].text.clone())?;
            }
        }
        // LibreOffice can keep a cell's old value under a merge. The one that shows must be first.
        self.cells.rotate_left(stored);
        self.cells.sort_by_key(|cell| cell.place);
        Ok(())
    }
}

/// Programs that write workbooks often leave formulas for a spreadsheet to work out.
fn uncalculated_formulas(workbook: &mut Workbook, name: &str) -> Result<Vec<Place>, Problem> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut places = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            let (row, column) = cell.pos;
            places.push(Place { row, column });
        }
    }
    Ok(places)
}

fn damaged(error: impl std::error::Error) -> Problem {
    Problem::Workbook(crate::opening_words(&error.to_string(), 200))
}
