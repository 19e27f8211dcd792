//! Matches in the order of their neighbours, and the ways in which they are written.

use oldbailey_index::{Collection, Query, Search, Side};

fn search(query: &str) -> Search {
    let collection = Collection::of_texts(&[
        "He was very drunk, and fell. She was a drunken woman.",
        "Drunk as a lord\n\nnot drunk",
        "They were all very DRUNK; at a public-house, or a public house",
    ]);
    collection.search(&Query::parse(query).unwrap()).unwrap()
}

#[test]
fn matches_are_sorted_from_the_nearest_word_outwards_within_their_paragraphs() {
    let search = search("drunk*");
    let lines = |side| -> Vec<String> {
        let matches = search.sorted_matches(side).unwrap();
        let lines = matches
            .iter()
            .map(|it| search.line(it, 8).unwrap().lines.remove(0));
        lines
            .map(|it| format!("{}|{}|{}", it.left, it.matched, it.right))
            .collect()
    };
    let [very, drunken, first, not, all] = [
        "was very|drunk|, and",
        "was a|drunken|woman.",
        "|Drunk|as a",
        "not|drunk|",
        "all very|DRUNK|; at a",
    ];
    assert_eq!(lines(Side::Left), [first, drunken, not, all, very]);
    assert_eq!(lines(Side::Right), [not, very, first, all, drunken]);
}

#[test]
fn forms_are_counted_without_their_case() {
    let forms = search("drunk* OR \"public house\"").forms(9).unwrap();
    let forms: Vec<_> = forms
        .iter()
        .map(|it| (it.words.as_str(), it.matches))
        .collect();
    assert_eq!(
        forms,
        [
            ("drunk", 4),
            ("drunken", 1),
            ("public house", 1),
            ("public-house", 1)
        ]
    );
}

#[test]
fn a_thinned_search_keeps_an_even_share() {
    assert_eq!(search("drunk").thinned(20).documents(), [0, 2]);
    assert_eq!(search("drunk").thinned(1000).documents(), [0, 1, 2]);
}
