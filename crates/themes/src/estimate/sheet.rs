//! A sample in a spreadsheet, which carries its own design.
//!
//! The design is cut into as many pieces as there are rows, and each row has one, with its number. So
//! the rows can be sorted, none can be added or lost unnoticed, and no cell hints at a row's band.

use foldhash::{HashMap, HashSet};
use oldbailey_corpus::Origin;
use oldbailey_index::Collection;
use xxhash_rust::xxh3::xxh3_64;

use super::error::SampleError;
use super::result::Estimate;
use super::sample::Sample;
use super::stored::{SampleV1, SheetV1};
use crate::label::Label;
use crate::labels::{LabelRow, LabelTable, may_have_become, opening};

/// Starts every cell, and names the format.
const VERSION: &str = "s1";

/// A sample whose documents are known by their ids, and what it was drawn from.
#[derive(Clone, Debug)]
pub struct SampleSheet {
    /// The sample.
    pub sample: Sample<String>,
    /// The documents that it was drawn from, in a line.
    pub description: String,
    /// The seed of the draw.
    pub seed: u64,
    /// Which of a project's samples it is, from 1, if a project has recorded it.
    pub number: Option<usize>,
}

/// One row's part of the design.
struct Piece {
    /// A checksum of the whole, which tells one sample from another.
    sample: u32,
    row: usize,
    rows: usize,
    bytes: Vec<u8>,
}

impl SampleSheet {
    /// The cell `design` for each drawn document, in the order of [`Sample::drawn`].
    pub fn design_cells(&self, drawn_from: &Collection) -> Result<Vec<String>, SampleError> {
        let stored = SheetV1 {
            sample: SampleV1::store(self.sample.clone()),
            description: self.description.clone(),
            documents: drawn_from.len(),
            digest: digest(drawn_from)?,
            seed: self.seed,
            number: self.number,
        };
        let bytes = postcard::to_vec(&stored).expect("a design is plain data");
        let (sample, rows) = (crc32fast::hash(&bytes), self.sample.drawn().len());
        let piece = |row: usize| Piece {
            sample,
            row,
            rows,
            bytes: bytes[row * bytes.len() / rows..(row + 1) * bytes.len() / rows].to_vec(),
        };
        Ok((0..rows).map(|row| piece(row).to_cell()).collect())
    }

    /// What these labels say, among which are the sample's own. A document that had been read before
    /// the draw keeps the label that it had then, unless they give another.
    pub fn estimate(&self, labels: &[Label]) -> Estimate {
        let today: HashMap<&str, Option<bool>> = labels
            .iter()
            .map(|it| (it.id.as_str(), it.relevant))
            .collect();
        self.sample
            .estimate(|id, at_draw| today.get(id.as_str()).copied().flatten().or(at_draw))
    }

    /// Reads the design from a sample's table, and checks that the rows are just those that were drawn
    /// from this collection. Any ids that a spreadsheet has changed are put right in the table.
    pub fn read(table: &mut LabelTable, collection: &Collection) -> Result<Self, SampleError> {
        let pieces = read_pieces(table)?;
        let mut in_order: Vec<&Piece> = pieces.iter().collect();
        in_order.sort_by_key(|piece| piece.row);
        let bytes: Vec<u8> = in_order.iter().flat_map(|it| &it.bytes).copied().collect();
        let altered = || SampleError::AlteredDesign(table.place(&table.rows[0]));
        let stored: SheetV1 = postcard::from_bytes(&bytes).map_err(|_| altered())?;
        let sample = stored.sample.restore();
        let sample = sample
            .filter(|it| it.drawn.len() == pieces.len())
            .ok_or_else(altered)?;

        if (stored.documents, stored.digest) != (collection.len(), digest(collection)?) {
            return Err(SampleError::OtherDocuments {
                table: table.name().to_owned(),
                drawn_from: stored.documents,
                description: stored.description,
                documents: collection.len(),
            });
        }
        for (place, piece) in pieces.iter().enumerate() {
            let (row, id) = (&table.rows[place], sample.drawn[piece.row].document.clone());
            if row.label.id != id && !may_have_become(&id, &row.label.id) {
                let place = table.place(row);
                return Err(SampleError::AlteredId { place, id });
            }
            table.rows[place].label.id = id;
        }
        table.has_exact_ids = true;
        Ok(Self {
            sample,
            description: stored.description,
            seed: stored.seed,
            number: stored.number,
        })
    }
}

/// Each row's piece, provided that they are all the pieces of one design.
fn read_pieces(table: &LabelTable) -> Result<Vec<Piece>, SampleError> {
    let name = || table.name().to_owned();
    if table.rows.iter().all(|row| row.design.is_empty()) {
        return Err(SampleError::NotASample(name()));
    }
    let mut pieces: Vec<Piece> = Vec::new();
    let mut seen = HashSet::default();
    for row in &table.rows {
        let piece = read_piece(table, row)?;
        if pieces
            .first()
            .is_some_and(|it| (it.sample, it.rows) != (piece.sample, piece.rows))
        {
            return Err(SampleError::OtherSample(table.place(row)));
        }
        if !seen.insert(piece.row) {
            return Err(SampleError::RepeatedRow(table.place(row)));
        }
        pieces.push(piece);
    }
    if pieces.len() < pieces[0].rows {
        return Err(SampleError::DeletedRows {
            table: name(),
            left: pieces.len(),
            drawn: pieces[0].rows,
        });
    }
    Ok(pieces)
}

fn read_piece(table: &LabelTable, row: &LabelRow) -> Result<Piece, SampleError> {
    let cell = row.design.to_lowercase();
    if cell.is_empty() {
        return Err(SampleError::AddedRow(table.place(row)));
    }
    let altered = || SampleError::AlteredDesign(table.place(row));
    let (body, checksum) = cell.rsplit_once('_').ok_or_else(altered)?;
    if checksum != checksum_of(body) {
        return Err(altered());
    }
    match body.split_once('_') {
        Some((VERSION, fields)) => Piece::from_fields(fields).ok_or_else(altered),
        _ => Err(SampleError::Version(table.name().to_owned())),
    }
}

fn checksum_of(body: &str) -> String {
    format!("{:08x}", crc32fast::hash(body.as_bytes()))
}

impl Piece {
    fn to_cell(&self) -> String {
        let Self {
            sample, row, rows, ..
        } = self;
        let body = format!(
            "{VERSION}_{sample}_{row}_{rows}_{}",
            hex::encode(&self.bytes)
        );
        format!("{body}_{}", checksum_of(&body))
    }

    fn from_fields(fields: &str) -> Option<Self> {
        let mut fields = fields.split('_');
        let piece = Self {
            sample: fields.next()?.parse().ok()?,
            row: fields.next()?.parse().ok()?,
            rows: fields.next()?.parse().ok()?,
            bytes: hex::decode(fields.next()?).ok()?,
        };
        (piece.row < piece.rows).then_some(piece)
    }
}

/// Names a set of documents, in any order. A row number says nothing by itself, so it goes with the
/// first words of its text.
fn digest(collection: &Collection) -> Result<u64, SampleError> {
    let mut sum = 0_u64;
    for document in collection.previews()? {
        let mut name = document.id;
        if document.origin == Origin::Numbered {
            name += &opening(&document.text);
        }
        sum = sum.wrapping_add(xxh3_64(name.as_bytes()));
    }
    Ok(sum)
}
