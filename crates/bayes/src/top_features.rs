//! Keeping the features that speak most for each label, while all of them go by.

/// A feature, and its weight for one label.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeightedFeature {
    /// The feature's id.
    pub feature: u32,
    /// Positive if it speaks for the label.
    pub weight: f64,
}

/// The features that speak most for one label, strongest first.
pub type TopFeatures = Vec<WeightedFeature>;

#[derive(Clone, Copy)]
struct Candidate {
    strength: f64,
    feature: WeightedFeature,
}

pub(crate) struct Shortlists {
    length: usize,
    /// By label: the strength that a feature must beat.
    floors: Vec<f64>,
    lists: Vec<Vec<Candidate>>,
}

impl Shortlists {
    pub(crate) fn new(labels: usize, length: usize) -> Self {
        Self {
            length,
            floors: vec![0.0; labels],
            lists: vec![Vec::new(); labels],
        }
    }

    #[inline]
    pub(crate) fn offer(&mut self, label: usize, feature: usize, weight: f64, strength: f64) {
        if strength <= self.floors[label] {
            return;
        }
        let feature = WeightedFeature {
            feature: feature as u32,
            weight,
        };
        let list = &mut self.lists[label];
        list.push(Candidate { strength, feature });
        if list.len() > self.length.saturating_mul(2) {
            strongest_first(list);
            self.floors[label] = list[self.length].strength;
            list.truncate(self.length);
        }
    }

    /// Offers a naive Bayes weight, with the count that it rests on.
    #[inline]
    pub(crate) fn offer_counted(&mut self, label: usize, feature: usize, weight: f64, count: f64) {
        self.offer(label, feature, weight, strength(weight, count));
    }

    /// The same, to every label that the feature has come with.
    #[inline(always)]
    pub(crate) fn offer_to_all(&mut self, feature: usize, weights: &[f32], counts: &[f64]) {
        for label in 0..self.floors.len() {
            let (weight, count) = (f64::from(weights[label]), counts[label]);
            // One branch, which is seldom taken, and not two.
            if (count > 0.0) & (strength(weight, count) > self.floors[label]) {
                self.offer_counted(label, feature, weight, count);
            }
        }
    }

    pub(crate) fn finish(self) -> Vec<TopFeatures> {
        let mut by_label = Vec::new();
        for mut list in self.lists {
            strongest_first(&mut list);
            list.truncate(self.length);
            by_label.push(list.iter().map(|candidate| candidate.feature).collect());
        }
        by_label
    }
}

/// A strong weight that rests on a small count tells less than a moderate one on a large count.
#[inline(always)]
fn strength(weight: f64, count: f64) -> f64 {
    weight.max(0.0).powi(4) * (1.0 + count)
}

fn strongest_first(list: &mut [Candidate]) {
    list.sort_by(|a, b| b.strength.total_cmp(&a.strength));
}
