//! Pairs the categories and subcategories of a trial's offences, verdicts or sentences.

use crate::names::KNOWN;

#[derive(Default)]
pub(super) struct Labels {
    pairs: Vec<(String, Option<String>)>,
    category: Option<String>,
    subcategory: Option<String>,
}

impl Labels {
    pub(super) fn category(&mut self, value: String) {
        if self.category.is_some() {
            self.end_pair();
        }
        self.category = Some(value);
    }

    pub(super) fn subcategory(&mut self, value: String) {
        if self.subcategory.is_some() {
            let category = self.category.clone();
            self.end_pair();
            self.category = category;
        }
        self.subcategory = Some(value);
    }

    pub(super) fn end_pair(&mut self) {
        let subcategory = self
            .subcategory
            .take()
            .filter(|value| says_something(value));
        if let Some(category) = self.category.take().filter(|value| !value.is_empty()) {
            self.pairs.push((category, subcategory));
        }
    }

    /// Keys such as `theft/burglary`; an offence with no subcategory is `theft/other`.
    pub(super) fn into_offences(self) -> Vec<String> {
        self.into_distinct(|category, subcategory| {
            let key = [&category, subcategory.as_deref().unwrap_or("other")].join("/");
            let known = KNOWN.iter().find(|known| known.eq_ignore_ascii_case(&key));
            known.map_or(key, |&known| known.to_owned())
        })
    }

    /// Keys such as `guilty/pleadedGuilty`, or just `guilty`.
    pub(super) fn into_outcomes(self) -> Vec<String> {
        self.into_distinct(|category, subcategory| match subcategory {
            Some(subcategory) => [category, subcategory].join("/"),
            None => category,
        })
    }

    fn into_distinct(mut self, key: impl Fn(String, Option<String>) -> String) -> Vec<String> {
        self.end_pair();
        let mut keys = Vec::with_capacity(self.pairs.len());
        keys.extend(
            self.pairs
                .drain(..)
                .map(|(category, subcategory)| key(category, subcategory)),
        );
        crate::text::keep_distinct(&mut keys);
        keys
    }
}

/// Release 9 writes `theftOther` and `guiltyNoDetail` where release 7.2 has `other` or nothing.
fn says_something(subcategory: &str) -> bool {
    !(matches!(subcategory, "" | "no_subcategory")
        || subcategory.ends_with("NoDetail")
        || subcategory.ends_with("Other"))
}
