//! Keeps what another crate has worked out from a collection, beside it in the cache.

use std::io;

use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use crate::cache::Kind;
use crate::collection::Collection;
use crate::error::Error;
use crate::store::{BlockReader, BlockWriter, Damage, Extent};

impl Collection {
    /// The blocks of bytes that `make` gives for this very view. If the collection is in the cache,
    /// they are kept there too, so `make` must depend on nothing else. `name` says what they are, and
    /// must change whenever `make` does.
    pub fn derived(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<Vec<Vec<u8>>, Error>,
    ) -> Result<Vec<Vec<u8>>, Error> {
        let Some(cached) = &self.index.cached else {
            return make();
        };
        let mut hasher = Xxh3::new();
        hasher.update(format!("{:x} {name} {}", cached.key, self.hide).as_bytes());
        for number in self.numbers.iter() {
            hasher.update(&number.to_le_bytes());
        }
        let key = hasher.digest128();

        let kept = cached.cache.open(key, Kind::Derived);
        if let Ok(blocks) = kept.and_then(|reader| read_blocks(&reader)) {
            return Ok(blocks);
        }
        let blocks = make()?;
        let keep = || {
            let (writer, draft) = cached.cache.begin(key, Kind::Derived)?;
            write_blocks(writer, &blocks)?;
            cached.cache.keep(draft)
        };
        if let Err(error) = keep() {
            cached.cache.report_failure(&error);
        }
        Ok(blocks)
    }
}

fn read_blocks(reader: &BlockReader) -> Result<Vec<Vec<u8>>, Damage> {
    let extents: Vec<Extent> = reader.last()?;
    extents.into_par_iter().map(|it| reader.bytes(it)).collect()
}

fn write_blocks(mut writer: BlockWriter, blocks: &[Vec<u8>]) -> io::Result<()> {
    let mut extents = Vec::new();
    for block in blocks {
        let mut chunk = writer.chunk(block.len() + size_of::<u64>());
        let extent = chunk.add_bytes(block);
        extents.push(extent.after(writer.write(chunk)?));
    }
    writer.finish(&extents).map(drop)
}
