//! Documents' texts apart from the rest of them, for when they may be too many to hold.

use std::path::Path;
use std::vec;

use super::document::{Document, Documents};
use super::merge::digest;
use super::reader::DocumentReader;
use super::stream::DocumentStream;
use super::{Inputs, checks};
use crate::feed::is_stdin;
use crate::{Error, Progress};

/// The text of each document in turn, from [`Inputs::read_apart`].
pub struct Texts(Source);

enum Source {
    Held(vec::IntoIter<String>),
    Reread {
        stream: Box<DocumentStream>,
        /// By row: the digest of its text, unless it was merged into an earlier row.
        digests: vec::IntoIter<Option<u128>>,
    },
}

impl Inputs {
    /// Gives what [`read`](Self::read) gives, with the texts taken out of the documents.
    ///
    /// If the texts come to more than `most_bytes`, they are not held, but read again as they are asked
    /// for. A pipe can't be read again, so its texts are always held.
    pub fn read_apart(self, most_bytes: usize) -> Result<(Documents, Texts), Error> {
        let paths = self.paths().to_vec();
        let again = DocumentReader {
            progress: Progress::default(),
            ..self.reader().clone()
        };
        let can_reread = |path: &Path| !is_stdin(path) && (path.is_file() || path.is_dir());
        let is_rereadable = paths.iter().all(|path| can_reread(path));

        let mut held = Some(Vec::new());
        let mut bytes = 0;
        let set_aside = |document: &mut Document| {
            let text = std::mem::take(&mut document.text);
            bytes += text.len();
            held.take_if(|_| is_rereadable && bytes > most_bytes);
            if let Some(held) = &mut held {
                held.push(text);
            }
        };
        let (documents, digests) = checks::collect(self.stream_in_order()?, set_aside)?;
        let source = match held {
            Some(mut texts) => {
                let mut digests = digests.iter();
                texts.retain(|_| digests.next().is_some_and(Option::is_some));
                Source::Held(texts.into_iter())
            }
            None => Source::Reread {
                stream: Box::new(again.open(&paths)?.stream_in_order()?),
                digests: digests.into_iter(),
            },
        };
        Ok((documents, Texts(source)))
    }
}

impl Iterator for Texts {
    type Item = Result<String, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (stream, digests) = match &mut self.0 {
            Source::Held(texts) => return texts.next().map(Ok),
            Source::Reread { stream, digests } => (stream, digests),
        };
        loop {
            match (digests.next()?, stream.next()) {
                (_, Some(Err(error))) => return Some(Err(error)),
                (None, Some(Ok(_))) => {}
                (Some(first), Some(Ok(document))) if digest(&document.text) == first => {
                    return Some(Ok(document.text));
                }
                _ => return Some(Err(Error::Changed)),
            }
        }
    }
}
