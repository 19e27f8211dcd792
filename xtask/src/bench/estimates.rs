//! How often the estimate's intervals hold the truth, and how wide they are beside a simple random sample's.

use anyhow::{Context, Result};
use oldbailey_themes::{Audit, Judgement, Member, Quote, Ranker, SamplingFrame};
use rayon::prelude::*;

use super::collections::{self, Themed};
use super::process::Bench;
use super::themes::geometric_mean;

const RANKED_READS: usize = 100;
const SAMPLE_SIZE: usize = 300;
const DRAWS: u64 = 1000;
const YEARS_IN_A_PERIOD: usize = 2;

/// What makes a theme hard to count.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Condition {
    Plain,
    ShuffledRanking,
    NothingLeftToFind,
    /// She stops after four fifths of the sample.
    PartlyRead,
    /// Each period's interval is checked as well as the total's.
    FivePeriods,
    FivePeriodsShuffled,
}

/// A theme after the ranked reads.
#[derive(Clone)]
struct Theme {
    truth: Vec<bool>,
    members: Vec<Member>,
}

struct Outcome {
    /// The share of draws whose interval held the truth, for the total or for each period.
    coverages: Vec<f64>,
    mean_width: f64,
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    use Condition::*;

    let rules = collections::rules(bench)?;
    let hidden = collections::hidden_charge(bench, 1780)?;
    for (name, documents, is_marking) in [
        ("themes by rule, with marks", &rules, true),
        ("themes by rule, without", &rules, false),
        ("hidden charge", &hidden, false),
    ] {
        let ranker = Ranker::new(&Vec::from_iter(documents.iter().map(|it| &it.text)), 0);
        let names = collections::theme_sizes(documents).into_keys();
        let themes = names.map(|it| Theme::read(documents, &it, &ranker, is_marking));
        let themes: Vec<Theme> = themes.collect::<Result<_>>()?;
        println!("  {name}: {} themes", themes.len());
        for condition in [
            Plain,
            ShuffledRanking,
            NothingLeftToFind,
            PartlyRead,
            FivePeriods,
            FivePeriodsShuffled,
        ] {
            report(&themes, condition)?;
        }
    }
    Ok(())
}

fn report(themes: &[Theme], condition: Condition) -> Result<()> {
    let outcomes = themes.par_iter().map(|it| it.clone().draw(condition));
    let outcomes: Vec<Outcome> = outcomes.collect::<Result<_>>()?;
    let coverages: Vec<f64> = outcomes
        .iter()
        .flat_map(|it| it.coverages.clone())
        .collect();
    print!(
        "    {:<20} held in {:5.1}% at worst and {:5.1}% on average",
        format!("{condition:?}"),
        100.0 * coverages.iter().copied().fold(1.0, f64::min),
        100.0 * coverages.iter().sum::<f64>() / coverages.len() as f64,
    );
    if condition == Condition::Plain {
        let simple: Vec<Outcome> = themes.par_iter().map(Theme::draw_simply).collect();
        let ratios = outcomes
            .iter()
            .zip(&simple)
            .map(|(ours, its)| ours.mean_width / its.mean_width);
        let held = simple.iter().map(|it| it.coverages[0]).sum::<f64>() / simple.len() as f64;
        let ratio = geometric_mean(&Vec::from_iter(ratios));
        print!(
            "; {ratio:.3} as wide as a simple sample's, which held in {:.1}%",
            100.0 * held
        );
    }
    println!();
    Ok(())
}

impl Theme {
    /// Reads in ranked order, from the first relevant and the first irrelevant document.
    fn read(documents: &[Themed], name: &str, ranker: &Ranker, is_marking: bool) -> Result<Self> {
        let truth: Vec<bool> = documents
            .iter()
            .map(|it| it.label.iter().any(|it| it == name))
            .collect();
        let judge = |position: usize| {
            let Themed { text, quotes, .. } = &documents[position];
            let quote = quotes.get(name).filter(|_| is_marking);
            let marks = quote.and_then(|quotes| Quote::find_typed(&quotes[0], text));
            Judgement {
                marks: marks.unwrap_or_default(),
                ..Judgement::new(position, truth[position])
            }
        };
        let mut read = Vec::new();
        for wanted in [true, false] {
            read.push(judge(
                truth
                    .iter()
                    .position(|&it| it == wanted)
                    .context("no start")?,
            ));
        }
        let mut ranking = ranker.rank_with(&read, None)?;
        while read.len() < RANKED_READS {
            let batch = (read.len() / 10).clamp(1, RANKED_READS - read.len());
            read.extend(ranking.unread()[..batch].iter().map(|&it| judge(it)));
            ranking = ranker.rank_with(&read, None)?;
        }

        let labels = Judgement::by_position(&read, documents.len());
        let mut members = Vec::new();
        for (position, document) in documents.iter().enumerate() {
            let year: usize = document.date.as_ref().context("no date")?[..4].parse()?;
            members.push(Member {
                position,
                period: year % 10 / YEARS_IN_A_PERIOD,
                label: labels[position],
                chance: ranking.rough_chance(position),
                length: document.text.len(),
            });
        }
        Ok(Self { truth, members })
    }

    fn draw(mut self, condition: Condition) -> Result<Outcome> {
        use Condition::*;

        let mut guesses: Vec<_> = self
            .members
            .iter()
            .map(|it| (it.chance, it.length))
            .collect();
        if matches!(condition, ShuffledRanking | FivePeriodsShuffled) {
            fastrand::Rng::with_seed(1).shuffle(&mut guesses);
        }
        let periods = if matches!(condition, FivePeriods | FivePeriodsShuffled) {
            10 / YEARS_IN_A_PERIOD
        } else {
            1
        };
        let mut truths = vec![0; periods];
        for (member, guess) in self.members.iter_mut().zip(guesses) {
            (member.chance, member.length) = guess;
            member.period %= periods;
            self.truth[member.position] &= condition != NothingLeftToFind || member.label.is_some();
            truths[member.period] += usize::from(self.truth[member.position]);
        }
        truths.push(truths.iter().sum());

        let frame = SamplingFrame::new(
            (0..periods).map(|it| it.to_string()).collect(),
            self.members,
        );
        let plan = frame.plan(SAMPLE_SIZE)?;
        let mut outcome = Outcome {
            coverages: vec![0.0; truths.len()],
            mean_width: 0.0,
        };
        for seed in 0..DRAWS {
            let sample = plan.draw(seed);
            let read = if condition == PartlyRead {
                SAMPLE_SIZE * 4 / 5
            } else {
                SAMPLE_SIZE
            };
            let unread: Vec<&usize> = sample.drawn().skip(read).collect();
            let estimate =
                sample.estimate(|it, _| (!unread.contains(&it)).then(|| self.truth[*it]));
            let rows = estimate.periods.iter().chain([&estimate.all]);
            for ((row, truth), coverage) in rows.zip(&truths).zip(&mut outcome.coverages) {
                *coverage += f64::from((row.low..=row.high).contains(truth)) / DRAWS as f64;
            }
            outcome.mean_width += (estimate.all.high - estimate.all.low) as f64 / DRAWS as f64;
        }
        Ok(outcome)
    }

    /// A simple random sample of the unread, with its exact 95% interval.
    fn draw_simply(&self) -> Outcome {
        let unread = self.members.iter().filter(|it| it.label.is_none());
        let unread: Vec<bool> = unread.map(|it| self.truth[it.position]).collect();
        let truth = unread.iter().filter(|&&it| it).count();
        // A first audit's risk is 2.5%, and the fewest relevant follow from the most irrelevant.
        let audit = Audit {
            found: 0,
            unread: unread.len(),
            earlier_audits: 0,
        };
        let mut outcome = Outcome {
            coverages: vec![0.0],
            mean_width: 0.0,
        };
        for seed in 0..DRAWS {
            let seen = audit
                .draw(SAMPLE_SIZE, seed)
                .iter()
                .filter(|&&it| unread[it])
                .count();
            let high = audit.bound(SAMPLE_SIZE, seen).missed;
            let low = unread.len() - audit.bound(SAMPLE_SIZE, SAMPLE_SIZE - seen).missed;
            outcome.coverages[0] += f64::from((low..=high).contains(&truth)) / DRAWS as f64;
            outcome.mean_width += (high - low) as f64 / DRAWS as f64;
        }
        outcome
    }
}
