//! Schema 1, which release 0.1.0 wrote, and its conversion to schema 2.

use std::collections::HashMap;

use oldbailey_index::Collection;
use serde::Deserialize;

use super::v2::{self, Chosen, Digest, Verdict};

pub(crate) const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum Event {
    Begin {
        identity: String,
        corpus: Corpus,
    },
    Cite {
        document: String,
        citation: Citation,
    },
    Decide {
        document: String,
        verdict: Verdict,
        chosen: Chosen,
        query: Option<String>,
    },
    Undo {
        document: String,
    },
    Note {
        document: String,
        text: String,
    },
    Audit {
        drawn: Vec<String>,
    },
}

#[derive(Deserialize)]
pub(crate) struct Corpus {
    description: String,
    documents: usize,
    ids: u64,
    texts: u64,
}

#[derive(Deserialize)]
pub(crate) struct Citation {
    /// Always a day: a year or a month was stored as its first.
    date: Option<String>,
    link: Option<String>,
    opening: String,
}

/// The checksum by which schema 1 knew that every id still had its text.
pub(crate) fn texts_checksum(collection: &Collection) -> Result<Digest, oldbailey_index::Error> {
    let mut sum = 0_u64;
    for position in 0..collection.len() {
        let document = collection.document(position)?;
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(document.id.as_bytes());
        checksum.update(document.text.as_bytes());
        sum = sum.wrapping_add(checksum.finalize().into());
    }
    Ok(Digest(sum))
}

/// Converts a history's events one for one, in order. Schema 2 spells out things that schema 1
/// left to be worked out from earlier events, so this remembers them.
#[derive(Default)]
pub(crate) struct Upgrader {
    /// A project could only be opened on the documents with which it began.
    population: v2::Population,
    /// Each document's decisions that have not been undone, oldest first.
    decisions: HashMap<String, Vec<EarlierDecision>>,
}

struct EarlierDecision {
    number: u32,
    verdict: Verdict,
}

impl Upgrader {
    pub(crate) fn upgrade(&mut self, number: u32, event: Event) -> v2::Event {
        match event {
            Event::Begin { identity, corpus } => {
                let corpus = corpus.upgrade();
                self.population = corpus.population.clone();
                v2::Event::Begin { identity, corpus }
            }
            Event::Cite { document, citation } => v2::Event::Cite {
                citation: citation.upgrade(&document),
                document,
            },
            Event::Decide {
                document,
                verdict,
                chosen,
                query,
            } => {
                let earlier = self.decisions.entry(document.clone()).or_default();
                // An import never replaced a label, so whatever did was the reader's correction.
                let was_unread = earlier
                    .last()
                    .is_none_or(|last| last.verdict == Verdict::Skipped);
                earlier.push(EarlierDecision { number, verdict });
                v2::Event::Decide {
                    document,
                    verdict,
                    chosen,
                    query,
                    imported: chosen == Chosen::Import && was_unread,
                }
            }
            Event::Undo { document } => {
                let undone = self.decisions.get_mut(&document).and_then(Vec::pop);
                v2::Event::Undo {
                    document,
                    decision: undone.map_or(0, |decision| decision.number),
                }
            }
            Event::Note { document, text } => v2::Event::Note { document, text },
            Event::Audit { drawn } => v2::Event::Audit {
                drawn,
                population: self.population.clone(),
                outside: Vec::new(),
            },
        }
    }
}

impl Corpus {
    fn upgrade(self) -> v2::Corpus {
        // The description lists the inputs' names, and then the flags.
        let inputs: Vec<String> = self.description.split(", ").map(String::from).collect();
        v2::Corpus {
            population: v2::Population {
                description: self.description,
                documents: self.documents,
                ids: Digest(self.ids),
            },
            trials: false,
            invented: inputs[0] == "sample",
            inputs,
            sample: Vec::new(),
            schema_1_texts: Some(Digest(self.texts)),
        }
    }
}

impl Citation {
    fn upgrade(self, id: &str) -> v2::Citation {
        let trial_link = format!("https://www.oldbaileyonline.org/record/{id}");
        let origin = if self.link == Some(trial_link) {
            v2::Origin::Trial
        } else {
            v2::Origin::Unknown
        };
        v2::Citation {
            id: id.to_owned(),
            origin,
            date: self.date,
            link: self.link,
            opening: self.opening,
            text: None,
            has_copies: false,
        }
    }
}
