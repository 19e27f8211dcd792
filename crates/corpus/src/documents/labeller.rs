//! Gives trials their offences or categories as labels.

use super::document::Document;
use super::reader::DocumentReader;
use crate::text::keep_distinct;
use crate::{Error, Names, Offence};

/// Applies a reader's [`label`](DocumentReader::label) and [`offences`](DocumentReader::offences)
/// to trials, including those that were read earlier with their cases kept.
///
/// ```
/// use oldbailey_corpus::{Case, Document, DocumentReader, TrialLabeller};
///
/// let case = Case { offences: vec!["theft/burglary".into()], ..Case::default() };
/// let mut trial = Document { case: Some(case), ..Document::default() };
/// let reader = DocumentReader { label: Some("category".into()), ..DocumentReader::default() };
/// assert!(TrialLabeller::new(&reader, [])?.label(&mut trial));
/// assert_eq!(trial.labels, ["theft"]);
/// # Ok::<(), oldbailey_corpus::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TrialLabeller {
    level: Option<Level>,
    /// The offences and categories that count, in their proper spelling; all if there are none.
    wanted: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
enum Level {
    Offence,
    Category,
}

impl TrialLabeller {
    /// The reader may name any offence of the Proceedings, or any of those `found` in the trials.
    pub fn new<'a>(
        reader: &DocumentReader,
        found: impl IntoIterator<Item = &'a Offence>,
    ) -> Result<Self, Error> {
        Ok(Self {
            level: reader.label.as_deref().map(Level::named).transpose()?,
            wanted: Names::with_offences(found).resolve_all(&reader.offences)?,
        })
    }

    /// Sets a document's labels from its case, and says whether the reader would keep it.
    ///
    /// One with no case, such as an account, is kept only if no labels or offences are asked for.
    pub fn label(&self, document: &mut Document) -> bool {
        let Some(case) = &document.case else {
            return self.level.is_none() && self.wanted.is_empty();
        };
        let mut offences = case.offences.iter().filter(|it| self.is_wanted(it));
        let mut labels: Vec<&str> = match self.level {
            None => return self.wanted.is_empty() || offences.next().is_some(),
            Some(Level::Offence) => offences.map(Offence::as_str).collect(),
            Some(Level::Category) => offences.map(Offence::category).collect(),
        };
        keep_distinct(&mut labels);
        document.labels = labels.into_iter().map(str::to_owned).collect();
        document.is_labelled = true;
        true
    }

    fn is_wanted(&self, offence: &Offence) -> bool {
        self.wanted.is_empty() || self.wanted.iter().any(|name| offence.falls_under(name))
    }
}

impl Level {
    fn named(name: &str) -> Result<Self, Error> {
        match name.trim().to_lowercase().as_str() {
            "offence" | "offences" | "offense" => Ok(Self::Offence),
            "category" | "categories" => Ok(Self::Category),
            _ => Err(Error::TrialLabel(name.to_owned())),
        }
    }
}
