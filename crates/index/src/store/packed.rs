//! Numbers in as few bits as the largest needs. Unpacking them takes a fraction of a nanosecond each,
//! which is what lets a search scan tokens instead of keeping their positions.

use bitpacking::{BitPacker, BitPacker4x};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const GROUP: usize = BitPacker4x::BLOCK_LEN;

#[derive(Serialize, Deserialize)]
struct Packed<'a> {
    bits: u8,
    #[serde(with = "serde_bytes")]
    groups: &'a [u8],
    /// Those that don't fill a group.
    rest: Vec<u32>,
}

pub(super) fn serialize<S: Serializer>(numbers: &[u32], serializer: S) -> Result<S::Ok, S::Error> {
    let packer = BitPacker4x::new();
    let highest = numbers.iter().fold(1, |any, number| any | number);
    let bits = highest.ilog2() as u8 + 1;
    let group_bytes = BitPacker4x::compressed_block_size(bits);
    let (groups, rest) = numbers.as_chunks::<GROUP>();
    let mut bytes = vec![0; groups.len() * group_bytes];
    for (group, packed) in groups.iter().zip(bytes.chunks_mut(group_bytes)) {
        packer.compress(group, packed, bits);
    }
    let packed = Packed {
        bits,
        groups: &bytes,
        rest: rest.to_vec(),
    };
    packed.serialize(serializer)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<u32>, D::Error> {
    let Packed { bits, groups, rest } = Packed::deserialize(deserializer)?;
    if !(1..=32).contains(&bits) {
        return Err(de::Error::custom("a number has 1 to 32 bits"));
    }
    let packer = BitPacker4x::new();
    let groups = groups.chunks_exact(BitPacker4x::compressed_block_size(bits));
    let grouped = groups.len() * GROUP;
    let mut numbers = vec![0; grouped + rest.len()];
    for (packed, group) in groups.zip(numbers.chunks_mut(GROUP)) {
        packer.decompress(packed, group, bits);
    }
    numbers[grouped..].copy_from_slice(&rest);
    Ok(numbers)
}
