//! The folder in which parsed corpora are kept.
//!
//! An entry is named after the contents of its input, so it can be missing but never stale. It is
//! written under another name and then renamed, so processes need no lock.

mod fingerprint;
mod folder;

pub(crate) use self::fingerprint::fingerprint;
pub(crate) use self::folder::Kind;
pub use self::folder::{Cache, CacheEvent, CacheUsage};
