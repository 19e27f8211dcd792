//! The learners, on rows of numbers.

mod naive;
mod plain;
mod random;
mod svm;

use oldbailey_bayes::{Example, Row};

#[derive(Clone, Debug)]
struct Document {
    features: Vec<u32>,
    values: Vec<f32>,
    labels: Vec<u32>,
}

impl Document {
    fn row(&self) -> Row<'_> {
        Row {
            features: &self.features,
            values: &self.values,
        }
    }

    fn example(&self) -> Example<'_> {
        Example {
            row: self.row(),
            labels: &self.labels,
        }
    }
}

fn examples(documents: &[Document]) -> Vec<Example<'_>> {
    documents.iter().map(Document::example).collect()
}
