//! Words, phrases, wildcards and spellings.

use oldbailey_corpus::{Document, Hide, Origin, Span, SpanKind};
use oldbailey_index::{Collection, Query};

use crate::{found, matches};

fn trial(text: &str) -> Document {
    Document {
        id: "t".into(),
        text: text.into(),
        origin: Origin::Trial,
        ..Document::default()
    }
}

#[test]
fn words_combine_as_all_either_and_without() {
    let texts = Collection::of_texts(&["gin rum", "gin beer", "beer", "gin", "rum or beer"]);
    for (query, wanted) in [
        ("gin rum", "1"),
        ("gin AND rum", "1"),
        ("gin, rum", "1"),
        ("gin OR rum", "1 2 4 5"),
        ("gin rum OR beer", "1 2"),
        ("(gin rum) OR beer", "1 2 3 5"),
        ("gin -beer", "1 4"),
        ("gin –beer", "1 4"),
        ("gin AND NOT beer", "1 4"),
        ("-gin", "3 5"),
        ("-(gin OR rum)", "3"),
        ("rum OR -beer", "1 4 5"),
        ("rum or beer", "5"),
    ] {
        assert_eq!(found(&texts, query), wanted, "{query}");
    }
}

#[test]
fn a_phrase_ignores_case_spaces_and_marks() {
    let texts = Collection::of_texts(&[
        "He was IN  liquor.",
        "in—liquor",
        "liquor in",
        "in the liquor",
    ]);
    assert_eq!(matches(&texts, "\"in liquor\""), ["IN liquor", "in—liquor"]);
    assert_eq!(found(&texts, "“in, liquor”"), "1 2");
    assert_eq!(found(&texts, "\"in * liquor\""), "4");
}

#[test]
fn a_phrase_stays_within_a_paragraph() {
    let trials = Collection::from([trial("He came in.\nLiquor was there.")]);
    assert_eq!(found(&trials, "\"in liquor\""), "");
    assert_eq!(found(&trials, "\"in liquor\"~5"), "");
    // A user's text may be wrapped, so only a blank line ends its paragraphs.
    let texts = Collection::of_texts(&["he was in\nliquor", "he came in\n \nLiquor was there"]);
    assert_eq!(found(&texts, "\"in liquor\""), "1");
}

#[test]
fn nearness_counts_words_in_either_order() {
    let texts = Collection::of_texts(&[
        "my husband, in a great passion, struck me",
        "I was struck by my husband",
        "my husband came home very late and struck me",
    ]);
    assert_eq!(
        matches(&texts, "\"husband struck\"~5"),
        [
            "husband, in a great passion, struck",
            "struck by my husband"
        ]
    );
    assert_eq!(found(&texts, "\"husband struck\"~4"), "2");
    assert_eq!(found(&texts, "\"my my\"~9"), "");
    let texts = Collection::of_texts(&["drunken and drunk", "drunken"]);
    assert_eq!(found(&texts, "\"drunk* drunken\"~2"), "1");
}

#[test]
fn wildcards_stand_for_any_letters_within_a_word() {
    let texts = Collection::of_texts(&["Woman, women, womn; wom en and yeomen. Drunk, drunken."]);
    assert_eq!(matches(&texts, "wom*n"), ["Woman", "women", "womn"]);
    assert_eq!(matches(&texts, "drunk*"), ["Drunk", "drunken"]);
    assert_eq!(matches(&texts, "*men"), ["women", "yeomen"]);
    assert_eq!(matches(&texts, "*").len(), 9);
}

#[test]
fn apostrophes_hyphens_and_money_can_be_typed_as_they_are() {
    let texts = Collection::of_texts(&[
        "at ten o’clock the prisoner's public-house",
        "value (£5), and 2½d.",
        "5 yards & 1,000 pins at 10:30",
    ]);
    for (query, wanted) in [
        ("o'clock", "1"),
        ("prisoner’s", "1"),
        ("public-house", "1"),
        ("£", "2"),
        ("£5", "2"),
        ("5", "2 3"),
        ("&", "3"),
        ("&1", "3"),
        ("&5", ""),
        ("1,000", "3"),
        ("10:30", "3"),
        ("2½d", "2"),
        ("21", ""),
    ] {
        assert_eq!(found(&texts, query), wanted, "{query}");
    }
}

#[test]
fn what_readers_take_for_one_word_is_one() {
    let spellings = [
        "WITNESS",
        "witneſs",
        "wit-\nness",
        "wit\u{ad}ness",
        "wit¬\nness",
        "ｗｉｔｎｅｓｓ",
    ];
    let texts = Collection::of_texts(&spellings.map(|it| format!("the {it} swore")));
    assert_eq!(found(&texts, "\"the witness swore\""), "1 2 3 4 5 6");
    assert_eq!(matches(&texts, "witneſs")[2], "wit- ness");

    let texts = Collection::of_texts(&["à Montréal", "Montreal", "a ﬁne", "他们喝了很多酒"]);
    assert_eq!(found(&texts, "montreal"), "1 2");
    assert_eq!(found(&texts, "MONTRE\u{301}AL"), "1 2");
    assert_eq!(found(&texts, "fine"), "3");
    assert_eq!(matches(&texts, "很多"), ["很多"]);
}

#[test]
fn spellings_are_found_and_listed() {
    let texts = Collection::of_texts(&[
        "a Wastcoat, a wastecoat, a wast-coat and a wastcoat",
        "a waistcoat-he said; waistcoats; a petticoat; the wainscot; thou wast a coat",
        "drunk, drunke, drink, trunk; examined and examin'd",
    ]);
    let search = texts.search(&Query::parse("waistcoat~").unwrap()).unwrap();
    let spellings = search.spellings().unwrap();
    let listed: Vec<_> = spellings
        .iter()
        .map(|it| (&*it.spelling, it.matches))
        .collect();
    assert_eq!(
        listed,
        [
            ("wastcoat", 2),
            ("waistcoat", 1),
            ("wast-coat", 1),
            ("wastecoat", 1)
        ]
    );
    assert_eq!(matches(&texts, "drunk~"), ["drunk", "drunke"]);
    assert_eq!(matches(&texts, "examined~"), ["examined", "examin'd"]);
    assert_eq!(matches(&texts, "\"waistcoat~ and\""), ["wast-coat and"]);
}

#[test]
fn a_concordance_has_whole_words_on_either_side() {
    let trials = Collection::from([trial(
        "First line.\nThe coachman was very drunk, and swore at us",
    )]);
    let search = trials
        .search(&Query::parse("drunk \"very drunk\" -sober").unwrap())
        .unwrap();
    let lines = search.concordance(0, 13).unwrap().lines;
    let parts: Vec<_> = lines
        .iter()
        .map(|it| [&*it.left, &*it.matched, &*it.right])
        .collect();
    assert_eq!(parts, [["coachman was", "very drunk", ", and swore"]]);
    assert_eq!(lines[0].span, 29..39);
}

#[test]
fn hidden_words_are_not_found_and_offsets_are_those_of_what_is_shown() {
    let span = |kind, start, end| Span { kind, start, end };
    let trials = Collection::from([Document {
        spans: vec![span(SpanKind::Name, 0, 8), span(SpanKind::Charge, 26, 42)],
        ..trial("ANN REED was indicted for stealing a watch.\nI lost my watch.")
    }]);
    assert_eq!(matches(&trials, "watch").len(), 2);
    let hidden = trials.hiding("charge,names".parse().unwrap());
    assert_eq!(found(&hidden, "stealing OR reed"), "");
    assert_eq!(found(&hidden, "-stealing"), "t");
    assert_eq!(matches(&hidden, "watch"), ["watch"]);
    assert_eq!(
        hidden.text(0).unwrap(),
        "was indicted for .\nI lost my watch."
    );
    assert_eq!(found(&hidden.hiding(Hide::default()), "reed"), "t");
}

#[test]
fn the_best_match_has_the_most_of_the_rarest_words() {
    let texts = Collection::of_texts(&[
        "the engine",
        "Drunken on GIN",
        "some gin",
        "gin and gin gin",
    ]);
    let best_first = |query: Query| -> Vec<usize> {
        let scored = texts.search(&query).unwrap().best_first().unwrap();
        scored.iter().map(|it| it.position).collect()
    };
    let query = |text| Query::parse(text).unwrap();
    assert_eq!(best_first(query("gin")), [3, 2, 1]);
    assert_eq!(best_first(query("drunk* gin")), [1]);
    assert_eq!(best_first(query("drunk* gin").with_any_word()), [1, 3, 2]);
    assert_eq!(best_first(query("drunk* gin -and").with_any_word()), [1, 2]);
}

#[test]
fn a_plural_or_another_word_is_no_spelling() {
    let texts = Collection::of_texts(&[
        "offence offences ofence witness witnesses witnes poisoner prisonner",
    ]);
    assert_eq!(matches(&texts, "offence~"), ["offence", "ofence"]);
    assert_eq!(matches(&texts, "witness~"), ["witness", "witnes"]);
    assert_eq!(matches(&texts, "prisoner~"), ["prisonner"]);
}

#[test]
fn a_word_that_fits_two_patterns_takes_the_narrower() {
    let texts = Collection::of_texts(&["a drunken and dreadful man"]);
    assert_eq!(
        matches(&texts, "\"dr* drunk*\"~3"),
        ["drunken and dreadful"]
    );
}
