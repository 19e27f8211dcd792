//! One period's row of the matrix.

use std::cmp::Reverse;

use oldbailey_classifier::{Dataset, Folds, HeldOut, Learner, Split, Tokens};

use super::answers::Answers;
use super::span::{Span, is_category};
use super::{Experiment, curves};
use crate::{Cell, Curve, Detail, Error, Example, Outcome, PeriodResult, Protocol, TopLabel};

const TELLING_WORDS: usize = 15;
const EXAMPLES: usize = 5;
const OPENING_CHARACTERS: usize = 240;

pub(super) fn run(
    experiment: &Experiment,
    span: &Span<'_>,
    advance: &dyn Fn(f64),
) -> Result<(PeriodResult, Vec<Curve>), Error> {
    let (wanted, too_small) = span.cells(&experiment.offences);
    let cell = |&(label, positives): &(usize, usize)| Cell {
        offence: span.labels.names()[label].clone(),
        positives,
        outcomes: Vec::new(),
        detail: None,
    };
    let (period, trials, cells) = (
        span.period,
        span.tested().len(),
        wanted.iter().map(cell).collect(),
    );
    let mut row = PeriodResult {
        period,
        trials,
        cells,
        too_small,
        top_label: Vec::new(),
    };
    let mut curves = Vec::new();
    if wanted.is_empty() {
        advance(1.0);
        return Ok((row, curves));
    }

    let labels: Vec<usize> = wanted.iter().map(|cell| cell.0).collect();
    let tokens = Tokens::new(&span.texts());
    for (place, &learner) in experiment.learners.iter().enumerate() {
        let dataset =
            Dataset::new(learner, experiment.settings, &tokens)?.with_top_words(TELLING_WORDS);
        let held_out = test(experiment, span, &dataset)?;
        let answers = Answers::new(held_out.scores.view(), &span.labels, span.tested().start);
        row.top_label.push(top_label(span, &answers));
        for (cell, &label) in row.cells.iter_mut().zip(&labels) {
            cell.outcomes.push(outcome(span, &answers, label));
            let f1 = |place: usize| cell.outcomes[place].tally.f1();
            if learner.reads_text()
                && cell
                    .detail
                    .as_ref()
                    .is_none_or(|best| f1(place) > f1(best.learner))
            {
                let telling = dataset.top_words(&held_out, label);
                cell.detail = Some(Detail {
                    learner: place,
                    telling_words: telling.into_iter().map(|word| word.words).collect(),
                    misses: worst(span, &answers, label, false),
                    false_positives: worst(span, &answers, label, true),
                });
            }
        }
        if learner.reads_text() {
            if experiment.protocol == Protocol::Online {
                curves.extend(curves::online(span, &labels, learner, &answers));
            }
            curves.extend(curves::learning(
                experiment, span, &labels, learner, &dataset,
            ));
        }
        tracing::info!(%period, %learner, "tested");
        advance(effort(learner) / experiment.learners.iter().copied().map(effort).sum::<f64>());
    }
    curves.extend(curves::sweep(experiment, span, &labels, &tokens)?);
    Ok((row, curves))
}

/// Roughly how long a learner takes, for the progress bar.
fn effort(learner: Learner) -> f64 {
    match learner {
        Learner::NbSvm => 500.0,
        _ if learner.reads_text() => 10.0,
        _ => 1.0,
    }
}

/// Scores the period's own trials under the experiment's protocol.
pub(super) fn test(
    experiment: &Experiment,
    span: &Span<'_>,
    dataset: &Dataset,
) -> Result<HeldOut, Error> {
    let (labels, tested) = (&span.labels, span.tested());
    Ok(match experiment.protocol {
        Protocol::Folds(folds) => dataset.cross_validate(
            labels,
            &Folds::new(tested.len(), folds, experiment.settings.seed)?,
        ),
        Protocol::Online => dataset.online(labels)?,
        Protocol::Transfer => dataset.hold_out(
            labels,
            &Split {
                train: (0..tested.start).collect(),
                test: tested.collect(),
            },
        ),
    })
}

fn outcome(span: &Span<'_>, answers: &Answers, label: usize) -> Outcome {
    let counts = span
        .labels
        .names()
        .iter()
        .zip(span.labels.counts(answers.wrongly(label, true)));
    let offences = counts.filter(|&(name, count)| count > 0 && !is_category(name));
    let mut false_positives_by_offence: Vec<_> = offences
        .map(|(name, count)| (name.clone(), count))
        .collect();
    false_positives_by_offence.sort_by_key(|&(_, count)| Reverse(count));
    Outcome {
        tally: answers.tally(label, span.tested()),
        average_precision: answers.average_precision(label),
        false_positives_by_offence,
    }
}

/// The trials to which the learner most confidently gave `answer`, wrongly.
fn worst(span: &Span<'_>, answers: &Answers, label: usize, answer: bool) -> Vec<Example> {
    let mut wrong: Vec<_> = answers
        .wrongly(label, answer)
        .map(|it| (answers.score(it, label), it))
        .collect();
    let surest_first =
        |a: &(f32, usize), b: &(f32, usize)| b.0.abs().total_cmp(&a.0.abs()).then(a.1.cmp(&b.1));
    if wrong.len() > EXAMPLES {
        wrong.select_nth_unstable_by(EXAMPLES, surest_first);
        wrong.truncate(EXAMPLES);
    }
    wrong.sort_by(surest_first);
    let example = |(score, place): (f32, usize)| {
        let trial = span.trials[place];
        Example {
            id: trial.id.clone(),
            date: trial.date,
            link: trial.link(),
            opening: trial.opening(OPENING_CHARACTERS),
            offences: trial.offences.iter().map(ToString::to_string).collect(),
            score,
        }
    };
    wrong.into_iter().map(example).collect()
}

fn top_label(span: &Span<'_>, answers: &Answers) -> TopLabel {
    let names = span.labels.names();
    let (categories, offences): (Vec<_>, Vec<_>) =
        (0..names.len()).partition(|&it| is_category(&names[it]));
    let labelled = || {
        span.tested()
            .filter(|&trial| !span.labels.of(trial).is_empty())
    };
    let right = |labels: &[usize]| {
        labelled()
            .filter(|&it| {
                answers
                    .best_of(it, labels)
                    .is_some_and(|top| span.labels.has(it, top))
            })
            .count()
    };
    TopLabel {
        trials: labelled().count(),
        right_category: right(&categories),
        right_offence: right(&offences),
    }
}
