//! The documents that a model learns from.

use oldbailey_bayes::Example;
use oldbailey_features::Row;

use crate::Labels;

/// A row as the learners take it.
pub(crate) fn borrow_row(row: &Row) -> oldbailey_bayes::Row<'_> {
    oldbailey_bayes::Row {
        features: &row.features,
        values: &row.values,
    }
}

/// Some documents of a collection, to learn from.
#[derive(Clone, Copy)]
pub(crate) struct Training<'a> {
    /// The rows and labels of the whole collection.
    pub(crate) rows: &'a [Row],
    pub(crate) labels: &'a Labels,
    pub(crate) documents: &'a [usize],
}

impl<'a> Training<'a> {
    pub(crate) fn examples(&self) -> Vec<Example<'a>> {
        assert_eq!(
            self.rows.len(),
            self.labels.documents(),
            "each document needs its labels"
        );
        let example = |&document: &usize| Example {
            row: borrow_row(&self.rows[document]),
            labels: self.labels.of(document),
        };
        self.documents.iter().map(example).collect()
    }
}

/// The features that some training documents have. A collection's rows have others too, which a
/// model of those documents would not know.
pub(crate) struct KnownFeatures {
    is_known: Vec<bool>,
}

impl KnownFeatures {
    pub(crate) fn of(training: Training<'_>) -> Self {
        let mut is_known = Vec::new();
        for &document in training.documents {
            for &feature in &training.rows[document].features {
                if feature as usize >= is_known.len() {
                    is_known.resize(feature as usize + 1, false);
                }
                is_known[feature as usize] = true;
            }
        }
        Self { is_known }
    }

    /// The row as that model would see it.
    pub(crate) fn part_of(&self, row: &Row) -> Row {
        let (mut features, mut values) = (Vec::new(), Vec::new());
        for (&feature, &value) in row.features.iter().zip(&row.values) {
            if self.is_known.get(feature as usize) == Some(&true) {
                features.push(feature);
                values.push(value);
            }
        }
        Row {
            features: features.into(),
            values: values.into(),
        }
    }
}
