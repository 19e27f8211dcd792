//! Enough of every document to know it by, which is what labels and projects are matched against.

use oldbailey_corpus::{Document, opening_words};
use rayon::prelude::*;

use crate::collection::Collection;
use crate::error::Error;

/// What the cache knows them by. The number must rise whenever they change.
const NAME: &str = "previews 1";
const OPENING_CHARACTERS: usize = 250;
const DOCUMENTS_PER_BLOCK: usize = 4096;

impl Collection {
    /// Every document, without its labels. A user's document may have nothing but its text to tell it
    /// from the rest, so it has all of that. A trial has only its first words, and no case.
    pub fn previews(&self) -> Result<Vec<Document>, Error> {
        let encode = |positions: Vec<usize>| {
            let previews: Result<Vec<_>, Error> =
                positions.into_iter().map(|it| self.preview(it)).collect();
            Ok(postcard::to_vec(&previews?).expect("documents are plain data"))
        };
        let make = || {
            (0..self.len())
                .into_par_iter()
                .chunks(DOCUMENTS_PER_BLOCK)
                .map(encode)
                .collect()
        };
        let decode = |block: Vec<u8>| -> Vec<Document> {
            postcard::from_bytes(&block).expect("the blocks are as they were made")
        };
        let blocks: Vec<Vec<Document>> = self
            .derived(NAME, make)?
            .into_par_iter()
            .map(decode)
            .collect();
        let mut previews = Vec::with_capacity(self.len());
        previews.extend(blocks.into_iter().flatten());
        Ok(previews)
    }

    fn preview(&self, position: usize) -> Result<Document, Error> {
        let mut document = Document {
            text: self.text(position)?,
            labels: Vec::new(),
            is_labelled: false,
            case: None,
            ..self.details(position)?
        };
        if document.origin.is_old_bailey() {
            document.text = opening_words(&document.text, OPENING_CHARACTERS);
            document.file = None;
        }
        Ok(document)
    }
}
