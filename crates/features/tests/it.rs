//! Text to rows, through the public interface.

use oldbailey_features::{Analyser, Copies, Keep, Recipe, Row, Tokens, Vocabulary, tf_idf};

const RECIPES: [Recipe; 7] = [
    Recipe::ContentWords,
    Recipe::ContentPairs,
    Recipe::KeyWords(3),
    Recipe::KeyPairs(3),
    Recipe::WordCounts,
    Recipe::Layered,
    Recipe::LightLayered,
];

fn tokens(text: &str) -> String {
    Tokens::new(&[text]).of(0).collect::<Vec<_>>().join("|")
}

fn named(vocabulary: &Vocabulary, row: &Row) -> Vec<String> {
    let mut names: Vec<_> = row
        .features
        .iter()
        .map(|&feature| vocabulary.name(feature))
        .collect();
    names.sort();
    names
}

/// The features of the first of `texts`.
fn features(recipe: Recipe, texts: &[&str]) -> Vec<String> {
    let (vocabulary, rows) = Vocabulary::fit(recipe, &Tokens::new(texts), Keep::ALL);
    named(&vocabulary, &rows[0])
}

fn random_texts(count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = |_| match random.usize(..8) {
        0 => "the ".to_owned(),
        1 => ", \n".to_owned(),
        _ => format!("word{} ", random.usize(1..300) * random.usize(1..300) / 300),
    };
    (0..count)
        .map(|text| (0..text % 300).map(&mut word).collect())
        .collect()
}

#[test]
fn word_boundaries_and_case() {
    let texts = [
        "The PRISONER—he said, \"I don't know.\"",
        "value 5s. 6d., and 2½ lbs; £10",
        "Dodd & Son\u{a0}of St_Giles\tin\r\nLondon\u{1b}[0m",
        "ÉLISE Straße ΣΟΦΊΑ 東京",
        "antidisestablishmentarianism ANTIDISESTABLISHMENTARIANISM sixteen6teen6tee",
    ];
    // Version 1 models read text this way for ever.
    let unfolded = |text| {
        let tokens = Analyser { folding: false }.tokens(text);
        tokens
            .into_iter()
            .map(|token| token.word)
            .collect::<Vec<_>>()
            .join("|")
    };
    insta::assert_snapshot!(texts.map(unfolded).join("\n"));
}

#[test]
fn what_a_reader_takes_for_the_same_word_is_the_same_token() {
    for (written, plain) in [
        ("the priſoner", "the|prisoner"),
        (
            "pri-\nsoner, pri- \r\n  soner PRI-\nSONER",
            "prisoner|,|prisoner|prisoner",
        ),
        (
            "pri\u{ad}so\u{ad}ner pri¬\nsoner pri\u{ad}\nsoner",
            "prisoner|prisoner|prisoner",
        ),
        ("ｐｒｉｓｏｎｅｒ！ １２", "prisoner|!|12"),
        ("a ﬁne Cæsar, ŒIL", "a|fine|caesar|,|oeil"),
        (
            "STRASSE Straße ΟΔΟΣ οδος İZMİR",
            "strasse|strasse|οδοσ|οδοσ|izmir",
        ),
        ("“don’t” \"don't\"", "\"|don|'|t|\"|\"|don|'|t|\""),
        ("北京队won3次。", "北|京|队|won3|次|。"),
        // These stay as they are.
        ("2½ lbs, £10 5s. m²", "2|½|lbs|,|£|10|5s|.|m|²"),
        (
            "public-house, he said-\nJohn went-\n\nhome 3-\n4",
            "public|-|house|,|he|said|-|john|went|-|home|3|-|4",
        ),
    ] {
        assert_eq!(tokens(written), plain);
    }
}

#[test]
fn any_text_gives_ordered_spans_and_the_same_tokens_by_both_paths() {
    let pieces = [
        "a", "B", "ſ", "-", "\n", " ", "\u{ad}", "¬", "北", "\u{301}", "ﷺ", "’", "1", "\u{feff}",
        "ー", "・",
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let text: String = (0..10)
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect();
        let found = Analyser::default().tokens(&text);
        assert!(
            found.is_sorted_by(|a, b| a.span.end <= b.span.start),
            "{text:?}"
        );
        for token in &found {
            assert!(text.get(token.span.clone()).is_some(), "{text:?}");
            assert!(
                !token.word.is_empty() && !token.word.contains(char::is_whitespace),
                "{text:?}"
            );
        }
        let words: Vec<_> = found.into_iter().map(|token| token.word).collect();
        assert_eq!(words.join("|"), tokens(&text));
    }
}

#[test]
fn copies_and_near_copies_are_found_and_other_texts_are_left_alone() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut word = || String::from_iter([random.lowercase(), random.lowercase(), 'x', ' ']);
    for length in [4, 20, 2000] {
        let originals: Vec<String> = (0..300)
            .map(|_| (0..length).map(|_| word()).collect())
            .collect();
        let mut texts = Vec::new();
        for (number, text) in originals.iter().enumerate() {
            texts.push(format!("{text} ref A-{number}77"));
            texts.push(match number % 3 {
                0 => format!("{}, ref A-{number}77!", text.to_uppercase()),
                1 => format!("{text} ref A-{number}88"),
                _ => format!("Fwd: {text} ref A-{number}99"),
            });
        }
        let copies = Copies::find(&Tokens::new(&texts));
        let expected: Vec<usize> = (0..texts.len()).map(|text| text / 2 * 2).collect();
        assert_eq!(copies.originals(), expected, "{length} words");
    }
}

#[test]
fn look_alikes_do_not_chain_into_one_group_but_exact_copies_do() {
    let count = |texts: Vec<String>| 400 - Copies::find(&Tokens::new(&texts)).count();
    let letters =
        |n: u32| String::from_iter([n / 20, n % 20].map(|it| char::from(b'a' + it as u8)));
    let notice = |name: String| {
        format!("we are glad to say that your order is on its way to the depot at {name}")
    };
    assert!((20..400).contains(&count((0..400).map(letters).map(notice).collect())));
    assert_eq!(count((0..400).map(|n| notice(n.to_string())).collect()), 1);
    assert_eq!(count(vec!["on its way".into(); 400]), 1);
    assert_eq!(count(vec![String::new(); 400]), 400);
}

#[test]
fn a_cap_on_features_spares_every_word() {
    let mut texts = random_texts(200);
    texts[150].push_str("zebra");
    let keep = Keep {
        most_features: 500,
        ..Keep::ALL
    };
    let (vocabulary, rows) = Vocabulary::fit(Recipe::Layered, &Tokens::new(&texts), keep);
    assert!(named(&vocabulary, &rows[150]).contains(&"zebra".to_owned()));
    assert!(vocabulary.len() < 1000);
}

#[test]
fn composed_and_decomposed_accents_are_one_word() {
    assert_eq!(
        tokens("Cafe\u{301} CAFÉ café CAFE\u{301}"),
        "café|café|café|café"
    );
}

#[test]
fn content_words_leave_out_stop_words_and_small_numerals() {
    let text = "He stole 2 watches, and 11 spoons, and the watches.";
    assert_eq!(
        features(Recipe::ContentWords, &[text]),
        ["11", "spoons", "stole", "watches"]
    );
}

#[test]
fn pairs_are_formed_after_stop_words_are_removed() {
    let pairs = features(Recipe::ContentPairs, &["stole the watch, and he ran"]);
    assert_eq!(pairs, ["stole watch", "watch ran"]);
}

#[test]
fn turkels_worked_tf_idf() {
    assert!((tf_idf(17, 221, 12_959) - 11.76781).abs() < 1e-5);
}

#[test]
fn key_words_are_frequent_here_and_rare_elsewhere_with_ties_in_alphabetical_order() {
    let texts = [
        "coat zebra zebra 40s 40s 40s mule bull coat coat",
        "coat",
        "coat",
    ];
    assert_eq!(features(Recipe::KeyWords(2), &texts), ["bull", "zebra"]);
    let pairs = features(Recipe::KeyPairs(1), &texts);
    assert_eq!(pairs, ["coat zebra", "zebra 40s", "zebra zebra"]);
}

#[test]
fn word_counts_keep_stop_words_and_repeats() {
    let tokens = Tokens::new(&["the watch, the WATCH, the end"]);
    let (vocabulary, rows) = Vocabulary::fit(Recipe::WordCounts, &tokens, Keep::ALL);
    let counts = rows[0].features.iter().zip(&rows[0].values);
    let counts: Vec<_> = counts
        .map(|(&it, count)| format!("{} {count}", vocabulary.name(it)))
        .collect();
    assert_eq!(counts, ["the 3", "watch 2", "end 1"]);
}

#[test]
fn layers_tell_an_opening_word_from_a_late_one() {
    let text = format!(
        "burglary 15s {}\n{} gin",
        "and ".repeat(30),
        "then ".repeat(300)
    );
    let names = features(Recipe::Layered, &[&text]);
    let layers = |name| names.iter().filter(|it| *it == name).count();
    assert_eq!(
        ["burglary", "then", "gin", "burg*", "##s*"].map(layers),
        [3, 2, 1, 1, 1]
    );
}

#[test]
fn a_text_has_the_same_row_whether_it_was_fitted_or_is_new() {
    let texts = random_texts(200);
    for recipe in RECIPES {
        for keep in [
            Keep::ALL,
            Keep {
                fewest_texts: 2,
                most_features: 500,
                fewest_texts_to_spare: u32::MAX,
            },
        ] {
            let (vocabulary, rows) = Vocabulary::fit(recipe, &Tokens::new(&texts), keep);
            assert!(
                (1..=keep.most_features).contains(&vocabulary.len()),
                "{recipe:?}"
            );
            assert_eq!(vocabulary.rows(&texts), rows, "{recipe:?}");
            assert_eq!(vocabulary.rows(&texts[77..78]), rows[77..78], "{recipe:?}");
        }
    }
}

#[test]
fn rows_do_not_depend_on_the_number_of_threads() {
    // Anything much smaller would not be shared between threads.
    let texts = random_texts(60_000);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| Vocabulary::fit(Recipe::KeyPairs(3), &Tokens::new(&texts), Keep::ALL).1)
    });
    assert!(one == three);
}

#[test]
fn nothing_to_read_gives_empty_rows() {
    for recipe in RECIPES {
        let (vocabulary, rows) = Vocabulary::fit(recipe, &Tokens::new(&["", " \n"]), Keep::ALL);
        assert_eq!(rows, [Row::default(), Row::default()]);
        assert_eq!(vocabulary.rows(&["unseen words"]), [Row::default()]);
        assert!(
            Vocabulary::fit(recipe, &Tokens::new::<&str>(&[]), Keep::ALL)
                .1
                .is_empty()
        );
    }
}

#[test]
fn every_way_of_fitting_gives_the_same_rows() {
    let texts = [
        "He stole a silver watch, a silver spoon and 15 shillings.",
        "She stole the silver watch.\nThe watch was found.",
        "",
        "A spoon, and 15 shillings",
    ];
    let by_name = |vocabulary: &Vocabulary, rows: &[Row]| {
        let mut entries = Vec::new();
        for (text, row) in rows.iter().enumerate() {
            for (&feature, value) in row.features.iter().zip(&row.values) {
                entries.push((text, vocabulary.name(feature), value.to_bits()));
            }
        }
        entries.sort();
        entries
    };
    let tokens = Tokens::new(&texts);
    for recipe in RECIPES {
        for fewest_texts in [1, 2] {
            let keep = Keep {
                fewest_texts,
                ..Keep::ALL
            };
            let (vocabulary, mut rows) = Vocabulary::fit(recipe, &tokens, keep);
            let wanted = by_name(&vocabulary, &rows);
            rows.iter_mut().for_each(Row::sort);
            assert!(rows.iter().all(|row| row.features.is_sorted()));
            assert_eq!(by_name(&vocabulary, &rows), wanted);

            let (vocabulary, rows) = Vocabulary::fit_in_place(recipe, Tokens::new(&texts), keep);
            assert_eq!(by_name(&vocabulary, &rows), wanted, "{recipe:?}");
            if !matches!(recipe, Recipe::Layered | Recipe::LightLayered) {
                let (vocabulary, columns) = Vocabulary::fit_columns(recipe, &tokens, fewest_texts);
                let rows = columns.to_rows(texts.len());
                assert_eq!(by_name(&vocabulary, &rows), wanted, "{recipe:?}");
            }
        }
    }
}
