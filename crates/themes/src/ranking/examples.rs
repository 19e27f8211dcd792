//! What the models learn from: the reader's judgements, and a random draw of the unread.
//!
//! Most of what is unread is irrelevant, so a draw of it serves as negatives (Cormack and Grossman's
//! AutoTAR). Every model is also fitted without each fold of the examples, so that each example has a
//! score from a model that never saw it. That shows which kind of model to trust, and saves a relevant
//! document from being buried by being drawn.

use std::ops::Range;

use oldbailey_bayes::Random;

pub(super) const FOLDS: usize = 3;

/// How many unread documents are drawn, and the most that may be as a share of a small collection.
const DRAW: usize = 400;
const DOCUMENTS_PER_DRAW: usize = 8;
const SMALLEST_DRAW: usize = 4;

/// With this many relevant documents, the settings for few labels give way to the usual ones, and
/// with as many irrelevant ones too, the draw is not learned from.
pub(super) const MANY: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Relevant,
    Irrelevant,
    Drawn,
}

/// A document to learn from.
#[derive(Clone, Debug)]
pub(super) struct Example {
    pub position: usize,
    pub kind: Kind,
    /// The places of the marked words, among the document's words.
    pub marks: Vec<Range<usize>>,
    /// The fold that leaves it out. There is none for the only one of its sort.
    pub fold: Option<usize>,
}

impl Example {
    pub(super) fn new(position: usize, kind: Kind) -> Self {
        Self {
            position,
            kind,
            marks: Vec::new(),
            fold: None,
        }
    }

    /// A relevant document. Marks that overlap are joined, so that no words count twice.
    pub(super) fn marked(position: usize, mut marks: Vec<Range<usize>>) -> Self {
        marks.retain(|mark| !mark.is_empty());
        marks.sort_by_key(|mark| mark.start);
        marks.dedup_by(|later, kept| {
            let overlaps = later.start < kept.end;
            if overlaps {
                kept.end = kept.end.max(later.end);
            }
            overlaps
        });
        Self {
            marks,
            ..Self::new(position, Kind::Relevant)
        }
    }
}

pub(super) struct Examples {
    pub all: Vec<Example>,
    pub relevant: usize,
    pub irrelevant: usize,
    pub seed: u64,
}

impl Examples {
    /// Adds a draw from among this many documents to those that have been judged, and deals the folds.
    pub(super) fn new(mut all: Vec<Example>, documents: usize, seed: u64) -> Self {
        // The order in which they were read makes no difference.
        all.sort_by_key(|example| example.position);
        let mut random = Random::new(seed ^ all.len() as u64);
        let mut is_judged = vec![false; documents];
        for example in &all {
            is_judged[example.position] = true;
        }
        let mut unread: Vec<usize> = (0..documents).filter(|&it| !is_judged[it]).collect();
        random.shuffle(&mut unread);
        random.shuffle(&mut all);
        unread.truncate(DRAW.min(SMALLEST_DRAW + documents / DOCUMENTS_PER_DRAW));
        all.extend(unread.into_iter().map(|it| Example::new(it, Kind::Drawn)));

        // Each sort of example is spread evenly over the folds.
        all.sort_by_key(|example| (example.kind as u8, example.marks.is_empty()));
        let count = |is_one: fn(&Example) -> bool| all.iter().filter(|it| is_one(it)).count();
        let relevant = count(|it| it.kind == Kind::Relevant);
        let irrelevant = count(|it| it.kind == Kind::Irrelevant);
        let marked = count(|it| !it.marks.is_empty());
        for (place, example) in all.iter_mut().enumerate() {
            let is_only = match example.kind {
                Kind::Relevant => relevant == 1 || marked == 1 && !example.marks.is_empty(),
                Kind::Irrelevant => irrelevant == 1,
                Kind::Drawn => false,
            };
            example.fold = (!is_only).then_some(place % FOLDS);
        }
        Self {
            all,
            relevant,
            irrelevant,
            seed: seed ^ random.bits(),
        }
    }
}

/// What one kind of model makes of the collection.
pub(super) struct Opinion {
    /// By document. A drawn one has its held-out score.
    pub scores: Vec<f32>,
    /// By example: its score from the model that left it out, or else from the main one.
    pub held_out: Vec<f32>,
}

impl Opinion {
    /// `score` is given a document, and the fold whose model is wanted or `None` for the main one.
    pub(super) fn new(
        documents: usize,
        examples: &Examples,
        score: impl Fn(usize, Option<usize>) -> f32 + Sync,
    ) -> Self {
        use rayon::prelude::*;

        let positions = (0..documents).into_par_iter().with_min_len(256);
        let mut scores: Vec<f32> = positions.map(|it| score(it, None)).collect();
        let all = examples.all.par_iter().with_min_len(256);
        let held_out: Vec<f32> = all.map(|it| score(it.position, it.fold)).collect();
        for (example, &score) in examples.all.iter().zip(&held_out) {
            if example.kind == Kind::Drawn {
                scores[example.position] = score;
            }
        }
        Self { scores, held_out }
    }
}
