//! Where a sample's reading goes.
//!
//! Each period's unread are cut into *bands*, which halve in size towards the likeliest. Every band
//! gets a few draws, and each further draw goes where it is expected to narrow the interval most.

use oldbailey_bayes::Random;

use super::error::SampleError;
use super::frame::{FramePeriod, Guess, SamplingFrame};
use super::result::{BandCount, Estimate, PeriodCount};
use super::sample::{Drawn, Sample, SampledPeriod};
use crate::sampling::draw;

/// With fewer, a band would say too little about its own variance.
const FEWEST_PER_BAND: usize = 4;
/// A band is split off only if a simple random sample would have this many from it.
const FAIR_SHARE_OF_A_BAND: usize = 2;
/// A period has no more than one band for this many of its draws.
const DRAWS_PER_BAND: usize = 8;
const MOST_READS: usize = 100_000;

/// How many documents to draw from each band of each period.
#[derive(Clone, Debug)]
pub struct SamplePlan<'a> {
    frame: &'a SamplingFrame,
    /// By period, from the least likely band.
    bands: Vec<Vec<Band<'a>>>,
}

#[derive(Clone, Debug)]
struct Band<'a> {
    members: &'a [Guess],
    /// The share of them that is guessed to be relevant.
    chance: f64,
    draws: usize,
}

impl SamplingFrame {
    /// The plan for reading `size` documents, or all the unread if there are fewer.
    pub fn plan(&self, size: usize) -> Result<SamplePlan<'_>, SampleError> {
        let unread: Vec<usize> = self.periods.iter().map(|it| it.unread.len()).collect();
        let mut draws: Vec<usize> = unread.iter().map(|&it| it.min(FEWEST_PER_BAND)).collect();
        let (periods, needed) = (unread.len(), draws.iter().sum());
        match needed {
            _ if periods == 0 => return Err(SampleError::NoDocuments),
            0 => return Err(SampleError::NothingUnread),
            _ if size < needed => {
                return Err(SampleError::TooFewReads {
                    size,
                    periods,
                    needed,
                });
            }
            _ if size.min(unread.iter().sum()) > MOST_READS => {
                return Err(SampleError::TooManyReads(MOST_READS));
            }
            _ => {}
        }
        // This shares them by the square root of the periods' sizes, which is half way between what
        // is best for the total and what is best for each period.
        let variance = |period: usize, draws: usize| unread[period] as f64 / draws as f64;
        share_out(&mut draws, &unread, size, variance);

        let periods = self.periods.iter().zip(draws);
        Ok(SamplePlan {
            frame: self,
            bands: periods.map(|(it, draws)| plan_period(it, draws)).collect(),
        })
    }
}

fn plan_period(period: &FramePeriod, size: usize) -> Vec<Band<'_>> {
    let unread = period.unread.len();
    let mut bands = Vec::new();
    let mut likelier = &period.unread[..];
    while (bands.len() + 2) * DRAWS_PER_BAND <= size
        && likelier.len() / 2 * size >= FAIR_SHARE_OF_A_BAND * unread
    {
        let (top, rest) = likelier.split_at(likelier.len() / 2);
        bands.push(Band::new(rest));
        likelier = top;
    }
    if !likelier.is_empty() {
        bands.push(Band::new(likelier));
    }

    let sizes: Vec<usize> = bands.iter().map(|band| band.members.len()).collect();
    let mut draws: Vec<usize> = sizes.iter().map(|&it| it.min(FEWEST_PER_BAND)).collect();
    share_out(&mut draws, &sizes, size, |band, draws| {
        bands[band].uncertainty(draws, unread)
    });
    for (band, draws) in bands.iter_mut().zip(draws) {
        band.draws = draws;
    }
    bands
}

/// Raises `shares` one at a time, until they add up to `total` or reach `most`. Each goes where it
/// lowers the `cost` most, which is given the place of a share and its size.
fn share_out(
    shares: &mut [usize],
    most: &[usize],
    total: usize,
    cost: impl Fn(usize, usize) -> f64,
) {
    for _ in shares.iter().sum()..total {
        let gain = |place: usize| cost(place, shares[place]) - cost(place, shares[place] + 1);
        let open = (0..shares.len()).filter(|&place| shares[place] < most[place]);
        let gains = open.map(|place| (place, gain(place)));
        let Some((best, _)) = gains.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return;
        };
        shares[best] += 1;
    }
}

impl<'a> Band<'a> {
    fn new(members: &'a [Guess]) -> Self {
        Self {
            chance: members.iter().map(|it| it.chance).sum::<f64>() / members.len() as f64,
            members,
            draws: 0,
        }
    }

    /// What it would add to the square of the interval's width: its variance, and the doubt that is
    /// left even if nothing is found. The second keeps a rare theme's sample nearly even.
    fn uncertainty(&self, draws: usize, unread: usize) -> f64 {
        let size = self.members.len() as f64;
        let undrawn_per_draw = (size - draws as f64) / draws as f64;
        let variance = size * undrawn_per_draw * self.chance * (1.0 - self.chance);
        variance + size / unread as f64 * undrawn_per_draw.powi(2)
    }
}

impl SamplePlan<'_> {
    /// The estimate that would come of it if the unread had `times` as many relevant documents as the
    /// ranking guesses. Only the widths of its intervals should be shown, and only as a rough guide.
    pub fn forecast(&self, times: f64) -> Estimate {
        let mut periods = Vec::new();
        for (period, bands) in self.frame.periods.iter().zip(&self.bands) {
            let count = |band: &Band| BandCount {
                documents: band.members.len(),
                drawn: band.draws,
                read: band.draws,
                relevant: (times * band.chance).min(band.chance.max(0.5)) * band.draws as f64,
            };
            periods.push(PeriodCount {
                name: period.name.clone(),
                found: period.found.len(),
                rejected: period.rejected.len(),
                withdrawn: 0,
                bands: bands.iter().map(count).collect(),
            });
        }
        Estimate::new(&periods)
    }

    /// Draws the sample. Its documents are known by their positions.
    pub fn draw(&self, seed: u64) -> Sample<usize> {
        let mut random = Random::new(seed);
        let mut sample = Sample {
            periods: Vec::new(),
            drawn: Vec::new(),
        };
        for (period, (members, bands)) in self.frame.periods.iter().zip(&self.bands).enumerate() {
            for (band, Band { members, draws, .. }) in bands.iter().enumerate() {
                for member in draw(Vec::from_iter(*members), *draws, &mut random) {
                    sample.drawn.push(Drawn {
                        document: member.position,
                        period,
                        band,
                    });
                }
            }
            sample.periods.push(SampledPeriod {
                name: members.name.clone(),
                found: members.found.clone(),
                rejected: members.rejected.clone(),
                band_sizes: bands.iter().map(|band| band.members.len()).collect(),
            });
        }
        // The order of reading must not hint at the bands.
        random.shuffle(&mut sample.drawn);
        sample
    }
}
