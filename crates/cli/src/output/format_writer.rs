//! What the writers of all formats have in common.

use anyhow::Result;

use super::{Cell, Destination};

/// The writing of one format. The header waits for the first row, so that a run that fails early
/// prints nothing.
pub(super) trait FormatWriter {
    fn write(&mut self, cells: &[Cell]) -> Result<()>;

    /// Writes what is left.
    fn end(self: Box<Self>) -> Result<Destination>;
}
