//! The audit's bound, against SciPy's values and against simulated readers.

use oldbailey_themes::Audit;

#[test]
fn bounds_equal_scipys() {
    // The largest m with scipy.stats.hypergeom.cdf(seen, unread, m, size) > the audit's risk.
    for (unread, size, seen, earlier_audits, missed) in [
        (1_000, 100, 0, 0, 34),
        (1_000, 100, 3, 0, 82),
        (1_000, 100, 3, 4, 113),
        (13_000, 500, 7, 0, 368),
        (197_000, 2_000, 1, 0, 545),
        (197_000, 5_000, 400, 1, 17_634),
        (50, 50, 4, 0, 4),
        (50, 10, 10, 0, 50),
        (50, 49, 0, 0, 0),
        (50, 49, 0, 1, 1),
        (2_000_000, 100_000, 50_000, 0, 1_006_050),
    ] {
        let audit = Audit {
            found: 10,
            unread,
            earlier_audits,
        };
        assert_eq!(
            audit.bound(size, seen).missed,
            missed,
            "{audit:?}, {seen} of {size}"
        );
    }
}

#[test]
fn no_reads_prove_nothing_and_no_unread_proves_all() {
    assert_eq!(
        Audit {
            found: 10,
            unread: 90,
            earlier_audits: 0
        }
        .bound(0, 0)
        .recall(),
        0.1
    );
    assert_eq!(
        Audit {
            found: 10,
            unread: 0,
            earlier_audits: 0
        }
        .bound(5, 0)
        .recall(),
        1.0
    );
    assert_eq!(
        Audit {
            found: 0,
            unread: 0,
            earlier_audits: 0
        }
        .bound(5, 0)
        .recall(),
        0.0
    );
    assert_eq!(
        Audit {
            found: 0,
            unread: 90,
            earlier_audits: 0
        }
        .reads_to_prove(0.5),
        None
    );
}

#[test]
fn the_promised_reads_are_the_fewest_that_suffice() {
    let audit = Audit {
        found: 300,
        unread: 12_000,
        earlier_audits: 1,
    };
    for recall in [0.5, 0.8, 0.95, 1.0] {
        let size = audit.reads_to_prove(recall).unwrap();
        assert!(audit.bound(size, 0).recall() >= recall);
        assert!(audit.bound(size - 1, 0).recall() < recall);
    }
}

/// A reader who audits repeatedly, keeps what each audit turns up, and skips some documents.
/// The relevant ones are bunched at the front, which a draw that was not uniform would feel.
fn every_bound_holds(seed: u64, audits: usize, skip_rate: f64) -> bool {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut found, missed) = (random.usize(1..300), random.usize(0..400));
    let mut unread: Vec<bool> = (0..random.usize(1_500..3_000))
        .map(|n| n < missed)
        .collect();
    let relevant = (found + missed) as f64;
    (0..audits).all(|earlier_audits| {
        let audit = Audit {
            found,
            unread: unread.len(),
            earlier_audits,
        };
        let size = random.usize(20..250);
        let mut read = audit.draw(size, random.u64(..));
        read.retain(|_| random.f64() >= skip_rate);
        let ruled_out = read.iter().filter(|&&position| !unread[position]).count();
        let holds = audit.bound(size, size - ruled_out).recall() <= found as f64 / relevant;

        read.sort_unstable();
        found += read
            .iter()
            .rev()
            .filter(|&&position| unread.remove(position))
            .count();
        holds
    })
}

#[test]
fn the_bounds_hold_in_95_simulations_of_100() {
    const RUNS: u64 = 4_000;
    let failures = |audits, skip_rate| {
        let failed = (0..RUNS).filter(|&seed| !every_bound_holds(seed, audits, skip_rate));
        failed.count() as f64 / RUNS as f64
    };
    // One audit spends 2.5%. The lower limit shows that the bound is not merely timid.
    let (one, five, skipping) = (failures(1, 0.0), failures(5, 0.0), failures(5, 0.05));
    assert!((0.008..0.03).contains(&one), "{one}");
    assert!(one < five && five <= 0.05, "{five}");
    assert!(skipping < five, "{skipping}");
}
