//! Ways out of a rut: words that no find has had, and an offence that nearly all of them share.

use oldbailey_report::theme::offence_in_words;
use oldbailey_themes::{Ranking, SharedOffence};

use super::Desk;
use super::shown_leads::{Leads, Rut, SuggestedWord};
use crate::error::Error;

const SUGGESTED_WORDS: usize = 10;

impl Desk {
    /// They take longer than a key may, so they are worked out only when the page asks, and once
    /// for each ranking.
    pub(crate) fn leads(&self) -> Result<Leads, Error> {
        let learned = self.background.latest();
        let Some(ranking) = &learned.ranking else {
            return Ok(Leads::default());
        };
        if let Some(leads) = learned.leads.get() {
            return Ok(leads.clone());
        }
        let offence = self.find_rut(&learned.finds)?;
        let leads = learned.leads.get_or_init(|| Leads {
            words: self.suggest_words(ranking),
            offence,
        });
        Ok(leads.clone())
    }

    fn suggest_words(&self, ranking: &Ranking) -> Vec<SuggestedWord> {
        let mut words = Vec::new();
        for suggestion in self.ranker.suggestions(ranking, SUGGESTED_WORDS) {
            words.push(SuggestedWord {
                word: suggestion.word,
                documents: suggestion.documents,
                like: suggestion.like,
            });
        }
        words
    }

    fn find_rut(&self, finds: &[usize]) -> Result<Option<Rut>, Error> {
        let collection = &self.catalogue.collection;
        Ok(SharedOffence::among(collection, finds)?.map(|shared| Rut {
            in_words: offence_in_words(&shared.name),
            name: shared.name,
            finds: shared.finds,
            of: shared.of,
        }))
    }
}
