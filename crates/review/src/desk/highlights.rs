//! Which of a document's words are highlighted, and why.

use super::Desk;
use super::ranking::Learned;
use super::runs::{Highlight, Reason};
use crate::error::Error;
use crate::session::Scope;

/// How many words and pairs are highlighted for the theme, and how many against.
const DECIDING_WORDS: usize = 5;
/// The weakest evidence worth a highlight, as a share of the document's strongest.
const FAINTEST: f64 = 0.25;

impl Desk {
    /// The words that match `query`, and then those that decide the rank, strongest first.
    pub(super) fn highlights(
        &self,
        scope: &Scope,
        position: usize,
        text: &str,
        query: Option<&str>,
        learned: &Learned,
    ) -> Result<Vec<Highlight>, Error> {
        let mut highlights = Vec::new();
        if let Some(query) = query
            && let Some(hits) = self.hits_if_any(scope, query)?
        {
            for span in hits.search.matches(position, text)? {
                let reason = Reason::Match;
                highlights.push(Highlight { span, reason });
            }
        }
        let Some(ranking) = &learned.ranking else {
            return Ok(highlights);
        };

        let words = self
            .ranker
            .highlights(ranking, position, text, DECIDING_WORDS);
        let strengths = words.iter().map(|word| word.weight.abs());
        let strongest = strengths.fold(0.0, f64::max);
        for mut word in words {
            if word.weight.abs() < FAINTEST * strongest {
                continue;
            }
            let reason = if word.weight > 0.0 {
                Reason::For
            } else {
                // Words against tend to be common ones, which would litter the page.
                word.spans.truncate(1);
                Reason::Against
            };
            for span in word.spans {
                highlights.push(Highlight { span, reason });
            }
        }
        Ok(highlights)
    }
}
