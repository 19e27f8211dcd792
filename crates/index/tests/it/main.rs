//! Collections, queries and the cache, through the public interface.

mod cache;
mod fields;
mod fuzz;
mod plain;
mod sorting;
mod syntax;
mod tables;
mod words;

use std::path::PathBuf;

use oldbailey_index::{Collection, Query};

/// The ids of the documents that meet the query, with spaces between them.
fn found(collection: &Collection, query: &str) -> String {
    let selected = collection.select(&Query::parse(query).unwrap()).unwrap();
    let documents = selected.all_details().unwrap();
    let ids: Vec<String> = documents.iter().map(|it| it.id.clone()).collect();
    ids.join(" ")
}

/// Each match of the query, as it is spelled.
fn matches(collection: &Collection, query: &str) -> Vec<String> {
    let search = collection.search(&Query::parse(query).unwrap()).unwrap();
    let mut matches = Vec::new();
    for &position in search.documents() {
        let lines = search.concordance(position, 20).unwrap().lines;
        matches.extend(lines.into_iter().map(|line| line.matched));
    }
    matches
}

fn sample() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/sample")
}
