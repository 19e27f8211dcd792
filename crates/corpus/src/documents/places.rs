//! Where documents came from, for messages.

use super::stream::{DocumentStream, Place};

/// Where each document came from.
pub(super) struct Places<'a> {
    pub(super) stream: &'a DocumentStream,
    pub(super) by_document: &'a [Place],
}

impl Places<'_> {
    pub(super) fn describe(&self, document: usize) -> String {
        self.stream.describe(self.by_document[document])
    }

    pub(super) fn is_row(&self, document: usize) -> bool {
        self.by_document[document].line.is_some()
    }
}
