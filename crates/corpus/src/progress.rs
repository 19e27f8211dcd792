//! Telling a caller how far the reading has got.

use std::fmt;
use std::sync::Arc;

/// Is told how many files have been read and how many there are, from any thread.
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<dyn Fn(usize, usize) + Send + Sync>>);

impl Progress {
    /// Calls `report(read, total)` after each file.
    pub fn new(report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(report)))
    }

    pub(crate) fn report(&self, read: usize, total: usize) {
        if let Some(report) = &self.0 {
            report(read, total);
        }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Progress")
    }
}
