//! The documents from which a sample is to be drawn.

use oldbailey_index::{Collection, Groups, Periods, Variable};

use super::error::SampleError;
use super::result::ALL;
use crate::ranking::Ranking;

/// No guess is surer than this, so that the likeliest documents are still sampled with care.
const SUREST: f64 = 0.8;
/// The first finds are the easy ones, so a ranking that has learned from them guesses too low.
const UNDERESTIMATE: f64 = 2.0;
/// The ranking is expected to have overlooked this many relevant documents for each that it knows of.
const OVERLOOKED: f64 = 0.15;

/// A document that a sample is to speak for.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// Its position in the collection.
    pub position: usize,
    /// The place of its period.
    pub period: usize,
    /// Whether it is relevant, if it has been read.
    pub label: Option<bool>,
    /// A [rough chance](Ranking::rough_chance) that it is.
    pub chance: f32,
    /// Its length, in any unit.
    pub length: usize,
}

/// Documents in periods, from which samples can be [planned](Self::plan).
///
/// ```
/// use oldbailey_themes::{Member, SamplingFrame};
///
/// let member = |position| Member { position, period: 0, label: None, chance: 0.1, length: 200 };
/// let frame = SamplingFrame::new(vec!["1780s".into()], (0..5000).map(member));
/// let sample = frame.plan(300)?.draw(1);
///
/// // The reader finds that every tenth document is relevant.
/// let all = sample.estimate(|&position, _| Some(position % 10 == 0)).all;
/// assert!(all.low <= 500 && 500 <= all.high);
/// # Ok::<(), oldbailey_themes::SampleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SamplingFrame {
    pub(super) periods: Vec<FramePeriod>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct FramePeriod {
    pub name: String,
    pub found: Vec<usize>,
    pub rejected: Vec<usize>,
    /// The likeliest first.
    pub unread: Vec<Guess>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub position: usize,
    pub chance: f64,
}

impl SamplingFrame {
    /// The frame of these members. A period that has none is left out.
    pub fn new(period_names: Vec<String>, members: impl IntoIterator<Item = Member>) -> Self {
        let members = Vec::from_iter(members);
        let known = |it: &Member| it.label.map_or(f64::from(it.chance), f64::from);
        let overlooked = 1.0 + OVERLOOKED * members.iter().map(known).sum::<f64>();
        // Whatever has been overlooked is as likely to be in any one word as in another.
        let words: usize = members.iter().map(|it| it.length).sum();
        let chance_per_word = overlooked / words.max(1) as f64;

        let mut periods = vec![FramePeriod::default(); period_names.len()];
        for member in members {
            let (period, position) = (&mut periods[member.period], member.position);
            let chance =
                UNDERESTIMATE * f64::from(member.chance) + chance_per_word * member.length as f64;
            match member.label {
                Some(true) => period.found.push(position),
                Some(false) => period.rejected.push(position),
                None => period.unread.push(Guess {
                    position,
                    chance: chance.min(SUREST),
                }),
            }
        }
        for (period, name) in periods.iter_mut().zip(period_names) {
            period.name = name;
            period.unread.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        }
        periods.retain(|it| it.found.len() + it.rejected.len() + it.unread.len() > 0);
        Self { periods }
    }

    /// The frame of the documents at `positions`, with `labels` by position.
    ///
    /// `periods` names the [variable](Collection::variable) that divides them, or is `none`. If it lists
    /// its periods, documents of other dates are left out.
    pub fn of(
        collection: &Collection,
        positions: impl IntoIterator<Item = usize>,
        periods: &str,
        labels: &[Option<bool>],
        ranking: Option<&Ranking>,
    ) -> Result<Self, SampleError> {
        let mut groups = Groups {
            names: vec![ALL.to_owned()],
            of_documents: vec![0; collection.len()],
            missing: None,
        };
        let mut is_listed = false;
        if !periods.trim().eq_ignore_ascii_case("none") {
            let variable = collection.variable(periods)?;
            groups = collection.group_by(&variable)?;
            is_listed = matches!(variable, Variable::Periods(Periods::Spans(_)));
        }
        let mut members = Vec::new();
        for position in positions {
            let period = groups.of_documents[position];
            if !is_listed || Some(period) != groups.missing {
                members.push(Member {
                    position,
                    period,
                    label: labels[position],
                    chance: ranking.map_or(0.0, |it| it.rough_chance(position)),
                    length: collection.length(position),
                });
            }
        }
        Ok(Self::new(groups.names, members))
    }
}
