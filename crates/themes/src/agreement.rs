//! How far two readers agree.

use std::fmt;

/// The documents that two readers have both judged, counted by what each said.
///
/// ```
/// let mut agreement = oldbailey_themes::Agreement::default();
/// for (first, second) in [(true, true), (true, false), (false, false), (false, false)] {
///     agreement.add(first, second);
/// }
/// assert_eq!((agreement.share(), agreement.kappa()), (Some(0.75), Some(0.5)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Agreement {
    /// Both called it relevant.
    pub both: usize,
    /// Only the first reader did.
    pub only_first: usize,
    /// Only the second did.
    pub only_second: usize,
    /// Neither did.
    pub neither: usize,
}

impl Agreement {
    /// Counts a document, by whether each reader called it relevant.
    pub fn add(&mut self, first: bool, second: bool) {
        match (first, second) {
            (true, true) => self.both += 1,
            (true, false) => self.only_first += 1,
            (false, true) => self.only_second += 1,
            (false, false) => self.neither += 1,
        }
    }

    /// How many both have judged.
    pub fn documents(&self) -> usize {
        self.both + self.only_first + self.only_second + self.neither
    }

    /// The share of them on which they agree, if there are any.
    pub fn share(&self) -> Option<f64> {
        let documents = self.documents();
        (documents > 0).then(|| (self.both + self.neither) as f64 / documents as f64)
    }

    /// Cohen's kappa: 1 if they always agree, and 0 if they agree as often as chance would have it.
    /// There is none if both gave one and the same answer throughout.
    pub fn kappa(&self) -> Option<f64> {
        let [both, only_first, only_second, neither] =
            [self.both, self.only_first, self.only_second, self.neither].map(|it| it as f64);
        let by_chance = (both + only_first) * (only_first + neither)
            + (both + only_second) * (only_second + neither);
        (by_chance > 0.0).then(|| 2.0 * (both * neither - only_first * only_second) / by_chance)
    }
}

/// A sentence or two to quote.
impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(share) = self.share() else {
            return f.write_str("No document has been judged by both readers.");
        };
        let (agreed, documents) = (self.both + self.neither, self.documents());
        let percent = 100.0 * share;
        write!(
            f,
            "The two readers agree on {agreed} of the {documents} that both have judged ({percent:.1}%). "
        )?;
        match self.kappa() {
            Some(kappa) => write!(f, "Cohen's kappa is {kappa:.3}."),
            None => f.write_str("Cohen's kappa is undefined, since every answer is the same."),
        }
    }
}
