//! Keywords and kappa, against values from SciPy and scikit-learn.

use oldbailey_themes::{Agreement, Judgement, KeywordSource, Ranker};

#[test]
fn keywords_have_the_counts_and_statistics_worked_out_by_hand() {
    // The finds have 18 words, and the others 100.
    let mut texts = vec!["Neat gin, gin and more. He took the coat".to_owned(); 2];
    texts[1] = "neat gin; NEAT gin, gin, gin: he took it".to_owned();
    texts.extend(vec![
        "he took the coat and ran off with the rest".to_owned();
        9
    ]);
    texts.push("he took the gin and ran off with the rest".to_owned());
    let ranker = Ranker::new(&texts, 0);
    let mut finds = [Judgement::new(0, true), Judgement::new(1, true)];
    let found = ranker
        .keywords(&finds, KeywordSource::WholeTexts, 0..12)
        .unwrap();
    assert_eq!([found.words_in_finds, found.words_in_others], [18, 100]);

    // The G of scipy.stats.power_divergence.
    let expected = [
        ("gin", 6, 1, 17.153_154_8),
        ("gin gin", 3, 0, 11.281_877_2),
        ("neat", 3, 0, 11.281_877_2),
        ("neat gin", 3, 0, 11.281_877_2),
    ];
    assert_eq!(found.keywords.len(), expected.len());
    for (keyword, (words, in_finds, in_others, log_likelihood)) in
        found.keywords.iter().zip(expected)
    {
        assert_eq!(
            (&*keyword.words, keyword.in_finds, keyword.in_others),
            (words, in_finds, in_others)
        );
        assert!((keyword.log_likelihood - log_likelihood).abs() < 1e-6);
        assert!((keyword.log_ratio - 5.058_893_7).abs() < 1e-6);
    }

    // A smaller part of the collection is counted in another way.
    let among_few = ranker
        .keywords(&finds, KeywordSource::WholeTexts, 0..5)
        .unwrap();
    assert_eq!(
        [among_few.words_in_others, among_few.keywords[0].in_others],
        [30, 0]
    );

    let passages = |finds: &[Judgement]| ranker.keywords(finds, KeywordSource::Passages, 0..12);
    assert!(
        passages(&finds)
            .unwrap_err()
            .to_string()
            .contains("marked passage")
    );
    finds[1].marks.push(15..29);
    let marked = passages(&finds).unwrap();
    assert_eq!(
        [
            marked.finds,
            marked.words_in_finds,
            marked.keywords[0].in_finds
        ],
        [1, 3, 3]
    );
}

#[test]
fn kappa_equals_scikit_learns() {
    let agreement = Agreement {
        both: 20,
        only_first: 5,
        only_second: 10,
        neither: 15,
    };
    assert_eq!(
        (agreement.share(), agreement.kappa()),
        (Some(0.7), Some(0.4))
    );
    let unanimous = Agreement {
        neither: 9,
        ..Agreement::default()
    };
    assert_eq!((unanimous.share(), unanimous.kappa()), (Some(1.0), None));
}
