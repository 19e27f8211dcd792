//! Learning from marks, and offering each document at its best passage.

use oldbailey_themes::{Judgement, Quote, Ranker, Ranking};

const THEME: &str = "my husband struck me cruelly in my bed";

/// Long texts on five subjects. Every twentieth has the theme somewhere, so those of the first hundred
/// all share a subject, and the later ones have another.
fn texts() -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut texts = Vec::new();
    for number in 0..300 {
        let subject = (number + number / 100) % 5;
        let mut words = Vec::new();
        for _ in 0..200 {
            words.push(format!("s{subject}w{}", random.usize(..150)));
            words.push(format!("common{}", random.usize(..300)));
        }
        if number % 20 == 0 {
            words.insert(random.usize(..words.len()), THEME.to_owned());
        }
        texts.push(words.join(" "));
    }
    texts
}

fn marked(texts: &[String], document: usize, words: &str) -> Judgement {
    Judgement {
        document,
        is_relevant: true,
        marks: Quote::find_typed(words, &texts[document]).unwrap(),
    }
}

fn scores(ranking: &Ranking) -> Vec<f32> {
    ranking
        .unread()
        .iter()
        .map(|&it| ranking.score(it))
        .collect()
}

#[test]
fn marks_find_the_theme_in_documents_about_something_else() {
    let texts = texts();
    let ranker = Ranker::new(&texts, 0);
    let judgements = [
        marked(&texts, 0, THEME),
        marked(&texts, 20, THEME),
        Judgement::new(1, false),
    ];
    let ranking = ranker.rank_with(&judgements, None).unwrap();
    assert!(ranking.trust_in_passages() > 0.5);
    for &document in &ranking.unread()[..13] {
        let text = &texts[document];
        let passage = &text[ranker.passage(Some(&ranking), document, text, &[])];
        assert!(passage.contains("husband struck"), "{document}: {passage}");
        assert!(passage.len() < text.len() / 4);
    }
}

#[test]
fn a_word_that_only_one_mark_has_is_not_listed_as_learned() {
    let mut texts = texts();
    let with_a_name = format!("{THEME} said Walbank");
    texts[0] = texts[0].replace(THEME, &with_a_name);
    let mut judgements = vec![marked(&texts, 0, &with_a_name)];
    judgements.extend([20, 40, 60].map(|document| marked(&texts, document, THEME)));

    let ranker = Ranker::new(&texts, 0);
    let ranking = ranker.rank_with(&judgements, None).unwrap();
    let learned = ranker.learned_words(&ranking, 100);
    assert!(learned.iter().any(|it| it.words == "cruelly"));
    assert!(learned.iter().all(|it| !it.words.contains("walbank")));
}

#[test]
fn a_mark_in_an_irrelevant_document_teaches_nothing() {
    let texts = texts();
    let ranker = Ranker::new(&texts, 0);
    let rank = |second: Judgement| {
        let judgements = [marked(&texts, 0, THEME), second];
        scores(&ranker.rank_with(&judgements, None).unwrap())
    };
    let withdrawn = Judgement {
        is_relevant: false,
        ..marked(&texts, 20, THEME)
    };
    assert_eq!(rank(withdrawn), rank(Judgement::new(20, false)));
}

#[test]
fn marks_of_any_shape_give_a_ranking() {
    let mut texts = texts();
    texts[0] = format!("{}\n\nſhe was déſolée 妻子\n\n{}", texts[0], texts[5]);
    let ranker = Ranker::new(&texts, 0);
    let whole = texts[0].clone();
    for quotations in [
        vec!["husband"],
        vec!["my husband struck", "struck me cruelly"],
        vec!["déſolée 妻子"],
        vec![whole.as_str()],
    ] {
        let mut judgement = Judgement::new(0, true);
        for words in quotations {
            judgement.marks.extend(marked(&texts, 0, words).marks);
        }
        let ranking = ranker.rank_with(&[judgement], None).unwrap();
        assert!(ranking.trust_in_passages() > 0.0);
        assert!(scores(&ranking).iter().all(|score| score.is_finite()));
    }
}

#[test]
fn a_typed_quotation_is_found_whatever_its_spacing_case_and_marks() {
    let text = "He said, “I’ll do for you”\nand ſtruck her. Then he ran.";
    let found = |typed| -> Option<Vec<&str>> {
        let spans = Quote::find_typed(typed, text)?;
        Some(spans.into_iter().map(|span| &text[span]).collect())
    };
    assert_eq!(found("AND  struck her").unwrap(), ["and ſtruck her"]);
    assert_eq!(found("\"I'll do for you\"").unwrap(), ["I’ll do for you"]);
    assert_eq!(found("he said ... he ran").unwrap(), ["He said", "he ran"]);
    assert_eq!(found("and kicked her"), None);
    assert_eq!(found("truck"), None);
}
