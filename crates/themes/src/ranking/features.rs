//! The features of a collection's documents, which take most of the time of a first ranking.

use oldbailey_features::stored::VocabularyV1;
use oldbailey_features::{Analyser, Keep, Recipe, Tokens, Vocabulary};
use oldbailey_index::Collection;
use serde::{Deserialize, Serialize};

use super::packed_rows::PackedRows;
use super::words::{NumberedWords, RunningWords, WordList};
use crate::Error;

/// What the cache knows them by. The number must rise whenever they change.
const NAME: &str = "ranking features 2";

pub(super) struct Features {
    pub vocabulary: Vocabulary,
    /// Words and pairs by where they stand in the document, in the vocabulary's numbering.
    pub layered: PackedRows,
    /// Single words by tf-idf, in the numbering of the running words.
    pub plain: PackedRows,
    pub words: RunningWords,
}

/// The last block. Before it come those of the layered rows, the plain rows and the units.
#[derive(Serialize, Deserialize)]
struct Summary {
    vocabulary: VocabularyV1,
    words: WordList,
    layered_blocks: usize,
    plain_blocks: usize,
}

impl Features {
    pub(super) fn of(collection: &Collection) -> Result<Self, Error> {
        let _span = tracing::info_span!("features").entered();
        let mut blocks = collection.derived(NAME, || Ok(make_blocks(collection.tokens()?)))?;
        let summary = blocks.pop().and_then(|it| postcard::from_bytes(&it).ok());
        let summary: Summary = summary.expect("the blocks are as they were made");
        let vocabulary = summary.vocabulary.restore(Analyser::default());
        let mut take = |count| PackedRows::new(blocks.drain(..count).collect());
        Ok(Self {
            vocabulary: vocabulary.expect("the vocabulary is as it was made"),
            layered: take(summary.layered_blocks),
            plain: take(summary.plain_blocks),
            words: RunningWords::new(summary.words, blocks),
        })
    }
}

fn make_blocks(tokens: Tokens) -> Vec<Vec<u8>> {
    let keep = Keep::in_proportion_to(tokens.len());
    let (vocabulary, rows) = Vocabulary::fit(Recipe::LightLayered, &tokens, keep);
    let layered = PackedRows::pack(rows);
    let numbered = NumberedWords::new(&tokens);
    drop(tokens);
    let plain = PackedRows::pack(numbered.rows());
    let (words, units) = numbered.into_units();

    let summary = Summary {
        vocabulary: VocabularyV1::store(&vocabulary),
        words,
        layered_blocks: layered.len(),
        plain_blocks: plain.len(),
    };
    let summary = postcard::to_vec(&summary).expect("the summary is plain data");
    [layered, plain, units, vec![summary]]
        .into_iter()
        .flatten()
        .collect()
}
