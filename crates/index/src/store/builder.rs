//! Tokenises documents a batch at a time, and writes them as a store.

use std::io;
use std::mem::take;

use foldhash::HashSet;
use oldbailey_corpus::{Document, DocumentDate};
use oldbailey_features::{Analyser, Lexicon, Tokeniser};
use rayon::prelude::*;

use super::analysed::Analysed;
use super::blocks::{BlockWriter, Chunk, Extent};
use super::dictionary::{Compound, StoredDictionary};
use super::directory::{Days, Directory, Entry};
use super::reader::Store;

/// Each share has a lexicon of its own that must be merged, so shares can't be very small.
const SHARE_BYTES: usize = 4 << 20;
const POSTINGS_PER_CHUNK: usize = 4096;

/// Tokens are numbered by first appearance, so a store is the same whatever the batches and threads.
pub(crate) struct Builder {
    blocks: BlockWriter,
    entries: Vec<Entry>,
    lexicon: Lexicon,
    postings: Vec<Postings>,
    compounds: HashSet<Compound>,
    /// Documents that don't yet fill a share for every thread.
    waiting: Vec<Vec<Document>>,
    last_share_bytes: usize,
}

/// The documents that have one token.
#[derive(Clone, Default)]
struct Postings {
    gaps: Vec<u32>,
    last_document: u32,
}

/// One thread's documents, tokenised with a lexicon of their own.
struct Share {
    documents: Vec<Document>,
    analysed: Vec<Analysed>,
    lexicon: Lexicon,
}

/// A share in the collection's numbering, ready to write.
struct Encoded {
    chunk: Chunk,
    entries: Vec<Entry>,
    /// By document.
    distinct_tokens: Vec<Vec<u32>>,
    compounds: Vec<Compound>,
}

impl Builder {
    pub(crate) fn new(blocks: BlockWriter) -> Self {
        Self {
            blocks,
            entries: Vec::new(),
            lexicon: Lexicon::default(),
            postings: Vec::new(),
            compounds: HashSet::default(),
            waiting: vec![Vec::new()],
            last_share_bytes: 0,
        }
    }

    pub(crate) fn add(&mut self, documents: impl IntoIterator<Item = Document>) -> io::Result<()> {
        for document in documents {
            if self.last_share_bytes >= SHARE_BYTES {
                if self.waiting.len() >= 2 * rayon::current_num_threads() {
                    self.write_waiting()?;
                }
                self.waiting.push(Vec::new());
                self.last_share_bytes = 0;
            }
            self.last_share_bytes += document.text.len() + size_of::<Document>();
            let share = self.waiting.last_mut().expect("a share is always open");
            share.push(document);
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> io::Result<Store> {
        self.write_waiting()?;
        let postings = self.write_postings()?;
        let compounds = self.compounds.into_iter().collect();
        let directory = Directory {
            documents: self.entries,
            dictionary: StoredDictionary::new(&self.lexicon, compounds),
            postings,
        };
        let blocks = self.blocks.finish(&directory)?;
        Ok(Store::new(blocks, directory).expect("a new store is sound"))
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let waiting = take(&mut self.waiting);
        let shares: Vec<Share> = waiting.into_par_iter().map(Share::tokenise).collect();
        let mut numberings: Vec<Vec<u32>> = Vec::new();
        for share in &shares {
            let words = share.lexicon.words();
            numberings.push(words.map(|word| self.lexicon.intern(word)).collect());
        }
        let encoded: Vec<Encoded> = shares
            .into_par_iter()
            .zip(numberings)
            .map(|(share, numbering)| share.encode(&numbering, &self.blocks))
            .collect();

        let mut chunks = Vec::new();
        let mut distinct_tokens = Vec::new();
        for share in encoded {
            chunks.push((share.chunk, share.entries));
            distinct_tokens.extend(share.distinct_tokens);
            self.compounds.extend(share.compounds);
        }
        let first_document = self.entries.len() as u32;
        self.postings
            .resize(self.lexicon.len(), Postings::default());
        let (written, ()) = rayon::join(
            || write_documents(&mut self.blocks, chunks, &mut self.entries),
            || post(&mut self.postings, first_document, &distinct_tokens),
        );
        written
    }

    fn write_postings(&mut self) -> io::Result<Vec<Extent>> {
        let encode = |postings: &[Postings]| {
            let mut chunk = self.blocks.chunk(0);
            let extents: Vec<Extent> = postings.iter().map(|it| chunk.add(&it.gaps)).collect();
            (chunk, extents)
        };
        let chunks: Vec<_> = take(&mut self.postings)
            .par_chunks(POSTINGS_PER_CHUNK)
            .map(encode)
            .collect();
        let mut all_extents = Vec::with_capacity(self.lexicon.len());
        for (chunk, extents) in chunks {
            let start = self.blocks.write(chunk)?;
            all_extents.extend(extents.iter().map(|extent| extent.after(start)));
        }
        Ok(all_extents)
    }
}

fn write_documents(
    blocks: &mut BlockWriter,
    chunks: Vec<(Chunk, Vec<Entry>)>,
    all_entries: &mut Vec<Entry>,
) -> io::Result<()> {
    for (chunk, entries) in chunks {
        let start = blocks.write(chunk)?;
        all_entries.extend(entries.into_iter().map(|entry| Entry {
            details: entry.details.after(start),
            text: entry.text.after(start),
            spans: entry.spans.after(start),
            analysed: entry.analysed.after(start),
            ..entry
        }));
    }
    Ok(())
}

fn post(postings: &mut [Postings], first_document: u32, distinct_tokens: &[Vec<u32>]) {
    for (document, tokens) in (first_document..).zip(distinct_tokens) {
        for &token in tokens {
            let postings = &mut postings[token as usize];
            postings.gaps.push(document - postings.last_document);
            postings.last_document = document;
        }
    }
}

impl Share {
    fn tokenise(documents: Vec<Document>) -> Self {
        let bytes = documents.iter().map(|document| document.text.len()).sum();
        let mut tokeniser = Tokeniser::new(Analyser::default(), bytes);
        let analyse = |it: &Document| Analysed::new(&mut tokeniser, &it.text, it.origin);
        Self {
            analysed: documents.iter().map(analyse).collect(),
            lexicon: tokeniser.into_lexicon(),
            documents,
        }
    }

    /// `numbering` gives the collection's number for each of the share's tokens.
    fn encode(mut self, numbering: &[u32], blocks: &BlockWriter) -> Encoded {
        let (mut distinct_tokens, mut compounds) = (Vec::new(), Vec::new());
        let mut renumberer = Renumberer::new(numbering);
        let joiners = Joiners::of(&self.lexicon);
        for analysed in &mut self.analysed {
            for compound in joiners.compounds(&analysed.tokens) {
                compounds.push(compound.map(|token| numbering[token as usize]));
            }
            distinct_tokens.push(renumberer.renumber(&mut analysed.tokens));
        }
        let bytes: usize = self.documents.iter().map(|it| it.text.len()).sum();
        let mut chunk = blocks.chunk(2 * bytes);
        let entries = self.add_blocks(&mut chunk);
        Encoded {
            chunk,
            entries,
            distinct_tokens,
            compounds,
        }
    }

    /// Blocks of one kind lie together. A table needs only details and a phrase only tokens, and the
    /// rest then need not come from the disk.
    fn add_blocks(mut self, chunk: &mut Chunk) -> Vec<Entry> {
        let (mut texts, mut spans) = (Vec::new(), Vec::new());
        for document in &mut self.documents {
            texts.push(chunk.add_bytes(take(&mut document.text).as_bytes()));
        }
        for document in &mut self.documents {
            spans.push(chunk.add(&take(&mut document.spans)));
        }
        let analysed = Vec::from_iter(self.analysed.iter().map(|it| chunk.add(it)));

        let mut entries = Vec::new();
        for (place, document) in self.documents.iter().enumerate() {
            let days = document.date.as_ref().and_then(DocumentDate::days);
            entries.push(Entry {
                details: chunk.add(document),
                text: texts[place],
                spans: spans[place],
                analysed: analysed[place],
                tokens: self.analysed[place].tokens.len() as u32,
                days: days.map(Days::from),
                origin: document.origin,
                invented: document.invented,
            });
        }
        entries
    }
}

/// Gives tokens their numbers in the collection, and lists each document's distinct ones.
struct Renumberer {
    /// By a token's number in its share.
    tokens: Vec<Renumbered>,
    documents: u32,
    distinct: Vec<u32>,
}

struct Renumbered {
    number: u32,
    last_document: u32,
}

impl Renumberer {
    fn new(numbering: &[u32]) -> Self {
        let unseen = |&number| Renumbered {
            number,
            last_document: 0,
        };
        Self {
            tokens: numbering.iter().map(unseen).collect(),
            documents: 0,
            distinct: Vec::new(),
        }
    }

    fn renumber(&mut self, tokens: &mut [u32]) -> Vec<u32> {
        self.documents += 1;
        self.distinct.resize(tokens.len(), 0);
        let mut found = 0;
        // A branch on whether a token is new would be mispredicted constantly.
        for token in tokens {
            let renumbered = &mut self.tokens[*token as usize];
            *token = renumbered.number;
            self.distinct[found] = renumbered.number;
            found += usize::from(renumbered.last_document != self.documents);
            renumbered.last_document = self.documents;
        }
        self.distinct[..found].to_vec()
    }
}

/// The marks that join the two parts of a word, by their numbers in a lexicon.
struct Joiners<'a> {
    lexicon: &'a Lexicon,
    hyphen: Option<u32>,
    apostrophe: Option<u32>,
}

impl<'a> Joiners<'a> {
    fn of(lexicon: &'a Lexicon) -> Self {
        Self {
            lexicon,
            hyphen: lexicon.find("-"),
            apostrophe: lexicon.find("'"),
        }
    }

    fn compounds(&self, tokens: &[u32]) -> impl Iterator<Item = Compound> {
        let is_letters = |token| self.lexicon.word(token).starts_with(char::is_alphabetic);
        let is_compound = move |&[first, joiner, second]: &Compound| {
            let is_joined = Some(joiner) == self.hyphen
                || Some(joiner) == self.apostrophe && self.lexicon.word(second) == "d";
            is_joined && is_letters(first) && is_letters(second)
        };
        tokens.array_windows().copied().filter(is_compound)
    }
}
