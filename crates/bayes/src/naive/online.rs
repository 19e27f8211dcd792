//! Online learning: classify each document, and then learn from it.

use ndarray::Array2;

use super::model::{score, top_features};
use super::weigher::{Weigher, per_label};
use super::{Bayes, Counts, Variant};
use crate::log::ln_ratio;
use crate::{Example, HeldOut, Labelling};

impl Bayes {
    /// Scores each example with a model of all those before it.
    pub fn online(
        self,
        examples: &[Example<'_>],
        labelling: Labelling,
        most_top_features: usize,
    ) -> HeldOut {
        let mut counts = Counts::new(self, labelling);
        let mut absence =
            (self.variant == Variant::Bernoulli).then(|| Absence::new(&counts, examples.len()));
        let none = per_label(labelling);
        let mut scores = Array2::zeros((examples.len(), labelling.labels()));
        for (&example, mut row) in examples.iter().zip(scores.rows_mut()) {
            let weigher = Weigher::new(self, labelling, &counts.totals);
            let absent = absence
                .as_mut()
                .map(|absence| absence.advance(&counts, example));
            let absent = absent.as_ref().unwrap_or(&none);
            for (cell, score) in row
                .iter_mut()
                .zip(score(&counts, &weigher, absent, example.row))
            {
                *cell = score as f32;
            }
            counts.add(example);
        }
        HeldOut {
            scores,
            top_features: top_features(&counts, most_top_features),
        }
    }
}

/// Bernoulli's model charges for every absent feature, and each new document changes every
/// charge. Features with the same count are charged alike, and distinct counts are few.
struct Absence {
    /// ln(n + alpha), by n.
    logarithms: Vec<f64>,
    /// By label: among the documents with it, and among those without.
    spectra: Vec<[Spectrum; 2]>,
}

impl Absence {
    fn new(counts: &Counts, documents: usize) -> Self {
        let logarithm = |n: usize| ln_ratio(n as f64 + counts.bayes.alpha, 1.0);
        Self {
            logarithms: (0..=documents).map(logarithm).collect(),
            spectra: vec![Default::default(); counts.labelling.labels()],
        }
    }

    /// Returns the charge under `counts`, and takes in `example`, which they are about to count.
    fn advance(&mut self, counts: &Counts, example: Example<'_>) -> Vec<f64> {
        let seen = counts.totals.features_seen;
        let charge = |spectrum: &Spectrum, documents: usize| {
            let each = |count: usize| self.logarithms[documents - count];
            let counted: f64 = spectrum
                .bins()
                .map(|(count, n)| f64::from(n) * each(count))
                .sum();
            counted + (seen - spectrum.features) as f64 * each(0)
                - seen as f64 * ln_ratio(documents as f64 + 2.0 * counts.bayes.alpha, 1.0)
        };
        let labels = self.spectra.iter().zip(&counts.totals.by_label);
        let charges = labels.map(|([with, without], size)| match counts.labelling {
            Labelling::Classes(_) => charge(with, size.documents),
            Labelling::Sets(_) => {
                charge(with, size.documents)
                    - charge(without, counts.totals.all.less(*size).documents)
            }
        });
        let charges = charges.collect();

        let mut spread = per_label(counts.labelling);
        let unseen = Default::default();
        for (feature, _) in example.row.entries() {
            let feature = counts.of(feature).unwrap_or(&unseen);
            feature.spread(&mut spread);
            for (label, ([with, without], &count)) in
                (0..).zip(self.spectra.iter_mut().zip(&spread))
            {
                if example.labels.contains(&label) {
                    with.raise(count as usize);
                } else {
                    without.raise((feature.total - count) as usize);
                }
            }
        }
        charges
    }
}

/// How many features have each count above zero.
#[derive(Clone, Default)]
struct Spectrum {
    features: usize,
    by_count: Vec<u32>,
    /// A bit for each count that some feature has.
    occupied: Vec<u64>,
}

impl Spectrum {
    /// Moves one feature from `count` to the next.
    fn raise(&mut self, count: usize) {
        if count + 1 >= self.by_count.len() {
            self.by_count.resize(self.by_count.len() + 64, 0);
            self.occupied.push(0);
        }
        if count == 0 {
            self.features += 1;
        } else {
            self.by_count[count] -= 1;
            self.occupied[count / 64] ^= u64::from(self.by_count[count] == 0) << (count % 64);
        }
        self.by_count[count + 1] += 1;
        self.occupied[(count + 1) / 64] |= 1 << ((count + 1) % 64);
    }

    fn bins(&self) -> impl Iterator<Item = (usize, u32)> {
        self.occupied
            .iter()
            .enumerate()
            .flat_map(move |(word, &bits)| {
                let without_lowest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
                let remaining =
                    std::iter::successors(Some(bits), without_lowest).take_while(|&it| it != 0);
                let counts = remaining.map(move |bits| word * 64 + bits.trailing_zeros() as usize);
                counts.map(|count| (count, self.by_count[count]))
            })
    }
}
