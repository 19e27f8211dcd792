//! The documents that are open, and the ways to look one up.

use std::collections::HashMap;

use oldbailey_corpus::{Document, Origin, opening_words};
use oldbailey_index::Collection;
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use crate::error::Error;
use crate::project::schema::v2::{self, Citation, Corpus, Digest, Population};

/// How many texts a project remembers, to recognise a subset of its documents by.
const SAMPLED_TEXTS: usize = 1000;
const OPENING_CHARACTERS: usize = 200;

/// The documents to be read.
#[derive(Clone, Debug, Default)]
pub struct Material {
    /// Each with an id of its own.
    pub documents: Collection,
    /// Where they came from, in a line. An audit keeps it, to say what its bound is about.
    pub description: String,
    /// The names of their files or folders. By these a project knows another period of the same
    /// table, with which it has no document in common.
    pub inputs: Vec<String>,
    /// Whether they are made-up trials, which must not be counted with real ones.
    pub invented: bool,
    /// The credit and licence to show with their text.
    pub credit: Option<String>,
}

/// The material, indexed. A document's *position* is its place in [`Catalogue::documents`].
pub(crate) struct Catalogue {
    pub collection: Collection,
    /// The collection's [previews](Collection::previews), in which a trial has only its first words.
    pub documents: Vec<Document>,
    pub credit: Option<String>,
    /// What a project records about them.
    pub corpus: Corpus,
    by_id: HashMap<String, usize>,
    /// By position; trials have none.
    digests: Vec<Option<Digest>>,
    /// The positions that have a digest, sorted by it.
    by_digest: Vec<usize>,
    /// The texts of the input's rows that are not open, by their ids.
    left_out: HashMap<String, Digest>,
}

impl Catalogue {
    pub(crate) fn new(material: Material) -> Result<Self, Error> {
        let documents = material.documents.previews()?;
        let mut by_id = HashMap::with_capacity(documents.len());
        for (position, document) in documents.iter().enumerate() {
            if by_id.insert(document.id.clone(), position).is_some() {
                return Err(Error::DuplicateId(document.id.clone()));
            }
        }

        let digests: Vec<Option<Digest>> = documents.par_iter().map(digest).collect();
        let mut by_digest: Vec<usize> = (0..documents.len())
            .filter(|&position| digests[position].is_some())
            .collect();
        by_digest.sort_by_key(|&position| digests[position]);
        let mut sample: Vec<Digest> = by_digest.iter().filter_map(|&it| digests[it]).collect();
        sample.dedup();
        sample.truncate(SAMPLED_TEXTS);
        sample.shrink_to_fit();

        let corpus = Corpus {
            population: Population {
                description: material.description,
                documents: documents.len(),
                ids: Digest::of_ids(documents.iter().map(|document| document.id.as_str())),
            },
            inputs: material.inputs,
            trials: by_digest.len() < documents.len(),
            invented: material.invented,
            sample,
            schema_1_texts: None,
        };
        let mut left_out = HashMap::new();
        for document in material.documents.own_documents_left_out()? {
            left_out.insert(document.id, Digest::of_text(&document.text));
        }
        Ok(Self {
            left_out,
            collection: material.documents,
            documents,
            credit: material.credit,
            corpus,
            by_id,
            digests,
            by_digest,
        })
    }

    pub(crate) fn find(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub(crate) fn position(&self, id: &str) -> Result<usize, Error> {
        self.find(id).ok_or_else(|| Error::UnknownId(id.to_owned()))
    }

    /// The user's documents that have this text, in order.
    pub(super) fn with_text(&self, digest: Digest) -> &[usize] {
        let wanted = Some(digest);
        let start = self
            .by_digest
            .partition_point(|&position| self.digests[position] < wanted);
        let end = self
            .by_digest
            .partition_point(|&position| self.digests[position] <= wanted);
        &self.by_digest[start..end]
    }

    /// Whether the cited row is in the input just as it was, but not among the open documents.
    pub(super) fn has_left_out(&self, citation: &Citation) -> bool {
        let text = self.left_out.get(&citation.id);
        text.is_some_and(|&text| citation.text.is_none_or(|cited| cited == text))
    }

    pub(super) fn opening(&self, position: usize) -> String {
        opening_words(&self.documents[position].text, OPENING_CHARACTERS)
    }

    /// Whether the document has the text that was cited, as far as that can be told.
    pub(super) fn has_cited_text(&self, position: usize, citation: &Citation) -> bool {
        let Some(digest) = self.digests[position] else {
            return true;
        };
        match citation.text {
            Some(cited) => cited == digest,
            None if citation.origin == v2::Origin::Trial => true,
            None => citation.opening == self.opening(position),
        }
    }

    pub(super) fn citation(&self, position: usize) -> Citation {
        let document = &self.documents[position];
        let text = self.digests[position];
        Citation {
            id: document.id.clone(),
            origin: match document.origin {
                Origin::Trial | Origin::Account => v2::Origin::Trial,
                Origin::Named => v2::Origin::Named,
                Origin::Numbered => v2::Origin::Numbered,
            },
            date: document.date.as_ref().map(ToString::to_string),
            link: document.link.clone(),
            opening: self.opening(position),
            text,
            has_copies: text.is_some_and(|digest| self.with_text(digest).len() > 1),
        }
    }

    /// Changes whenever one of the user's ids comes to stand for another text.
    pub(crate) fn digest_of_texts(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for &position in &self.by_digest {
            hasher.update(self.documents[position].id.as_bytes());
            hasher.update(&self.digests[position].unwrap_or_default().0.to_le_bytes());
        }
        hasher.digest()
    }
}

fn digest(document: &Document) -> Option<Digest> {
    (!document.origin.is_old_bailey()).then(|| Digest::of_text(&document.text))
}
