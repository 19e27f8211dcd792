//! A seed gives the same numbers in every release.

use oldbailey_bayes::Random;

#[test]
fn the_stream_never_changes() {
    // Worked out from wyrand's definition, with Python's integers.
    let mut random = Random::new(0);
    assert_eq!(
        [random.bits(), random.bits()],
        [11116517241604665558, 91298403691422709]
    );
    let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
    Random::new(1834).shuffle(&mut items);
    assert_eq!(items, [6, 2, 4, 5, 1, 3, 0, 7]);
}
