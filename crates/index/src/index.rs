//! A store that gives the right answer even if its file turns out to be damaged.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

use oldbailey_corpus::Document;

use crate::cache::Cache;
use crate::error::Error;
use crate::store::{BlockWriter, Builder, Damage, Store};

pub(crate) struct Index {
    store: Store,
    /// `None` for a store in memory.
    pub cached: Option<Cached>,
    /// Made from the input when damage is first met, which may be in the middle of an answer. A
    /// store depends only on its input, so numbers from the first one hold in this one.
    replacement: OnceLock<Store>,
    replacing: Mutex<()>,
}

/// Where a store is kept, and how to make it again.
pub(crate) struct Cached {
    pub cache: Cache,
    pub key: u128,
    pub rebuild: Box<dyn Fn() -> Result<Store, Error> + Send + Sync>,
}

impl Index {
    pub(crate) fn new(store: Store, cached: Option<Cached>) -> Self {
        Self {
            store,
            cached,
            replacement: OnceLock::new(),
            replacing: Mutex::default(),
        }
    }

    pub(crate) fn in_memory(documents: impl IntoIterator<Item = Document>) -> Self {
        let mut builder = Builder::new(BlockWriter::in_memory());
        let store = builder.add(documents).and_then(|()| builder.finish());
        Self::new(store.expect("memory can be written to"), None)
    }

    /// For the parts that were read and checked when it was opened.
    pub(crate) fn store(&self) -> &Store {
        &self.store
    }

    /// Reads blocks, from a new store if need be.
    pub(crate) fn read<T>(&self, read: impl Fn(&Store) -> Result<T, Damage>) -> Result<T, Error> {
        match read(self.replacement.get().unwrap_or(&self.store)) {
            Ok(value) => Ok(value),
            Err(Damage) => read(self.replace()?).or(Err(Error::Changed)),
        }
    }

    fn replace(&self) -> Result<&Store, Error> {
        let _only_thread = self
            .replacing
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(store) = self.replacement.get() {
            return Ok(store);
        }
        let cached = self.cached.as_ref().ok_or(Error::Changed)?;
        tracing::info!("the cache is damaged, so the input is read again");
        // The usual pool's threads may all be waiting for this very store.
        let in_own_pool = || match rayon::ThreadPoolBuilder::new().build() {
            Ok(pool) => pool.install(&cached.rebuild),
            Err(_) => Err(Error::Changed),
        };
        let rebuilt = thread::scope(|scope| scope.spawn(in_own_pool).join());
        let store = rebuilt.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        let is_same = store.entries.len() == self.store.entries.len()
            && store.dictionary.len() == self.store.dictionary.len();
        if !is_same {
            return Err(Error::Changed);
        }
        Ok(self.replacement.get_or_init(|| store))
    }
}
