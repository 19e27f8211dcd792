//! Keeping each label's most telling features, while all of them go by.

use ndarray::Array2;

/// Scores of documents that the learner did not train on.
#[derive(Clone, Debug, Default)]
pub struct HeldOut {
    /// A row for each document and a column for each label.
    pub scores: Array2<f32>,
    /// For each label, its most telling features, if any were asked for.
    pub telling: Vec<Telling>,
}

/// Features and their weights, strongest first.
pub type Telling = Vec<(u32, f64)>;

pub(crate) struct Shortlists {
    length: usize,
    /// By label: the strength that a feature must beat, and the (strength, feature, weight)s.
    lists: Vec<(f64, Vec<(f64, u32, f64)>)>,
}

impl Shortlists {
    pub(crate) fn new(labels: usize, length: usize) -> Self {
        Self { length, lists: vec![(0.0, Vec::new()); labels] }
    }

    #[inline]
    pub(crate) fn offer(&mut self, label: usize, feature: usize, weight: f64, strength: f64) {
        let (floor, list) = &mut self.lists[label];
        if strength > *floor {
            list.push((strength, feature as u32, weight));
            if list.len() > self.length.saturating_mul(2) {
                list.sort_by(|a, b| b.0.total_cmp(&a.0));
                *floor = list[self.length].0;
                list.truncate(self.length);
            }
        }
    }

    pub(crate) fn finish(self) -> Vec<Telling> {
        let finish = |(_, mut list): (f64, Vec<(f64, u32, f64)>)| {
            list.sort_by(|a, b| b.0.total_cmp(&a.0));
            list.iter().take(self.length).map(|&(_, feature, weight)| (feature, weight)).collect()
        };
        self.lists.into_iter().map(finish).collect()
    }
}
