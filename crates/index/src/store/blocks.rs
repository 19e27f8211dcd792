//! Checksummed blocks of bytes, in a file or in memory.
//!
//! Each block is checked as it is read, so that a search pays only for what it touches. Checksums
//! are seeded with the store's key, so that no block of another corpus or version can pass.

use std::fs::File;
use std::io::{self, Write};

use positioned_io::ReadAt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const CHECKSUM_BYTES: usize = size_of::<u64>();
/// A store ends with the start of its last block, which leads to the others.
const FOOTER_BYTES: u64 = size_of::<u64>() as u64;

/// Stored bytes that are not what was written.
#[derive(Debug)]
pub(crate) struct Damage;

/// Where a block is. Its checksum follows it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Extent {
    start: u64,
    length: u32,
}

impl Extent {
    /// Where the block is once its chunk has been written at `chunk_start`.
    pub(crate) fn after(self, chunk_start: u64) -> Self {
        Self {
            start: chunk_start + self.start,
            ..self
        }
    }
}

/// Some blocks that one thread has made ready to write.
pub(crate) struct Chunk {
    bytes: Vec<u8>,
    key: u64,
}

impl Chunk {
    pub(crate) fn add_bytes(&mut self, bytes: &[u8]) -> Extent {
        let start = self.bytes.len();
        self.bytes.extend_from_slice(bytes);
        self.seal(start)
    }

    pub(crate) fn add(&mut self, value: &impl Serialize) -> Extent {
        let start = self.bytes.len();
        postcard::to_extend(value, &mut self.bytes).expect("stored types are plain data");
        self.seal(start)
    }

    fn seal(&mut self, start: usize) -> Extent {
        let length = self.bytes.len() - start;
        let checksum = xxh3_64_with_seed(&self.bytes[start..], self.key);
        self.bytes.extend(checksum.to_le_bytes());
        Extent {
            start: start as u64,
            length: length.try_into().expect("a document is far below 4 GiB"),
        }
    }
}

enum Medium {
    File(File),
    /// In order of their starts.
    Memory(Vec<HeldChunk>),
}

struct HeldChunk {
    start: u64,
    bytes: Box<[u8]>,
}

pub(crate) struct BlockWriter {
    blocks: BlockReader,
}

impl BlockWriter {
    pub(crate) fn in_memory() -> Self {
        Self::new(Medium::Memory(Vec::new()), 0)
    }

    /// The file must be empty, and open for reading too.
    pub(crate) fn to_file(file: File, key: u64) -> Self {
        Self::new(Medium::File(file), key)
    }

    fn new(medium: Medium, key: u64) -> Self {
        let length = 0;
        let blocks = BlockReader {
            medium,
            key,
            length,
        };
        Self { blocks }
    }

    pub(crate) fn chunk(&self, capacity: usize) -> Chunk {
        Chunk {
            bytes: Vec::with_capacity(capacity),
            key: self.blocks.key,
        }
    }

    /// Returns where the chunk starts.
    pub(crate) fn write(&mut self, Chunk { bytes, .. }: Chunk) -> io::Result<u64> {
        let start = self.blocks.length;
        self.blocks.length += bytes.len() as u64;
        match &mut self.blocks.medium {
            Medium::File(file) => file.write_all(&bytes)?,
            Medium::Memory(chunks) => chunks.push(HeldChunk {
                start,
                bytes: bytes.into(),
            }),
        }
        Ok(start)
    }

    /// Writes the block that [`BlockReader::last`] gives.
    pub(crate) fn finish(mut self, last: &impl Serialize) -> io::Result<BlockReader> {
        let mut chunk = self.chunk(0);
        chunk.add(last);
        chunk.bytes.extend(self.blocks.length.to_le_bytes());
        self.write(chunk)?;
        Ok(self.blocks)
    }
}

pub(crate) struct BlockReader {
    medium: Medium,
    key: u64,
    length: u64,
}

impl BlockReader {
    pub(crate) fn of_file(file: File, key: u64) -> Result<Self, Damage> {
        Ok(Self {
            length: file.metadata().or(Err(Damage))?.len(),
            medium: Medium::File(file),
            key,
        })
    }

    pub(crate) fn last<T: DeserializeOwned>(&self) -> Result<T, Damage> {
        let footer_start = self.length.checked_sub(FOOTER_BYTES).ok_or(Damage)?;
        let footer = self.unchecked_bytes(footer_start, FOOTER_BYTES)?;
        let start = u64::from_le_bytes(footer.try_into().or(Err(Damage))?);
        let checked_length = footer_start.checked_sub(start).ok_or(Damage)?;
        let length = checked_length
            .checked_sub(CHECKSUM_BYTES as u64)
            .ok_or(Damage)?;
        let length = length.try_into().or(Err(Damage))?;
        self.read(Extent { start, length })
    }

    pub(crate) fn read<T: DeserializeOwned>(&self, extent: Extent) -> Result<T, Damage> {
        postcard::from_bytes(&self.bytes(extent)?).or(Err(Damage))
    }

    pub(crate) fn bytes(&self, extent: Extent) -> Result<Vec<u8>, Damage> {
        let length = u64::from(extent.length) + CHECKSUM_BYTES as u64;
        let mut bytes = self.unchecked_bytes(extent.start, length)?;
        let (block, checksum) = bytes.split_last_chunk().ok_or(Damage)?;
        if xxh3_64_with_seed(block, self.key) != u64::from_le_bytes(*checksum) {
            return Err(Damage);
        }
        bytes.truncate(block.len());
        Ok(bytes)
    }

    fn unchecked_bytes(&self, start: u64, length: u64) -> Result<Vec<u8>, Damage> {
        if start.saturating_add(length) > self.length {
            return Err(Damage);
        }
        match &self.medium {
            Medium::File(file) => {
                let mut bytes = vec![0; length as usize];
                file.read_exact_at(start, &mut bytes).or(Err(Damage))?;
                Ok(bytes)
            }
            Medium::Memory(chunks) => {
                let chunk = &chunks[chunks.partition_point(|chunk| chunk.start <= start) - 1];
                let offset = (start - chunk.start) as usize;
                Ok(chunk.bytes[offset..][..length as usize].to_vec())
            }
        }
    }
}
