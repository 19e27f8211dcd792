//! The estimate's intervals, against SciPy's values and against simulated readers.

use oldbailey_themes::{Member, PeriodEstimate, Sample, SamplingFrame};

/// Unread documents in periods of these sizes, and the guess at each position.
fn frame(sizes: &[usize], chance: impl Fn(usize) -> f32) -> SamplingFrame {
    let mut members = Vec::new();
    for (period, &size) in sizes.iter().enumerate() {
        for position in members.len()..members.len() + size {
            members.push(Member {
                position,
                period,
                label: None,
                chance: chance(position),
                length: 100,
            });
        }
    }
    SamplingFrame::new((0..sizes.len()).map(|it| it.to_string()).collect(), members)
}

fn first_drawn(sample: &Sample<usize>, among: std::ops::Range<usize>, count: usize) -> Vec<usize> {
    sample
        .drawn()
        .copied()
        .filter(|it| among.contains(it))
        .take(count)
        .collect()
}

#[test]
fn limits_equal_scipys() {
    // Quantiles of scipy.stats.betabinom, convolved with NumPy for the two periods.
    let sample = frame(&[1000], |_| 0.1).plan(12).unwrap().draw(0);
    for (relevant, limits) in [(0, [0, 226]), (3, [66, 549]), (12, [774, 1000])] {
        let finds = first_drawn(&sample, 0..1000, relevant);
        let all = sample.estimate(|it, _| Some(finds.contains(it))).all;
        assert_eq!([all.low, all.high], limits);
        assert_eq!(all.estimate, 1000.0 * relevant as f64 / 12.0);
    }
    let sample = frame(&[60, 30], |_| 0.1).plan(12).unwrap().draw(0);
    let finds = [
        first_drawn(&sample, 0..60, 2),
        first_drawn(&sample, 60..90, 4),
    ]
    .concat();
    let estimate = sample.estimate(|it, _| Some(finds.contains(it)));
    assert_eq!(
        [estimate.periods[0].drawn, estimate.periods[1].drawn],
        [7, 5]
    );
    assert_eq!([estimate.all.low, estimate.all.high], [21, 65]);
}

#[test]
fn intervals_hold_the_truth_whether_the_ranking_is_good_useless_or_backwards() {
    const DRAWS: u64 = 400;
    let sizes = [3000, 1500, 500];
    let rank = |position: usize| position * 7919 % 5000;
    let frame = frame(&sizes, |position| 20.0 / (25 + rank(position)) as f32);
    let plan = frame.plan(300).unwrap();
    let themes: [fn(usize) -> bool; 7] = [
        |_| false,
        |rank| rank < 150 && rank % 10 != 0,
        |rank| rank < 300 && rank % 2 == 0 || rank % 90 == 0,
        |rank| rank % 70 == 0,
        |rank| rank % 3 == 0,
        |rank| rank >= 4900,
        |rank| rank % 50 != 0,
    ];
    let mut held_in_all = 0;
    for (number, theme) in themes.into_iter().enumerate() {
        let truths = [0..3000, 3000..4500, 4500..5000, 0..5000]
            .map(|it| it.filter(|&it| theme(rank(it))).count());
        let mut held = [0; 4];
        for seed in 0..DRAWS {
            let estimate = plan.draw(seed).estimate(|&it, _| Some(theme(rank(it))));
            for ((row, truth), held) in estimate.rows().zip(truths).zip(&mut held) {
                *held += u64::from((row.low..=row.high).contains(&truth));
            }
        }
        assert!(
            held.iter().all(|it| it * 100 >= 93 * DRAWS),
            "theme {number}: {held:?}"
        );
        held_in_all += held.iter().sum::<u64>();
    }
    assert!(held_in_all * 100 >= 95 * 4 * 7 * DRAWS);
}

#[test]
fn a_good_ranking_narrows_the_interval() {
    let width = |frame: SamplingFrame| -> usize {
        let plan = frame.plan(300).unwrap();
        let all = (0..30).map(|seed| {
            plan.draw(seed)
                .estimate(|&it, _| Some(it < 500 && it % 2 == 0))
                .all
        });
        all.map(|it| it.high - it.low).sum()
    };
    let ranked = width(frame(&[5000], |it| if it < 500 { 0.25 } else { 0.0 }));
    let unranked = width(frame(&[5000], |it| (it * 7919 % 5000) as f32 / 1e7));
    assert!(10 * ranked < 7 * unranked, "{ranked} against {unranked}");
}

#[test]
fn each_unread_row_can_only_widen_the_interval() {
    let sample = frame(&[3000, 900], |it| 30.0 / (30 + it % 900) as f32)
        .plan(120)
        .unwrap()
        .draw(3);
    let drawn: Vec<usize> = sample.drawn().copied().collect();
    let mut before: Option<Vec<PeriodEstimate>> = None;
    for unread in 0..=drawn.len() {
        let label = |it: &usize, _| {
            (!drawn[..unread].contains(it)).then_some(it % 900 < 40 || it % 23 == 1)
        };
        let rows: Vec<PeriodEstimate> = sample.estimate(label).rows().cloned().collect();
        for (row, earlier) in rows.iter().zip(before.iter().flatten()) {
            assert!(
                row.low <= earlier.low && row.high >= earlier.high,
                "{unread}: {row:?}"
            );
        }
        before = Some(rows);
    }
    let all = before.unwrap().pop().unwrap();
    assert_eq!([all.low, all.high], [0, 3900]);
}

#[test]
fn reading_everything_gives_the_exact_number_and_too_little_is_refused() {
    let frame = frame(&[40, 3], |_| 0.2);
    let all = frame
        .plan(500)
        .unwrap()
        .draw(0)
        .estimate(|it, _| Some(it % 4 == 0))
        .all;
    assert_eq!((all.low, all.estimate, all.high), (11, 11.0, 11));
    let refusal = frame.plan(6).unwrap_err().to_string();
    assert!(refusal.contains("read at least 7"), "{refusal}");
}
