//! From the counts in each band to a number and an interval.

use crate::sampling::{Confidence, Stratum, fewest_undrawn, most_undrawn};

/// The name of all the periods together.
pub(super) const ALL: &str = "all";

const EACH_LIMIT: Confidence = Confidence {
    risk: 0.025,
    caution: 0.75,
};

/// How common a theme was.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// In order.
    pub periods: Vec<PeriodEstimate>,
    /// All of them together. Its limits are closer than the sums of theirs.
    pub all: PeriodEstimate,
}

/// How common a theme was in one period. The numbers are of documents.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PeriodEstimate {
    /// Such as `1780s`, or `all`.
    pub period: String,
    /// How many there are.
    pub documents: usize,
    /// Those that are known to be relevant, from before the draw or from the sample.
    pub found: usize,
    /// How many are thought to be relevant, those found included.
    pub estimate: f64,
    /// The lower end of the 95% confidence interval.
    pub low: usize,
    /// Its upper end.
    pub high: usize,
    /// Those that had been read before the draw, and so are counted and not sampled.
    pub read_before: usize,
    /// The relevant ones among them.
    pub found_before: usize,
    /// The size of the sample.
    pub drawn: usize,
    /// How many of it have been called relevant or not.
    pub read: usize,
    /// The bands of likelihood that it was drawn from.
    pub strata: usize,
    /// Those that had been read before the draw, but have no label today.
    pub withdrawn: usize,
}

#[derive(Default)]
pub(super) struct PeriodCount {
    pub name: String,
    /// Those that had been read before the draw, by today's labels.
    pub found: usize,
    pub rejected: usize,
    pub withdrawn: usize,
    pub bands: Vec<BandCount>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct BandCount {
    pub documents: usize,
    pub drawn: usize,
    pub read: usize,
    pub relevant: f64,
}

impl Estimate {
    pub(super) fn new(periods: &[PeriodCount]) -> Self {
        let usual_share = share_where_read(periods);
        let mut each = Vec::new();
        for period in periods {
            let only = std::slice::from_ref(period);
            each.push(PeriodEstimate::new(&period.name, only, usual_share));
        }
        let all = match &each[..] {
            [only] => PeriodEstimate {
                period: ALL.to_owned(),
                ..only.clone()
            },
            _ => PeriodEstimate::new(ALL, periods, usual_share),
        };
        Self { periods: each, all }
    }

    /// Each period and then all of them, unless that is the only period.
    pub fn rows(&self) -> impl Iterator<Item = &PeriodEstimate> {
        let periods = self.periods.iter().filter(|&period| *period != self.all);
        periods.chain([&self.all])
    }
}

/// The share that is relevant in the bands of which anything has been read.
fn share_where_read(periods: &[PeriodCount]) -> f64 {
    let (mut relevant, mut documents) = (0.0, 0.0);
    let bands = periods.iter().flat_map(|period| &period.bands);
    for band in bands.filter(|band| band.read > 0) {
        relevant += band.documents as f64 * band.relevant / band.read as f64;
        documents += band.documents as f64;
    }
    relevant / documents.max(1.0)
}

impl PeriodEstimate {
    /// A band of which nothing has been read is taken to have the `usual_share`.
    fn new(name: &str, periods: &[PeriodCount], usual_share: f64) -> Self {
        let mut result = Self {
            period: name.to_owned(),
            ..Self::default()
        };
        // The unread of the sample are all irrelevant for the lower limit, and all relevant for the
        // upper. Nothing less is safe, since a reader may have skipped them for what they say.
        let (mut at_least, mut at_most) = (Vec::new(), Vec::new());
        let mut relevant_drawn = 0.0;
        for period in periods {
            result.read_before += period.found + period.rejected + period.withdrawn;
            result.found_before += period.found;
            result.withdrawn += period.withdrawn;
            for (place, band) in period.bands.iter().enumerate() {
                let share = match band.read {
                    0 => usual_share,
                    read => band.relevant / read as f64,
                };
                result.estimate += share * band.documents as f64;
                result.documents += band.documents;
                result.drawn += band.drawn;
                result.read += band.read;
                relevant_drawn += band.relevant;
                let stratum = Stratum {
                    band: place,
                    drawn: band.drawn,
                    undrawn: band.documents - band.drawn,
                    relevant: band.relevant,
                };
                at_least.push(stratum);
                at_most.push(Stratum {
                    relevant: band.relevant + (band.drawn - band.read) as f64,
                    ..stratum
                });
            }
        }
        let unknown = result.drawn - result.read + result.withdrawn;
        result.strata = at_least.len();
        result.documents += result.read_before;
        result.found = result.found_before + relevant_drawn.round() as usize;
        result.low = result.found + fewest_undrawn(&at_least, EACH_LIMIT);
        result.high = result.found + unknown + most_undrawn(&at_most, EACH_LIMIT);
        result.estimate += result.found_before as f64;
        result.estimate = result.estimate.clamp(result.low as f64, result.high as f64);
        result
    }

    /// A number of documents, as a share of the period's.
    pub fn share_of(&self, documents: f64) -> f64 {
        documents / self.documents as f64
    }

    /// The [estimate](Self::estimate), [`low`](Self::low) and [`high`](Self::high) as shares.
    pub fn shares(&self) -> [f64; 3] {
        [self.estimate, self.low as f64, self.high as f64].map(|it| self.share_of(it))
    }
}
