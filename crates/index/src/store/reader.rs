//! Reads a store's blocks, each when it is needed.

use fixedbitset::FixedBitSet;
use oldbailey_corpus::{Document, Span};

use super::analysed::Analysed;
use super::blocks::{BlockReader, Damage, Extent};
use super::dictionary::Dictionary;
use super::directory::{Directory, Entry};

/// Documents are known here by their *numbers*, which count from 0 in the order of the input.
pub(crate) struct Store {
    blocks: BlockReader,
    pub entries: Vec<Entry>,
    pub dictionary: Dictionary,
    postings: Vec<Extent>,
}

impl Store {
    pub(crate) fn open(blocks: BlockReader) -> Result<Self, Damage> {
        let directory = blocks.last()?;
        Self::new(blocks, directory)
    }

    pub(super) fn new(blocks: BlockReader, directory: Directory) -> Result<Self, Damage> {
        let dictionary = Dictionary::new(directory.dictionary).ok_or(Damage)?;
        if dictionary.len() != directory.postings.len() {
            return Err(Damage);
        }
        Ok(Self {
            blocks,
            entries: directory.documents,
            dictionary,
            postings: directory.postings,
        })
    }

    /// The document without its text and spans.
    pub(crate) fn details(&self, number: usize) -> Result<Document, Damage> {
        self.blocks.read(self.entries[number].details)
    }

    pub(crate) fn text(&self, number: usize) -> Result<String, Damage> {
        let bytes = self.blocks.bytes(self.entries[number].text)?;
        let text = simdutf8::basic::from_utf8(&bytes).or(Err(Damage))?;
        Ok(text.to_owned())
    }

    pub(crate) fn spans(&self, number: usize) -> Result<Vec<Span>, Damage> {
        self.blocks.read(self.entries[number].spans)
    }

    pub(crate) fn analysed(&self, number: usize) -> Result<Analysed, Damage> {
        let analysed: Analysed = self.blocks.read(self.entries[number].analysed)?;
        if !analysed.is_sound(self.dictionary.len()) {
            return Err(Damage);
        }
        Ok(analysed)
    }

    /// The numbers of the documents that have any of the tokens.
    pub(crate) fn documents_with(&self, tokens: &[u32]) -> Result<FixedBitSet, Damage> {
        let mut documents = FixedBitSet::with_capacity(self.entries.len());
        for &token in tokens {
            let gaps: Vec<u32> = self.blocks.read(self.postings[token as usize])?;
            let mut number = 0;
            for gap in gaps {
                number += gap as usize;
                if number >= documents.len() {
                    return Err(Damage);
                }
                documents.insert(number);
            }
        }
        Ok(documents)
    }
}
