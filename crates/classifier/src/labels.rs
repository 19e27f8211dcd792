//! The labels of a collection's documents, by name and by number.

use std::collections::BTreeSet;

use oldbailey_bayes::Labelling;

use crate::error::{Error, MOST_LABELS};

/// Which labels each document has. Labels are numbered in the order of their names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labels {
    labelling: Labelling,
    names: Vec<String>,
    /// By label: which labels it competes with.
    families: Vec<u32>,
    /// Every document's labels, end to end, and where each document's start.
    numbers: Vec<u32>,
    starts: Vec<usize>,
}

impl Labels {
    /// The most different labels that there may be.
    pub const MOST: usize = MOST_LABELS;

    /// One class for each document. Their probabilities will sum to 1.
    ///
    /// # Errors
    /// If there are more than [`MOST`](Self::MOST) classes.
    pub fn classes<'a>(classes: impl IntoIterator<Item = &'a str>) -> Result<Self, Error> {
        let documents = classes.into_iter().map(|class| vec![class]).collect();
        Self::new(documents, Labelling::Classes)
    }

    /// Any number of labels for each document. Each will have a probability of its own.
    ///
    /// # Errors
    /// If there are more than [`MOST`](Self::MOST) labels.
    pub fn sets<'a, S: IntoIterator<Item = &'a str>>(
        sets: impl IntoIterator<Item = S>,
    ) -> Result<Self, Error> {
        let documents = sets.into_iter().map(Vec::from_iter).collect();
        Self::new(documents, Labelling::Sets)
    }

    fn new(documents: Vec<Vec<&str>>, labelling: fn(usize) -> Labelling) -> Result<Self, Error> {
        let mut names = BTreeSet::new();
        names.extend(documents.iter().flatten().copied());
        if names.len() > Self::MOST {
            return Err(Error::TooManyLabels(names.len()));
        }
        let names = Vec::from_iter(names);
        let mut numbers = Vec::new();
        let mut starts = vec![0];
        for mut labels in documents {
            labels.sort_unstable();
            labels.dedup();
            for label in labels {
                numbers.push(names.partition_point(|&name| name < label) as u32);
            }
            starts.push(numbers.len());
        }
        Ok(Self {
            labelling: labelling(names.len()),
            families: vec![0; names.len()],
            names: names.into_iter().map(str::to_owned).collect(),
            numbers,
            starts,
        })
    }

    /// Says which labels are rivals: those to which `family` gives the same number. In sets,
    /// `nbsvm` leans toward a label when none of its rivals fits. By default all are rivals.
    pub fn with_families(self, family: impl Fn(&str) -> u32) -> Self {
        Self {
            families: self.names.iter().map(|name| family(name)).collect(),
            ..self
        }
    }

    /// Whether these are classes or sets.
    pub fn labelling(&self) -> Labelling {
        self.labelling
    }

    /// The labels' names, by number.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The number of documents.
    pub fn documents(&self) -> usize {
        self.starts.len() - 1
    }

    /// One document's labels, in rising order.
    #[inline]
    pub fn of(&self, document: usize) -> &[u32] {
        &self.numbers[self.starts[document]..self.starts[document + 1]]
    }

    /// Whether a document has a label.
    #[inline]
    pub fn has(&self, document: usize, label: usize) -> bool {
        self.of(document).contains(&(label as u32))
    }

    /// How many of `documents` have each label.
    pub fn counts(&self, documents: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut counts = vec![0; self.names.len()];
        for document in documents {
            for &label in self.of(document) {
                counts[label as usize] += 1;
            }
        }
        counts
    }

    /// Checks that every label has documents both with it and without it.
    ///
    /// # Errors
    /// If there are no labels, or one is on every document.
    pub fn check_learnable(&self) -> Result<(), Error> {
        let counts = self.counts(0..self.documents());
        match counts.iter().position(|&count| count == self.documents()) {
            Some(label) => Err(Error::OneClass(self.names[label].clone())),
            None if counts.is_empty() => Err(Error::NoLabels),
            None => Ok(()),
        }
    }

    /// Whether a model of these labels is large, and keeps every thread busy by itself. Such
    /// models are trained one at a time.
    pub(crate) fn are_many(&self) -> bool {
        self.names.len() > 128
    }

    pub(crate) fn families(&self) -> &[u32] {
        &self.families
    }
}
