//! What a command is told about its run.

use std::path::PathBuf;

use crate::flags::GivenFlags;

/// What a command knows besides its arguments.
pub(crate) struct Context {
    /// The corpus to read when no other is given, named or downloaded.
    pub(crate) fallback_corpus: Option<PathBuf>,
    /// Makes the definition of every command and flag.
    pub(crate) program: fn() -> clap::Command,
    pub(crate) flags: GivenFlags,
}
