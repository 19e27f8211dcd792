//! Recognises the documents on which a project was begun.

use oldbailey_corpus::Document;
use serde::{Deserialize, Serialize};

use crate::Error;

/// Sums of checksums, so that the documents' order doesn't matter. Texts count as well as ids,
/// because ids may be mere row numbers, which any other table has too.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    description: String,
    pub documents: usize,
    ids: u64,
    texts: u64,
}

impl Fingerprint {
    pub(crate) fn of(documents: &[Document], description: &str) -> Self {
        let (mut ids, mut texts) = (0_u64, 0_u64);
        for document in documents {
            let mut checksum = crc32fast::Hasher::new();
            checksum.update(document.id.as_bytes());
            ids = ids.wrapping_add(checksum.clone().finalize().into());
            checksum.update(document.text.as_bytes());
            texts = texts.wrapping_add(checksum.finalize().into());
        }
        Self {
            description: description.to_owned(),
            documents: documents.len(),
            ids,
            texts,
        }
    }

    pub(crate) fn check(&self, present: &Self) -> Result<(), Error> {
        let difference = if self.documents != present.documents {
            format!("this input has {}", present.documents)
        } else if self.ids != present.ids {
            "this input's documents have other ids".to_owned()
        } else if self.texts != present.texts {
            "this input has other text under the same ids".to_owned()
        } else {
            return Ok(());
        };
        let begun_on = format!("{} documents ({})", self.documents, self.description);
        Err(Error::OtherCorpus {
            begun_on,
            difference,
        })
    }
}
