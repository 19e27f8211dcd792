//! Learns which documents are relevant from a few that are.
//!
//! Most of what is unread is irrelevant, so a random draw of it serves as negatives (Cormack and
//! Grossman's AutoTAR). A relevant document would be buried by being drawn, so there are two draws
//! and two models, and a drawn document is judged only by the model that did not see it.

use oldbailey_bayes::{NbSvm, Random};
use oldbailey_classifier::Hyperplane;

use super::packed_rows::PackedRows;

/// How many unread documents each draw has.
const DRAW: usize = 250;

/// With this many relevant documents, the settings for few labels give way to the usual ones, and
/// with as many irrelevant ones too, no draw is needed.
pub(super) const MANY: usize = 200;

/// With this many irrelevant documents, the labels alone can say which of a draw to leave out.
const ENOUGH_TO_SCREEN: usize = 30;

/// A document to learn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Example {
    pub position: usize,
    pub is_relevant: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Models {
    halves: [Hyperplane; 2],
    /// Each half's draw, in order.
    draws: [Vec<usize>; 2],
    pub mean: Hyperplane,
}

impl Models {
    pub(super) fn learn(rows: &PackedRows, examples: &[Example], seed: u64) -> Self {
        let relevant = examples.iter().filter(|it| it.is_relevant).count();
        let irrelevant = examples.len() - relevant;
        let svm = settings(relevant, seed);
        let train = |drawn: &[usize]| train(&svm, rows, examples, drawn);

        // Once both kinds are plentiful a draw does harm: it differs from the labelled documents in
        // other ways, such as their dates, and the model would learn those.
        let mut drawn = Vec::new();
        if relevant.min(irrelevant) < MANY {
            drawn = draw(rows.len(), examples, seed);
        }
        // If the theme is common, much of the draw is relevant and would teach the opposite.
        if irrelevant >= ENOUGH_TO_SCREEN && !drawn.is_empty() {
            let screen = train(&[]);
            drawn.retain(|&it| screen.bias() + rows.row(it).dot(screen.weights()) < 0.0);
        }

        let mut draws = [drawn.split_off(drawn.len() / 2), drawn];
        for drawn in &mut draws {
            drawn.sort_unstable();
        }
        let (first, second) = if draws.iter().all(Vec::is_empty) {
            let only = train(&[]);
            (only.clone(), only)
        } else {
            rayon::join(|| train(&draws[0]), || train(&draws[1]))
        };
        Self {
            mean: first.mean(&second),
            halves: [first, second],
            draws,
        }
    }

    /// The model that may judge this document.
    pub(super) fn judging(&self, position: usize) -> &Hyperplane {
        let has_it = |drawn: &Vec<usize>| drawn.binary_search(&position).is_ok();
        match self.draws.iter().position(has_it) {
            Some(half) => &self.halves[1 - half],
            None => &self.mean,
        }
    }
}

fn settings(relevant: usize, seed: u64) -> NbSvm {
    let usual = NbSvm {
        seed,
        ..NbSvm::default()
    };
    if relevant >= MANY {
        return usual;
    }
    // A handful of positives can't show which features deserve a second round, or mark the theme.
    NbSvm {
        cost: 0.07,
        balance: 1.0,
        floor: 0.05,
        sharing: 0.0,
        marker_trust: 0.0,
        tolerance: 0.02,
        passes: vec![3],
        ..usual
    }
}

/// Enough unlabelled documents for both draws, in random order.
fn draw(documents: usize, examples: &[Example], seed: u64) -> Vec<usize> {
    let mut is_labelled = vec![false; documents];
    for example in examples {
        is_labelled[example.position] = true;
    }
    let mut unlabelled: Vec<usize> = (0..documents).filter(|&it| !is_labelled[it]).collect();
    Random::new(seed ^ examples.len() as u64).shuffle(&mut unlabelled);
    unlabelled.truncate(2 * DRAW);
    unlabelled
}

fn train(svm: &NbSvm, rows: &PackedRows, examples: &[Example], drawn: &[usize]) -> Hyperplane {
    let positions = examples.iter().map(|it| &it.position).chain(drawn);
    let training: Vec<_> = positions.map(|&it| rows.row(it).unpack()).collect();
    let mut is_positive: Vec<bool> = examples.iter().map(|it| it.is_relevant).collect();
    is_positive.resize(training.len(), false);
    Hyperplane::fit(svm, &training, &is_positive)
}
