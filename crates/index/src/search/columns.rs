//! Which of a user's columns a name stands for.

use std::collections::BTreeSet;

use oldbailey_corpus::Document;
use oldbailey_features::without_accents;

use crate::error::FieldError;

/// The names of the columns that some documents have.
pub(crate) struct Columns<'a> {
    documents: &'a [Document],
    pub names: BTreeSet<&'a str>,
}

impl<'a> Columns<'a> {
    pub(crate) fn of(documents: &'a [Document]) -> Self {
        let mut names = BTreeSet::new();
        for cell in documents.iter().flat_map(|document| &document.fields) {
            names.insert(cell.name.as_str());
        }
        Self { documents, names }
    }

    /// Each spelling of the column that is meant, since two files may spell it in two ways. Names that
    /// are alike in one table, such as `cost £` and `cost $`, are different columns.
    pub(crate) fn meant_by(&self, name: &str) -> Result<Vec<String>, FieldError> {
        let plain = plain_name(name);
        let alike = self.names.iter().filter(|it| plain_name(it) == plain);
        let mut alike: Vec<String> = alike.map(|&it| it.to_owned()).collect();
        let has_several = |document: &Document| {
            let cells = document.fields.iter();
            let mut names = cells.map(|it| &it.name).filter(|it| alike.contains(it));
            names
                .next()
                .is_some_and(|first| names.any(|it| it != first))
        };
        if alike.len() < 2 || !self.documents.iter().any(has_several) {
            return Ok(alike);
        }
        let is_exact = |column: &String| column.to_lowercase() == name.trim().to_lowercase();
        if !alike.iter().any(is_exact) {
            return Err(FieldError::Ambiguous {
                name: name.to_owned(),
                columns: alike,
            });
        }
        alike.retain(is_exact);
        Ok(alike)
    }
}

/// A field's name without its case, spaces and marks, so that `place_of_birth:` finds "Place of birth".
pub(crate) fn plain_name(name: &str) -> String {
    let lower = name.to_lowercase();
    without_accents(&lower).replace(|c: char| !c.is_alphanumeric(), "")
}
