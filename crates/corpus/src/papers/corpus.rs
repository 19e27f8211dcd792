//! All the trials of some inputs.

use crate::{BadFile, Inventory, Trial};

/// Trials in an order that does not depend on how their files were given.
#[derive(Debug)]
pub struct Corpus {
    /// By date, then file name, then place in the file. A trial given twice is here once, and
    /// one that is dated before the sessions paper that holds it goes by the paper's date.
    pub trials: Vec<Trial>,
    /// The bad files that were passed over, by path.
    pub skipped: Vec<BadFile>,
    /// How many papers were found, including those of other dates and those skipped.
    pub papers: usize,
}

impl Corpus {
    /// Whether any of the trials is made up, as the sample's are.
    pub fn is_invented(&self) -> bool {
        self.trials.iter().any(|trial| trial.invented)
    }

    /// 32 hexadecimal digits that change with any trial's id, date, offences or text as read.
    pub fn fingerprint(&self) -> String {
        Inventory::of(&self.trials).fingerprint()
    }
}
