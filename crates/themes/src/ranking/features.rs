//! The features of a collection's documents, which take most of the time of a first ranking.

use oldbailey_features::stored::VocabularyV1;
use oldbailey_features::{Analyser, Keep, Recipe, Tokens, Vocabulary};
use oldbailey_index::Collection;
use serde::{Deserialize, Serialize};

use super::packed_rows::PackedRows;
use crate::Error;

/// What the cache knows them by. The number must rise whenever they change.
const NAME: &str = "document features 1";

pub(super) struct DocumentFeatures {
    pub vocabulary: Vocabulary,
    pub rows: PackedRows,
    /// By document: how much of its evidence counts while relevant examples are few.
    pub trust: Vec<f32>,
}

/// The block that follows the rows.
#[derive(Serialize, Deserialize)]
struct Summary {
    vocabulary: VocabularyV1,
    trust: Vec<f32>,
}

impl DocumentFeatures {
    pub(super) fn of(collection: &Collection) -> Result<Self, Error> {
        let _span = tracing::info_span!("features").entered();
        let mut blocks = collection.derived(NAME, || Ok(make_blocks(collection.tokens()?)))?;
        let summary = blocks.pop().and_then(|it| postcard::from_bytes(&it).ok());
        let Summary { vocabulary, trust } = summary.expect("the blocks are as they were made");
        Ok(Self {
            vocabulary: vocabulary
                .restore(Analyser::default())
                .expect("the vocabulary is as it was made"),
            rows: PackedRows::new(blocks),
            trust,
        })
    }
}

fn make_blocks(tokens: Tokens) -> Vec<Vec<u8>> {
    let keep = Keep::in_proportion_to(tokens.len());
    let (vocabulary, rows) = Vocabulary::fit(Recipe::LightLayered, &tokens, keep);
    let summary = Summary {
        vocabulary: VocabularyV1::store(&vocabulary),
        trust: trust(&tokens),
    };
    drop(tokens);
    let mut blocks = PackedRows::pack(rows);
    blocks.push(postcard::to_stdvec(&summary).expect("the summary is plain data"));
    blocks
}

/// Every row has the same length, so one chance word, such as a name, can carry a very short text
/// to the top. One under a quarter of the median length is trusted less.
fn trust(tokens: &Tokens) -> Vec<f32> {
    let lengths: Vec<usize> = (0..tokens.len()).map(|it| tokens.of(it).len()).collect();
    let mut sorted = lengths.clone();
    sorted.sort_unstable();
    let median = sorted.get(sorted.len() / 2).copied().unwrap_or_default();
    let short = (median / 4).max(1) as f32;
    let trust = |length: usize| (length as f32 / short).min(1.0).sqrt();
    lengths.into_iter().map(trust).collect()
}
