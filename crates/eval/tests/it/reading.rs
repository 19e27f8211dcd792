//! Replaying the reading loop.

use oldbailey_eval::{Marking, Period, Simulation, WastedReads};

use crate::sample;

const BURGLARY: &str = "theft/burglary";

#[test]
fn a_replay_reaches_80_percent_far_sooner_than_chance() {
    let (trials, simulation) = (
        sample(),
        Simulation {
            starts: 2,
            seed: 0,
            marking: Marking::Quotes,
        },
    );
    let run = || {
        simulation
            .on_trials(&trials, Some(Period::Decade(1830)), &[BURGLARY.into()])
            .unwrap()
    };
    let replays = run();
    assert!(replays.len() == 2 && replays == run());
    assert_ne!(replays[0].irrelevant_start, replays[1].irrelevant_start);
    for replay in &replays {
        assert_eq!(
            replay.found,
            (replay.positives as f64 * 0.8).ceil() as usize
        );
        assert!(replay.wasted_reads < replay.documents / 10, "{replay:?}");
    }
    let total = replays[0].wasted_reads + replays[1].wasted_reads;
    assert_eq!(
        WastedReads::of(replays.iter().map(|it| it.wasted_reads)),
        WastedReads {
            median: total as f64 / 2.0,
            total
        }
    );
}
