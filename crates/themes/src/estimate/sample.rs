//! A sample that has been drawn, with all that is needed to weigh its answers.

use super::result::{BandCount, Estimate, PeriodCount};

/// A stratified random sample, and how things stood when it was drawn. `D` is whatever names a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample<D> {
    pub(super) periods: Vec<SampledPeriod<D>>,
    /// In the order of reading.
    pub(super) drawn: Vec<Drawn<D>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SampledPeriod<D> {
    pub name: String,
    /// Those that had been read before the draw.
    pub found: Vec<D>,
    pub rejected: Vec<D>,
    /// How many of the unread each band had, from the least likely.
    pub band_sizes: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Drawn<D> {
    pub document: D,
    pub period: usize,
    pub band: usize,
}

impl<D> Sample<D> {
    /// The documents to read, in a random order.
    pub fn drawn(&self) -> impl ExactSizeIterator<Item = &D> {
        self.drawn.iter().map(|it| &it.document)
    }

    /// The same sample, with its documents named in another way.
    pub fn renamed<N>(&self, mut name: impl FnMut(&D) -> N) -> Sample<N> {
        let mut renamed = Sample {
            periods: Vec::new(),
            drawn: Vec::new(),
        };
        for period in &self.periods {
            renamed.periods.push(SampledPeriod {
                name: period.name.clone(),
                found: period.found.iter().map(&mut name).collect(),
                rejected: period.rejected.iter().map(&mut name).collect(),
                band_sizes: period.band_sizes.clone(),
            });
        }
        for drawn in &self.drawn {
            renamed.drawn.push(Drawn {
                document: name(&drawn.document),
                period: drawn.period,
                band: drawn.band,
            });
        }
        renamed
    }

    /// What the reader's answers say. `label` is given a document and its label at the draw, and
    /// gives today's. A document without one may be either, which can only widen the intervals.
    pub fn estimate(&self, label: impl Fn(&D, Option<bool>) -> Option<bool>) -> Estimate {
        let mut periods = Vec::new();
        for period in &self.periods {
            let unread = |&documents: &usize| BandCount {
                documents,
                ..BandCount::default()
            };
            let mut count = PeriodCount {
                name: period.name.clone(),
                bands: period.band_sizes.iter().map(unread).collect(),
                ..PeriodCount::default()
            };
            let found = period.found.iter().map(|it| label(it, Some(true)));
            let rejected = period.rejected.iter().map(|it| label(it, Some(false)));
            for today in found.chain(rejected) {
                match today {
                    Some(true) => count.found += 1,
                    Some(false) => count.rejected += 1,
                    None => count.withdrawn += 1,
                }
            }
            periods.push(count);
        }
        for drawn in &self.drawn {
            let band = &mut periods[drawn.period].bands[drawn.band];
            band.drawn += 1;
            if let Some(is_relevant) = label(&drawn.document, None) {
                band.read += 1;
                band.relevant += f64::from(is_relevant);
            }
        }
        Estimate::new(&periods)
    }
}
