//! Model files. Every call into `bincode` is here.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 8 | The magic number |
//! | 4 | The format version |
//! | 8 | The length of the body |
//! | 4 | The CRC-32 of the version and the body |
//! | the rest | The body |
//!
//! Numbers are little-endian. This envelope is the same in every version, so that a damaged file
//! can always be told from a newer one.

mod stored;

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use bincode::config::{self, Config};
use serde::Deserialize;

use self::stored::{ModelV1, ModelV2};
use crate::{Error, FileProblem, Model};

const MAGIC: [u8; 8] = *b"\x89OBMODEL";
const VERSION: u32 = 2;
const LARGEST_BODY: usize = 1 << 31;

fn encoding() -> impl Config {
    config::standard()
        .with_fixed_int_encoding()
        .with_limit::<LARGEST_BODY>()
}

fn checksum(version: u32, body: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&version.to_le_bytes());
    hasher.update(body);
    hasher.finalize()
}

impl Model {
    /// Writes the model to a file. What was there stays until the new file is complete.
    ///
    /// # Errors
    /// If the file can't be written, or the model is larger than 2 GiB.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let save = |path| {
            let mut file = AtomicWriteFile::open(path)?;
            self.write(&mut file)?;
            Ok(file.commit()?)
        };
        save(path.as_ref()).map_err(|problem| Error::File {
            path: path.as_ref().into(),
            problem,
        })
    }

    /// Reads a model from a file.
    ///
    /// # Errors
    /// If the file can't be read, is no model, is cut off or damaged, or is from a newer version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let model = File::open(&path)
            .map_err(FileProblem::Io)
            .and_then(Self::read);
        model.map_err(|problem| Error::File {
            path: path.as_ref().into(),
            problem,
        })
    }

    /// Writes the bytes of a model file.
    ///
    /// # Errors
    /// As for [`save`](Self::save).
    pub fn write(&self, mut to: impl Write) -> Result<(), FileProblem> {
        let _span = tracing::info_span!("write").entered();
        let body = bincode::serde::encode_to_vec(ModelV2::store(self), encoding());
        let body = body
            .ok()
            .filter(|it| it.len() <= LARGEST_BODY)
            .ok_or(FileProblem::TooLarge)?;
        to.write_all(&MAGIC)?;
        to.write_all(&VERSION.to_le_bytes())?;
        to.write_all(&(body.len() as u64).to_le_bytes())?;
        to.write_all(&checksum(VERSION, &body).to_le_bytes())?;
        Ok(to.write_all(&body)?)
    }

    /// Reads the bytes of a model file, to their end.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn read(mut from: impl Read) -> Result<Self, FileProblem> {
        if next(&mut from, FileProblem::NotAModel)? != MAGIC {
            return Err(FileProblem::NotAModel);
        }
        let version = u32::from_le_bytes(next(&mut from, FileProblem::CutOff)?);
        let length = u64::from_le_bytes(next(&mut from, FileProblem::CutOff)?);
        let expected = u32::from_le_bytes(next(&mut from, FileProblem::CutOff)?);
        if length > LARGEST_BODY as u64 {
            return Err(FileProblem::Damaged);
        }
        // The buffer grows with the bytes that are there, not with the length that is claimed.
        let mut body = Vec::new();
        from.take(length + 1).read_to_end(&mut body)?;
        if checksum(version, &body) != expected || body.len() as u64 != length {
            let is_short = (body.len() as u64) < length && checksum(version, &body) != expected;
            return Err(if is_short {
                FileProblem::CutOff
            } else {
                FileProblem::Damaged
            });
        }
        let stored = match version {
            0 => None,
            1 => decode::<ModelV1>(&body).map(ModelV2::from),
            VERSION => decode::<ModelV2>(&body),
            newer => return Err(FileProblem::Newer(newer)),
        };
        stored
            .and_then(ModelV2::restore)
            .ok_or(FileProblem::Damaged)
    }
}

fn next<const N: usize>(
    from: &mut impl Read,
    if_missing: FileProblem,
) -> Result<[u8; N], FileProblem> {
    let mut bytes = Vec::new();
    from.take(N as u64).read_to_end(&mut bytes)?;
    bytes.try_into().map_err(|_| if_missing)
}

fn decode<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Option<T> {
    let (stored, used) = bincode::serde::borrow_decode_from_slice(body, encoding()).ok()?;
    (used == body.len()).then_some(stored)
}
