//! From input files to a collection, by way of the cache if there is one.

use std::io;
use std::path::{Path, PathBuf};

use oldbailey_corpus::{
    Dates, DocumentReader, Documents, Hide, Input, Inputs, Progress, TrialLabeller,
};
use xxhash_rust::xxh3::xxh3_128;

use crate::cache::{Cache, Kind, fingerprint};
use crate::collection::Collection;
use crate::error::Error;
use crate::index::{Cached, Index};
use crate::query::Query;
use crate::store::{BlockWriter, Builder, Store};

/// Must rise whenever the same files would give another store: when its layout, the XML reader or
/// the analyser changes. A test of the sample's store says when.
const FORMAT: u32 = 2;

/// A collection, and what else came of reading its input.
#[derive(Debug)]
pub struct Opened {
    /// The documents.
    pub collection: Collection,
    /// The files that were skipped and the like. Its list of documents is empty.
    pub reading: Documents,
}

/// Why a store was not built.
enum Failure {
    Input(oldbailey_corpus::Error),
    Write(io::Error),
}

impl From<oldbailey_corpus::Error> for Failure {
    fn from(error: oldbailey_corpus::Error) -> Self {
        Self::Input(error)
    }
}

impl Collection {
    /// The documents that [`Inputs::read`] would give, with all their fields.
    ///
    /// If the inputs are all sessions papers, the cache keeps the whole of them, and the reader's
    /// dates, offences and hiding make a view of that. The documents are the same either way.
    pub fn open(inputs: Inputs, cache: Option<&Cache>) -> Result<Opened, Error> {
        let reader = inputs.reader().clone();
        if let Some(index) = cache.and_then(|cache| through_cache(&inputs, cache)) {
            return view(Self::whole(index), &reader);
        }
        let unhidden = DocumentReader {
            keep_fields: true,
            keep_other_dates: true,
            hide: Hide::default(),
            ..reader.clone()
        };
        match build(inputs.with_reader(unhidden), BlockWriter::in_memory()) {
            Ok((store, reading)) => Ok(Opened {
                collection: Self::whole(Index::new(store, None))
                    .select(&Query::dates(&reader.dates))?
                    .hiding(reader.hide),
                reading,
            }),
            Err(Failure::Input(error)) => Err(error.into()),
            Err(Failure::Write(error)) => unreachable!("memory can be written to: {error}"),
        }
    }
}

impl Cache {
    /// Whether these are inputs that it keeps: sessions papers in files, and nothing else.
    pub fn takes(inputs: &Inputs) -> bool {
        paper_files(inputs).is_some()
    }
}

fn view(whole: Collection, reader: &DocumentReader) -> Result<Opened, Error> {
    let mut collection = whole.select(&Query::dates(&reader.dates))?;
    if reader.label.is_some() || !reader.offences.is_empty() {
        let details = collection.all_details()?;
        let cases = details.iter().flat_map(|document| &document.case);
        let labeller = TrialLabeller::new(reader, cases.flat_map(|case| &case.offences))?;
        let kept: Vec<usize> = (0..details.len())
            .filter(|&position| labeller.label(&mut details[position].clone()))
            .collect();
        collection = collection.subset(&kept).labelled_by(labeller);
    }
    Ok(Opened {
        reading: Documents {
            label_sets: reader.label.is_some(),
            invented: collection.is_invented(),
            ..Documents::default()
        },
        collection: collection.hiding(reader.hide),
    })
}

fn build(inputs: Inputs, blocks: BlockWriter) -> Result<(Store, Documents), Failure> {
    let _span = tracing::info_span!("index").entered();
    let mut builder = Builder::new(blocks);
    let reading = inputs.read_in_batches(|batch| builder.add(batch).map_err(Failure::Write))?;
    Ok((builder.finish().map_err(Failure::Write)?, reading))
}

/// The index of the whole of the inputs. Without one, the caller reads just what it wants of them,
/// and so meets any fault in them as it would with no cache.
fn through_cache(inputs: &Inputs, cache: &Cache) -> Option<Index> {
    let _span = tracing::info_span!("cache").entered();
    let given = inputs.reader();
    let mut papers = Papers {
        reader: DocumentReader {
            label: None,
            offences: Vec::new(),
            dates: Dates::default(),
            hide: Hide::default(),
            keep_fields: true,
            skip_bad_files: false,
            ..given.clone()
        },
        paths: inputs.paths().to_vec(),
        cache: cache.clone(),
    };
    let key = papers.key(inputs)?;
    let store = match cache.open(key, Kind::Store).and_then(Store::open) {
        Ok(store) => store,
        Err(_) => papers.add(key)?,
    };
    papers.reader.progress = Progress::default();
    let cached = Cached {
        cache: cache.clone(),
        key,
        rebuild: Box::new(move || papers.rebuild(key).ok_or(Error::Changed)),
    };
    Some(Index::new(store, Some(cached)))
}

/// Sessions papers, and how to read the whole of them.
struct Papers {
    reader: DocumentReader,
    paths: Vec<PathBuf>,
    cache: Cache,
}

impl Papers {
    /// A digest of everything that their store depends on.
    fn key(&self, inputs: &Inputs) -> Option<u128> {
        let contents = fingerprint(&paper_files(inputs)?, &self.cache).ok()?;
        let version = env!("CARGO_PKG_VERSION");
        let (encoding, accounts) = (self.reader.table.encoding, self.reader.accounts);
        let parts = format!("{version} {FORMAT} {encoding:?} {accounts} {contents:x}");
        Some(xxh3_128(parts.as_bytes()))
    }

    /// Their store, unless the files have a fault, or turn out not to be those of `key`.
    fn build(&self, key: u128, blocks: BlockWriter) -> io::Result<Option<Store>> {
        let open = || self.reader.open(&self.paths);
        let built = open()
            .map_err(Failure::Input)
            .and_then(|it| build(it, blocks));
        let store = match built {
            Ok((store, _)) => store,
            Err(Failure::Input(_)) => return Ok(None),
            Err(Failure::Write(error)) => return Err(error),
        };
        let key_now = open().ok().and_then(|inputs| self.key(&inputs));
        Ok((key_now == Some(key)).then_some(store))
    }

    fn add(&self, key: u128) -> Option<Store> {
        let mut built = None;
        let mut add = || {
            let (blocks, draft) = self.cache.begin(key, Kind::Store)?;
            built = self.build(key, blocks)?;
            // A store that can't be kept still serves this run, through its open file.
            built.as_ref().map_or(Ok(()), |_| self.cache.keep(draft))
        };
        if let Err(error) = add() {
            self.cache.report_failure(&error);
        }
        built
    }

    fn rebuild(&self, key: u128) -> Option<Store> {
        let in_memory = || self.build(key, BlockWriter::in_memory()).ok()?;
        self.add(key).or_else(in_memory)
    }
}

fn paper_files(inputs: &Inputs) -> Option<Vec<&Path>> {
    match inputs.iter().collect::<Vec<&Input>>()[..] {
        [only] => only.paper_files(),
        _ => None,
    }
}
