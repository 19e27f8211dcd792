//! Replaying the reading loop.

use oldbailey_eval::{Period, Simulation, median_and_total};

use crate::sample;

const BURGLARY: &str = "theft/burglary";

#[test]
fn a_replay_reaches_80_percent_far_sooner_than_chance() {
    let (trials, simulation) = (sample(), Simulation { starts: 2, seed: 0 });
    let run = || {
        simulation
            .on_trials(&trials, Some(Period::Decade(1830)), &[BURGLARY.into()])
            .unwrap()
    };
    let replays = run();
    assert!(replays.len() == 2 && replays[0].start != replays[1].start && replays == run());
    for replay in &replays {
        assert_eq!(
            replay.found,
            (replay.positives as f64 * 0.8).ceil() as usize
        );
        assert!(replay.wasted < replay.documents / 10, "{replay:?}");
    }
    let total = replays[0].wasted + replays[1].wasted;
    assert_eq!(
        median_and_total(replays.iter().map(|it| it.wasted)),
        (total as f64 / 2.0, total)
    );
}
