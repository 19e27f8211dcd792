//! A sample as files keep it. These types never change, so that no change elsewhere can alter a file.

use serde::{Deserialize, Serialize};

use super::sample::{Drawn, Sample, SampledPeriod};

/// A [`Sample`] whose documents have names.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SampleV1 {
    periods: Vec<PeriodV1>,
    drawn: Vec<DrawnV1>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PeriodV1 {
    name: String,
    found: Vec<String>,
    rejected: Vec<String>,
    bands: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct DrawnV1 {
    document: String,
    period: usize,
    band: usize,
}

impl SampleV1 {
    /// The form in which to keep a sample.
    pub fn store(sample: Sample<String>) -> Self {
        let period = |it: SampledPeriod<String>| PeriodV1 {
            name: it.name,
            found: it.found,
            rejected: it.rejected,
            bands: it.band_sizes,
        };
        let drawn = |it: Drawn<String>| DrawnV1 {
            document: it.document,
            period: it.period,
            band: it.band,
        };
        Self {
            periods: sample.periods.into_iter().map(period).collect(),
            drawn: sample.drawn.into_iter().map(drawn).collect(),
        }
    }

    /// The sample, unless its parts don't fit together.
    pub fn restore(self) -> Option<Sample<String>> {
        const MOST_DOCUMENTS: usize = 100_000_000;
        let mut undrawn: Vec<Vec<usize>> = self.periods.iter().map(|it| it.bands.clone()).collect();
        let sizes = undrawn.iter().flatten();
        if sizes.fold(0, |sum: usize, &size| sum.saturating_add(size)) > MOST_DOCUMENTS {
            return None;
        }
        let mut sample = Sample {
            periods: Vec::new(),
            drawn: Vec::new(),
        };
        for DrawnV1 {
            document,
            period,
            band,
        } in self.drawn
        {
            let left = undrawn.get_mut(period)?.get_mut(band)?;
            *left = left.checked_sub(1)?;
            sample.drawn.push(Drawn {
                document,
                period,
                band,
            });
        }
        for period in self.periods {
            sample.periods.push(SampledPeriod {
                name: period.name,
                found: period.found,
                rejected: period.rejected,
                band_sizes: period.bands,
            });
        }
        Some(sample)
    }
}

/// What the column `design` of a sample's table holds between its rows.
#[derive(Serialize, Deserialize)]
pub(super) struct SheetV1 {
    pub sample: SampleV1,
    pub description: String,
    pub documents: usize,
    pub digest: u64,
    pub seed: u64,
    pub number: Option<usize>,
}
