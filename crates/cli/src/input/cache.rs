//! The user's cache of parsed corpora.

use std::env;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use etcetera::BaseStrategy;
use indicatif::DecimalBytes;
use oldbailey_index::{Cache, CacheEvent, CacheUsage};

use crate::terminal;

/// The cache that the environment names, or else the usual one. There is none without a home.
pub(crate) fn users_cache() -> Result<Option<Cache>> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let usual = || {
        Some(
            etcetera::choose_base_strategy()
                .ok()?
                .cache_dir()
                .join("oldbailey"),
        )
    };
    let Some(folder) = variable("OLDBAILEY_CACHE")
        .map(PathBuf::from)
        .or_else(usual)
    else {
        return Ok(None);
    };
    let mut cache = Cache::new(folder).with_observer(report);
    if let Some(limit) = variable("OLDBAILEY_CACHE_GB") {
        let gigabytes = limit.to_str().and_then(|it| it.trim().parse::<f64>().ok());
        let gigabytes = gigabytes
            .filter(|&it| it > 0.0)
            .context("$OLDBAILEY_CACHE_GB must be a number of gigabytes, such as 20")?;
        cache = cache.with_limit((gigabytes * 1e9) as u64);
    }
    Ok(Some(cache))
}

/// Reads on from "the cache".
pub(crate) fn describe_usage(usage: &CacheUsage) -> String {
    let (bytes, limit) = (DecimalBytes(usage.bytes), DecimalBytes(usage.limit));
    format!(
        "in {} holds {bytes}, of at most {limit}",
        usage.folder.display()
    )
}

fn report(event: CacheEvent) {
    terminal::note(match event {
        CacheEvent::Added(usage) => format!(
            "note: the parsed papers are kept for next time. The cache {}; \
             `oldbailey cache --clear` empties it",
            describe_usage(&usage)
        ),
        CacheEvent::Unwritable { folder, cause } => format!(
            "note: nothing can be added to the cache in {} ({cause}), so the next run will be no \
             quicker; $OLDBAILEY_CACHE moves it, and $OLDBAILEY_CACHE_GB sets its limit",
            folder.display()
        ),
    });
}
