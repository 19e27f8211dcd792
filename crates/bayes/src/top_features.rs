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

    /// Offers a naive Bayes weight. A strong one that rests on a small count tells less than a
    /// moderate one that rests on a large count.
    #[inline]
    pub(crate) fn offer_counted(&mut self, label: usize, feature: usize, weight: f64, count: f64) {
        let strength = weight.max(0.0).powi(4) * (1.0 + count);
        self.offer(label, feature, weight, strength);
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

fn strongest_first(list: &mut [Candidate]) {
    list.sort_by(|a, b| b.strength.total_cmp(&a.strength));
}
