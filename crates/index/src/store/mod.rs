//! A collection as bytes: the same blocks, whether they are in memory or in the cache.
//!
//! | Blocks | Hold |
//! |---|---|
//! | Four for each document | Its fields; its text; its tagged spans; its tokens and paragraphs |
//! | One for each distinct token | Its postings: the documents that have it |
//! | The last | The directory: where every other block is, and how each token is spelled |

mod analysed;
mod blocks;
mod builder;
mod dictionary;
mod directory;
mod packed;
mod reader;

pub(crate) use self::analysed::Analysed;
pub(crate) use self::blocks::{BlockReader, BlockWriter, Damage, Extent};
pub(crate) use self::builder::Builder;
pub(crate) use self::dictionary::{Compound, Dictionary};
pub(crate) use self::directory::{Days, Entry};
pub(crate) use self::reader::Store;
