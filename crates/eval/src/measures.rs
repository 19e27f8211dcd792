//! The measures that need scores, and not only counts.

/// Average precision of (score, has the label) pairs, as scikit-learn defines it: tied scores
/// form one step. `None` if nothing has the label.
pub fn average_precision(
    scored: impl IntoIterator<Item = (f32, bool), IntoIter: Clone>,
) -> Option<f64> {
    let scored = scored.into_iter();
    let positives = scored.clone().filter(|&(_, is_positive)| is_positive);
    let mut positives: Vec<f32> = positives.map(|(score, _)| score).collect();
    positives.sort_unstable_by(|a, b| b.total_cmp(a));
    let lowest = *positives.last()?;

    // Baselines give every document one of a few scores, and tied positives are one step.
    let steps: Vec<&[f32]> = positives.chunk_by(|a, b| a == b).collect();
    let step_scores: Vec<f32> = steps.iter().map(|tied| tied[0]).collect();

    // Only positives make steps, so the many negatives are binned between them, not sorted. Each
    // is counted at the first positive that does not outscore it.
    let negatives_at = count_at_steps(&step_scores, &negatives_from(lowest, scored));

    let mut hits = 0;
    let mut false_positives = 0;
    let mut sum_of_precisions = 0.0;
    for (tied, negatives) in steps.into_iter().zip(negatives_at) {
        false_positives += negatives;
        hits += tied.len();
        sum_of_precisions += (tied.len() * hits) as f64 / (hits + false_positives) as f64;
    }
    Some(sum_of_precisions / positives.len() as f64)
}

/// The scores of the negatives that reach `lowest`.
fn negatives_from(lowest: f32, scored: impl Iterator<Item = (f32, bool)> + Clone) -> Vec<f32> {
    let mut scores = vec![0.0; scored.clone().count()];
    let mut found = 0;
    // Always writing the score, and moving on only if it is wanted, avoids a branch.
    for (score, is_positive) in scored {
        scores[found] = score;
        found += usize::from(!is_positive & (score >= lowest));
    }
    scores.truncate(found);
    scores
}

/// For each of the falling `steps`, how many `scores` have it as the first that is not above them.
fn count_at_steps(steps: &[f32], scores: &[f32]) -> Vec<usize> {
    /// This many binary searches go in step, so that none waits for its own last comparison.
    const AT_ONCE: usize = 8;
    let mut counts = vec![0; steps.len()];
    let (batches, rest) = scores.as_chunks::<AT_ONCE>();
    for batch in batches {
        let mut places = [0; AT_ONCE];
        let mut candidates = steps.len();
        while candidates > 1 {
            let half = candidates / 2;
            for (place, &score) in places.iter_mut().zip(batch) {
                let is_further = steps[*place + half - 1] > score;
                *place = std::hint::select_unpredictable(is_further, *place + half, *place);
            }
            candidates -= half;
        }
        for place in places {
            counts[place] += 1;
        }
    }
    for &score in rest {
        counts[steps.partition_point(|&step| step > score)] += 1;
    }
    counts
}

/// Expected calibration error of (probability, came true) pairs, over ten bins of equal width.
pub fn calibration_error(forecasts: impl IntoIterator<Item = (f64, bool)>) -> Option<f64> {
    let mut reliability = Reliability::default();
    for (probability, came_true) in forecasts {
        reliability.add(probability, came_true);
    }
    reliability.error()
}

const BINS: usize = 10;

/// Forecasts beside their outcomes, binned by probability.
#[derive(Default)]
pub(crate) struct Reliability {
    /// By bin: the sum of the probabilities, less the number that came true.
    excess: [f64; BINS],
    forecasts: usize,
}

impl Reliability {
    pub(crate) fn add(&mut self, probability: f64, came_true: bool) {
        let bin = ((probability * BINS as f64) as usize).min(BINS - 1);
        self.excess[bin] += probability - f64::from(came_true);
        self.forecasts += 1;
    }

    pub(crate) fn error(&self) -> Option<f64> {
        let gaps: f64 = self.excess.iter().map(|excess| excess.abs()).sum();
        (self.forecasts > 0).then(|| gaps / self.forecasts as f64)
    }
}
