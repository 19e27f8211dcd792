//! Which of a document's words are highlighted, and why.

use std::ops::Range;

use super::Desk;
use super::passage::Mark;
use super::ranking::Learned;

/// How many words and pairs are highlighted for the theme, and how many against.
const DECIDING_WORDS: usize = 5;
/// The weakest evidence worth a highlight, as a share of the document's strongest.
const FAINTEST: f64 = 0.25;

impl Desk {
    /// The words that match `query`, and then those that decide the rank, strongest first.
    pub(super) fn marks(
        &self,
        position: usize,
        query: Option<&str>,
        learned: &Learned,
    ) -> Vec<(Range<usize>, Mark)> {
        let text = &self.catalogue.documents[position].text;
        let matches = query
            .into_iter()
            .flat_map(|query| self.ranker.matches(query, text));
        let evidence = learned.ranking.as_ref().map_or_else(Vec::new, |ranking| {
            self.ranker
                .highlights(ranking, position, text, DECIDING_WORDS)
        });
        let strongest = evidence
            .iter()
            .map(|word| word.weight.abs())
            .fold(0.0, f64::max);
        let strong = evidence
            .into_iter()
            .filter(|word| word.weight.abs() >= FAINTEST * strongest);
        let deciding = strong.flat_map(|word| {
            // Words against tend to be common ones, which would litter the page.
            let (mark, times) = if word.weight > 0.0 {
                (Mark::For, usize::MAX)
            } else {
                (Mark::Against, 1)
            };
            word.spans
                .into_iter()
                .take(times)
                .map(move |span| (span, mark))
        });
        matches
            .map(|span| (span, Mark::Match))
            .chain(deciding)
            .collect()
    }
}
