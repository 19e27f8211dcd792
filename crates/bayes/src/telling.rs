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

#[derive(Clone, Copy)]
struct Candidate {
    strength: f64,
    feature: u32,
    weight: f64,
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
        if strength > self.floors[label] {
            let list = &mut self.lists[label];
            list.push(Candidate {
                strength,
                feature: feature as u32,
                weight,
            });
            if list.len() > self.length.saturating_mul(2) {
                strongest_first(list);
                self.floors[label] = list[self.length].strength;
                list.truncate(self.length);
            }
        }
    }

    /// Offers a naive Bayes weight. A strong one that rests on a small count tells less than a
    /// moderate one that rests on a large count.
    #[inline]
    pub(crate) fn offer_counted(&mut self, label: usize, feature: usize, weight: f64, count: f64) {
        self.offer(
            label,
            feature,
            weight,
            weight.max(0.0).powi(4) * (1.0 + count),
        );
    }

    pub(crate) fn finish(self) -> Vec<Telling> {
        let finish = |mut list: Vec<Candidate>| {
            strongest_first(&mut list);
            list.iter()
                .take(self.length)
                .map(|it| (it.feature, it.weight))
                .collect()
        };
        self.lists.into_iter().map(finish).collect()
    }
}

fn strongest_first(list: &mut [Candidate]) {
    list.sort_by(|a, b| b.strength.total_cmp(&a.strength));
}
