//! The settings for reading trials.

use crate::{Dates, Encoding, Hide, Progress};

/// Reads trials from sessions papers, folders of them, zips and release 9's single-trial files.
///
/// Papers are parsed in parallel, on the current `rayon` pool.
#[derive(Clone, Debug, Default)]
pub struct TrialReader {
    /// What to leave out of the text.
    pub hide: Hide,
    /// Which trials to keep.
    pub dates: Dates,
    /// Whether to save time and memory by leaving out spans, charges, victims and occupations.
    pub skip_details: bool,
    /// Whether to leave out those details, and defendants, verdicts and sentences too.
    pub offences_only: bool,
    /// Whether to list a bad file and go on, instead of stopping at it.
    pub skip_bad_files: bool,
    /// The files' encoding.
    pub encoding: Encoding,
    /// Who to tell as files are read.
    pub progress: Progress,
}
