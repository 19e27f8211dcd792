//! A view of an index: some of its documents, perhaps with parts of their text hidden.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use oldbailey_corpus::{Decade, Document, Hide, Origin, Trial, TrialLabeller};
use oldbailey_features::{Analyser, Tokeniser, Tokens};
use rayon::prelude::*;

use crate::error::Error;
use crate::index::Index;
use crate::store::{Analysed, Dictionary, Entry};
use crate::tabulate::Periods;

/// The number of a token that is in no dictionary.
const UNKNOWN_TOKEN: u32 = u32::MAX;

/// Documents with their text, tokens, tagged spans and fields.
///
/// A document is known by its *position*, which counts from 0. Clones, subsets and views that hide
/// text all share one copy of the documents. A collection from the cache reads each part when it is
/// asked for, and so has little in memory.
#[derive(Clone)]
pub struct Collection {
    pub(crate) index: Arc<Index>,
    /// By position: the document's number in the index, rising.
    pub(crate) numbers: Arc<[u32]>,
    pub(crate) hide: Hide,
    /// Trials in the cache have no labels, since those depend on what is to be learned.
    labeller: Option<Arc<TrialLabeller>>,
    /// By position, once they have all been asked for.
    details: Arc<OnceLock<Vec<Document>>>,
}

impl Collection {
    pub(crate) fn whole(index: Index) -> Self {
        Self {
            numbers: (0..index.store().entries.len() as u32).collect(),
            index: Arc::new(index),
            hide: Hide::default(),
            labeller: None,
            details: Arc::default(),
        }
    }

    /// A collection of bare texts, whose ids count from 1.
    pub fn of_texts(texts: &[impl AsRef<str>]) -> Self {
        let documents = (1_usize..).zip(texts).map(|(number, text)| Document {
            id: number.to_string(),
            text: text.as_ref().to_owned(),
            ..Document::default()
        });
        documents.collect()
    }

    /// How many documents it has.
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// Whether it has no documents.
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    /// Whether any document is a made-up trial, as the sample's are.
    pub fn is_invented(&self) -> bool {
        (0..self.len()).any(|position| self.entry(position).invented)
    }

    /// Whether any document is a trial.
    pub fn has_trials(&self) -> bool {
        (0..self.len()).any(|position| self.entry(position).origin == Origin::Trial)
    }

    /// Whether every document is a trial.
    pub fn has_only_trials(&self) -> bool {
        (0..self.len()).all(|position| self.entry(position).origin == Origin::Trial)
    }

    /// Whether any document is one of the Ordinary's Accounts.
    pub fn has_accounts(&self) -> bool {
        (0..self.len()).any(|position| self.entry(position).origin == Origin::Account)
    }

    /// The same documents, with these parts of the trials left out of their text and tokens.
    pub fn hiding(&self, hide: Hide) -> Self {
        Self {
            hide,
            ..self.clone()
        }
    }

    /// What is left out of the trials' text.
    pub fn hidden(&self) -> Hide {
        self.hide
    }

    /// The documents at these positions, which must rise.
    pub(crate) fn subset(&self, positions: &[usize]) -> Self {
        Self {
            numbers: positions.iter().map(|&it| self.numbers[it]).collect(),
            details: Arc::default(),
            ..self.clone()
        }
    }

    /// All the documents of its index.
    pub(crate) fn unnarrowed(&self) -> Self {
        Self {
            numbers: (0..self.index.store().entries.len() as u32).collect(),
            details: Arc::default(),
            ..self.clone()
        }
    }

    pub(crate) fn labelled_by(&self, labeller: TrialLabeller) -> Self {
        Self {
            labeller: Some(Arc::new(labeller)),
            details: Arc::default(),
            ..self.clone()
        }
    }

    /// A document with its id, date and fields, but without its text and spans, which is quicker to read.
    pub fn details(&self, position: usize) -> Result<Document, Error> {
        let number = self.number(position);
        let mut document = self.index.read(|store| store.details(number))?;
        if let Some(labeller) = &self.labeller {
            labeller.label(&mut document);
        }
        Ok(document)
    }

    /// The [`details`](Self::details) of every document. They are read once, and then kept.
    pub fn all_details(&self) -> Result<&[Document], Error> {
        if let Some(details) = self.details.get() {
            return Ok(details);
        }
        let details = self.for_all(|position| self.details(position))?;
        Ok(self.details.get_or_init(|| details))
    }

    /// The user's own documents that this view leaves out. A row with no id of its own is known by its
    /// text, and one of these may have the same text as a document that is in view.
    pub fn own_documents_left_out(&self) -> Result<Vec<Document>, Error> {
        let entries = (0..).zip(&self.index.store().entries);
        let is_left_out = |(number, entry): &(u32, &Entry)| {
            !entry.origin.is_old_bailey() && self.numbers.binary_search(number).is_err()
        };
        let others = Self {
            numbers: entries
                .filter(is_left_out)
                .map(|(number, _)| number)
                .collect(),
            details: Arc::default(),
            ..self.clone()
        };
        others.documents()
    }

    /// A document's text.
    pub fn text(&self, position: usize) -> Result<String, Error> {
        if self.hides_text() {
            return Ok(self.document(position)?.text);
        }
        self.whole_text(position)
    }

    /// A document with its text.
    pub fn document(&self, position: usize) -> Result<Document, Error> {
        let mut document = self.whole_document(position)?;
        if self.hides_text() && !document.spans.is_empty() {
            let spans = std::mem::take(&mut document.spans);
            document.text = self.hide.apply(&document.text, &spans);
        }
        Ok(document)
    }

    /// How many words and marks a document has, with any that are hidden.
    pub fn length(&self, position: usize) -> usize {
        self.entry(position).tokens as usize
    }

    /// Every [`document`](Self::document).
    pub fn documents(&self) -> Result<Vec<Document>, Error> {
        self.for_all(|position| self.document(position))
    }

    /// A document as a trial, if it is one.
    pub fn trial(&self, position: usize) -> Result<Option<Trial>, Error> {
        let mut trial = self.whole_document(position)?.into_trial();
        if let Some(trial) = &mut trial {
            trial.hide(self.hide);
        }
        Ok(trial)
    }

    /// The [trials](Self::trial) a decade at a time, earliest first.
    pub fn decades(&self) -> impl Iterator<Item = Result<Decade, Error>> + use<> {
        let mut positions: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for position in 0..self.len() {
            let entry = self.entry(position);
            if let (Origin::Trial, Some(days)) = (entry.origin, entry.days) {
                let decade = Periods::Every(10).around(days).map(|years| *years.start());
                positions.entry(decade).or_default().push(position);
            }
        }
        let whole = self.clone();
        positions.into_values().map(move |positions| {
            let decade = whole.subset(&positions);
            let trials = decade.for_all(|position| decade.trial(position))?;
            Ok(Decade {
                trials: trials.into_iter().flatten().collect(),
                share: decade.len() as f64 / whole.len() as f64,
            })
        })
    }

    /// Every document's tokens, to make features from.
    pub fn tokens(&self) -> Result<Tokens, Error> {
        if self.hides_text() {
            return Ok(self.for_all(|it| self.text(it))?.into_iter().collect());
        }
        let texts = self.for_all(|position| Ok(self.analysed(position)?.into_numbered()))?;
        let dictionary = self.dictionary();
        let spelling = |token| dictionary.spelling(token);
        Ok(Tokens::from_numbered(texts, dictionary.len(), spelling))
    }

    pub(crate) fn hides_text(&self) -> bool {
        !self.hide.is_nothing()
    }

    pub(crate) fn number(&self, position: usize) -> usize {
        self.numbers[position] as usize
    }

    pub(crate) fn entry(&self, position: usize) -> &Entry {
        &self.index.store().entries[self.number(position)]
    }

    pub(crate) fn dictionary(&self) -> &Dictionary {
        &self.index.store().dictionary
    }

    /// The tokens of the [`text`](Self::text), by their numbers in the dictionary.
    pub(crate) fn analysed(&self, position: usize) -> Result<Analysed, Error> {
        let number = self.number(position);
        let whole = self.index.read(|store| store.analysed(number))?;
        if !self.hides_text() {
            return Ok(whole);
        }

        let document = self.document(position)?;
        let mut tokeniser = Tokeniser::new(Analyser::default(), document.text.len());
        let mut shown = Analysed::new(&mut tokeniser, &document.text, document.origin);
        // What is left of a word that is partly hidden is no word of the document, and so is unknown.
        let with_spelling = |&token: &u32| (self.dictionary().spelling(token), token);
        let known: HashMap<&str, u32> = whole.tokens.iter().map(with_spelling).collect();
        let lexicon = tokeniser.into_lexicon();
        let number_of = |word| known.get(word).copied().unwrap_or(UNKNOWN_TOKEN);
        let numbering: Vec<u32> = lexicon.words().map(number_of).collect();
        for token in &mut shown.tokens {
            *token = numbering[*token as usize];
        }
        Ok(shown)
    }

    fn whole_document(&self, position: usize) -> Result<Document, Error> {
        let number = self.number(position);
        Ok(Document {
            text: self.whole_text(position)?,
            spans: self.index.read(|store| store.spans(number))?,
            ..self.details(position)?
        })
    }

    fn whole_text(&self, position: usize) -> Result<String, Error> {
        let number = self.number(position);
        self.index.read(|store| store.text(number))
    }

    fn for_all<T: Send + Default>(
        &self,
        read: impl Fn(usize) -> Result<T, Error> + Send + Sync,
    ) -> Result<Vec<T>, Error> {
        // Collecting results straight into a vector would gather them in pieces, and copy those.
        let mut failure = OnceLock::new();
        let read_or_note = |position| {
            read(position)
                .map_err(|error| failure.set(error))
                .unwrap_or_default()
        };
        let values = (0..self.len()).into_par_iter().map(read_or_note).collect();
        failure.take().map_or(Ok(values), Err)
    }
}

impl FromIterator<Document> for Collection {
    fn from_iter<I: IntoIterator<Item = Document>>(documents: I) -> Self {
        Self::whole(Index::in_memory(documents))
    }
}

impl From<Vec<Document>> for Collection {
    fn from(documents: Vec<Document>) -> Self {
        documents.into_iter().collect()
    }
}

impl<const N: usize> From<[Document; N]> for Collection {
    fn from(documents: [Document; N]) -> Self {
        documents.into_iter().collect()
    }
}

impl Default for Collection {
    fn default() -> Self {
        Self::from([])
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collection")
            .field("documents", &self.len())
            .field("hide", &self.hide)
            .finish_non_exhaustive()
    }
}
