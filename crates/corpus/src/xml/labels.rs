//! Pairs the categories and subcategories of a trial's offences, verdicts or sentences.

use super::element::Topic;
use crate::Term;
use crate::offences::KNOWN_OFFENCES;

/// An offence, verdict or sentence, and where the file gives it.
pub(super) struct Label {
    pub(super) term: Term,
    /// The id of the description that has it, if ids are being read.
    pub(super) description: String,
    /// How many descriptions of its topic had started by then, since ids are not always unique.
    pub(super) number: usize,
}

/// A description can hold several pairs, and a category can serve several subcategories.
pub(super) struct Descriptions {
    topic: Topic,
    labels: Vec<Label>,
    /// The ids of the descriptions that are open.
    open: Vec<String>,
    started: usize,
    category: Option<String>,
    subcategory: Option<String>,
}

impl Descriptions {
    pub(super) fn new(topic: Topic) -> Self {
        Self {
            topic,
            labels: Vec::new(),
            open: Vec::new(),
            started: 0,
            category: None,
            subcategory: None,
        }
    }

    pub(super) fn open_description(&mut self, id: String) {
        self.end_pair();
        self.open.push(id);
        self.started += 1;
    }

    pub(super) fn close_description(&mut self) {
        self.end_pair();
        self.open.pop();
    }

    pub(super) fn category(&mut self, value: String) {
        if self.category.is_some() {
            self.end_pair();
        }
        self.category = Some(value);
    }

    pub(super) fn subcategory(&mut self, value: String) {
        if self.subcategory.is_some() {
            let category = self.category.clone();
            self.end_pair();
            self.category = category;
        }
        self.subcategory = Some(value);
    }

    pub(super) fn finish(mut self) -> Vec<Label> {
        self.end_pair();
        self.labels
    }

    fn end_pair(&mut self) {
        let subcategory = self.subcategory.take().filter(|it| says_something(it));
        let Some(category) = self.category.take().filter(|it| !it.is_empty()) else {
            return;
        };
        let name = match (self.topic, subcategory) {
            (Topic::Offence, subcategory) => offence_name(&category, subcategory.as_deref()),
            (_, Some(subcategory)) => [category, subcategory].join("/"),
            (_, None) => category,
        };
        self.labels.push(Label {
            term: name.into(),
            description: self.open.last().cloned().unwrap_or_default(),
            number: self.started,
        });
    }
}

/// The terms of `labels` in order, each once.
pub(super) fn distinct_terms(labels: &[Label]) -> Vec<Term> {
    let mut terms = labels.iter().map(|label| label.term.clone()).collect();
    crate::text::keep_distinct(&mut terms);
    terms
}

/// An offence in the spelling of release 7.2. One with no subcategory is `other`.
fn offence_name(category: &str, subcategory: Option<&str>) -> String {
    let name = [category, subcategory.unwrap_or("other")].join("/");
    match KNOWN_OFFENCES
        .iter()
        .find(|known| known.eq_ignore_ascii_case(&name))
    {
        Some(&known) => known.to_owned(),
        None => name,
    }
}

/// Release 9 writes `theftOther` and `guiltyNoDetail` where release 7.2 has `other` or nothing.
fn says_something(subcategory: &str) -> bool {
    !(matches!(subcategory, "" | "no_subcategory")
        || subcategory.ends_with("NoDetail")
        || subcategory.ends_with("Other"))
}
