//! Ranking from examples and queries.

use oldbailey_themes::{Error, Ranker};

use crate::{sample, texts};

const BURGLARY: &str = "theft/burglary";

#[test]
fn a_few_relevant_examples_or_a_query_alone_find_more() {
    let trials = sample();
    let ranker = Ranker::new(&texts(&trials), 0);
    let burglaries = (0..trials.len()).filter(|&it| trials[it].has_offence(BURGLARY));
    let labels: Vec<_> = burglaries.take(3).map(|it| (it, true)).collect();
    for (labels, query) in [(&labels[..], None), (&[], Some("burglar*"))] {
        let ranking = ranker.rank(labels, query).unwrap();
        assert_eq!(ranking.unread().len(), trials.len() - labels.len());
        assert!(
            ranking
                .unread()
                .is_sorted_by(|&a, &b| ranking.score(a) >= ranking.score(b))
        );
        let hits = ranking.unread()[..20]
            .iter()
            .filter(|&&it| trials[it].has_offence(BURGLARY))
            .count();
        assert!(hits >= 15, "{hits} with {query:?}");

        let best = ranking.unread()[0];
        let words = ranker.highlights(&ranking, best, &trials[best].text, 5);
        assert!(
            words[0].weight > 0.0 && words.iter().all(|it| !it.spans.is_empty()),
            "{words:?}"
        );
    }
}

#[test]
fn the_order_of_the_labels_makes_no_difference() {
    let ranker = Ranker::new(&texts(&sample()[..200]), 0);
    let rank = |labels: &[(usize, bool)]| ranker.rank(labels, None).unwrap().unread().to_vec();
    assert_eq!(
        rank(&[(3, true), (9, false), (5, true)]),
        rank(&[(5, true), (3, true), (9, false)])
    );
}

#[test]
fn with_nothing_to_go_on_it_says_so() {
    let ranker = Ranker::new(&["gin", "rum"], 0);
    assert!(matches!(
        ranker.rank(&[(0, false)], None),
        Err(Error::NothingRelevant)
    ));
    assert!(matches!(
        ranker.rank(&[], Some("beer")),
        Err(Error::NoMatch(_))
    ));
    assert_eq!(ranker.rank(&[(0, true)], None).unwrap().unread(), [1]);
    assert!(
        ranker
            .rank(&[(0, true), (1, true)], None)
            .unwrap()
            .unread()
            .is_empty()
    );
}

#[test]
fn a_shared_name_does_not_carry_a_very_short_text_to_the_top() {
    let filler = |seed: usize| {
        (0..60)
            .map(|at| format!("w{} ", (seed * 7 + at * at) % 97))
            .collect::<String>()
    };
    let mut texts: Vec<String> = (0..200).map(filler).collect();
    for (at, opening) in [(0, "Ellen"), (1, "Ellen"), (2, "Ann"), (3, "Jane")] {
        texts[at] = format!("{opening} {} was drunk on gin", texts[at]);
    }
    texts[4] = "Ellen".into();
    let ranking = Ranker::new(&texts, 0)
        .rank(&[(0, true), (1, true), (2, true)], None)
        .unwrap();
    assert!(ranking.score(3) > ranking.score(4));
}
