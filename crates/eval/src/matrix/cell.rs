//! One learner's results in one cell.

use std::cmp::{Ordering, Reverse};

use super::predictions::Predictions;
use crate::period_trials::PeriodTrials;
use crate::results::{Example, OffenceCount, Outcome, is_category};

const EXAMPLES: usize = 5;
const OPENING_CHARACTERS: usize = 240;

pub(super) fn outcome(data: &PeriodTrials<'_>, predictions: &Predictions, label: usize) -> Outcome {
    Outcome {
        tally: predictions.tally(label),
        average_precision: predictions.average_precision(label),
        false_positives_by_offence: by_offence(data, predictions.false_positives(label)),
    }
}

/// The offences of `trials`, commonest first.
fn by_offence(data: &PeriodTrials<'_>, trials: Vec<usize>) -> Vec<OffenceCount> {
    let mut counts = Vec::new();
    for (offence, trials) in data.labels.names().iter().zip(data.labels.counts(trials)) {
        if trials > 0 && !is_category(offence) {
            let offence = offence.clone();
            counts.push(OffenceCount { offence, trials });
        }
    }
    counts.sort_by_key(|count| Reverse(count.trials));
    counts
}

struct ScoredTrial {
    trial: usize,
    score: f32,
}

fn surest_first(a: &ScoredTrial, b: &ScoredTrial) -> Ordering {
    let by_confidence = b.score.abs().total_cmp(&a.score.abs());
    by_confidence.then(a.trial.cmp(&b.trial))
}

/// Those of `trials` that the learner was surest about, surest first.
pub(super) fn surest(
    data: &PeriodTrials<'_>,
    predictions: &Predictions,
    label: usize,
    trials: Vec<usize>,
) -> Vec<Example> {
    let mut scored = Vec::with_capacity(trials.len());
    for trial in trials {
        let score = predictions.score(trial, label);
        scored.push(ScoredTrial { trial, score });
    }
    if scored.len() > EXAMPLES {
        scored.select_nth_unstable_by(EXAMPLES, surest_first);
        scored.truncate(EXAMPLES);
    }
    scored.sort_by(surest_first);

    let mut examples = Vec::new();
    for ScoredTrial { trial, score } in scored {
        let trial = data.trials[trial];
        examples.push(Example {
            id: trial.id.clone(),
            date: trial.date,
            link: trial.link(),
            opening: trial.opening(OPENING_CHARACTERS),
            offences: trial.offences.iter().map(ToString::to_string).collect(),
            score,
        });
    }
    examples
}
