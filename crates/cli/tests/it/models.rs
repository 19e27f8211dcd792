//! `train`, `classify`, `explain` and `evaluate`.

use serde_json::Value;

use crate::support::{Home, Run, fixture, json_lines};

/// A folder with the invented messages, and `spam.model` trained on them.
fn trained(flags: &str) -> Home {
    let home = Home::new();
    home.add(
        "messages.csv",
        std::fs::read(fixture("messages.csv")).unwrap(),
    );
    run(
        &home,
        &format!("train messages.csv --model spam.model {flags}"),
    )
    .ok();
    home
}

/// `SAMPLE` stands for the sample corpus.
fn run(home: &Home, line: &str) -> Run {
    let sample = fixture("sample");
    home.run(&Vec::from_iter(
        line.split_whitespace()
            .map(|word| if word == "SAMPLE" { &sample } else { word }),
    ))
}

fn column<'a>(rows: &'a [Value], name: &str) -> Vec<&'a str> {
    rows.iter()
        .map(|row| row[name].as_str().unwrap_or_default())
        .collect()
}

#[test]
fn classify_answers_in_order_and_marks_texts_with_no_known_word() {
    let home = trained("");
    home.add(
        "inbox.csv",
        "id,text\nb,Claim your free prize now\na,See you at lunch\nc,zzyzx!\nd,\n",
    );
    let rows = json_lines(
        &run(
            &home,
            "classify inbox.csv --model spam.model --format jsonl",
        )
        .ok(),
    );
    assert_eq!(column(&rows, "id"), ["b", "a", "c", "d"]);
    assert_eq!(column(&rows, "label")[..2], ["spam", "ham"]);
    assert_eq!(
        column(&rows, "note"),
        ["", "", "no known word", "no known word"]
    );
    let [ham, spam] =
        ["ham", "spam"].map(|label| rows[0]["probabilities"][label].as_f64().unwrap());
    assert!((ham + spam - 1.0).abs() < 1e-12 && rows[0]["probability"] == spam);
}

#[test]
fn order_holds_across_batches() {
    let lines: String = (0..20_000)
        .map(|at| {
            if at % 3 == 0 {
                "claim your prize\n"
            } else {
                "see you later\n"
            }
        })
        .collect();
    let answers = trained("")
        .pipe(
            lines,
            &["classify", "-", "--model", "spam.model", "--format", "csv"],
        )
        .ok();
    assert_eq!(answers.lines().count(), 20_001);
    for (at, line) in answers.lines().skip(1).enumerate() {
        assert!(
            line.starts_with(&format!(
                "{},{}",
                at + 1,
                if at % 3 == 0 { "spam" } else { "ham" }
            )),
            "{line}"
        );
    }
}

#[test]
fn a_threshold_is_for_the_rarer_class_unless_another_is_named() {
    let home = trained("");
    let spam = |flags| {
        run(
            &home,
            &format!("classify messages.csv --model spam.model {flags}"),
        )
        .ok()
        .matches("spam")
        .count()
    };
    assert_eq!(
        [
            "--threshold 0",
            "",
            "--threshold 1",
            "--threshold 0 --positive HAM"
        ]
        .map(spam),
        [60, 20, 0, 0]
    );
    run(
        &home,
        "classify messages.csv --model spam.model --threshold 2",
    )
    .says(2, "from 0 to 1");
}

#[test]
fn a_model_hides_again_what_its_training_hid() {
    let home = Home::new();
    run(
        &home,
        "train SAMPLE --decades 1830 --label offence --hide charge --model m",
    )
    .ok();
    run(
        &home,
        "trials SAMPLE --decades 1840 --hide charge --out hidden.jsonl",
    )
    .ok();
    run(&home, "trials SAMPLE --decades 1840 --out full.jsonl").ok();
    let classify = |input| run(&home, &format!("classify {input} --model m --format csv")).ok();
    let from_xml = classify("SAMPLE --decades 1840");
    assert!(from_xml.starts_with("id,label,probability,labels,note\n"));
    assert!(from_xml == classify("hidden.jsonl") && from_xml != classify("full.jsonl"));
    run(&home, "classify SAMPLE --model m --hide names").says(2, "trained with --hide charge");
}

#[test]
fn explain_shows_telling_words_and_the_working() {
    let home = trained("--learner multinomial");
    let words = json_lines(
        &run(
            &home,
            "explain --model spam.model --label spam --top 3 --format jsonl",
        )
        .ok(),
    );
    assert!(
        words.len() == 3 && column(&words, "words").contains(&"claim"),
        "{words:?}"
    );
    insta::assert_snapshot!(
        run(
            &home,
            "explain messages.csv --id 11 --model spam.model --top 4"
        )
        .ok()
    );
    run(&home, "explain messages.csv --model spam.model").says(2, "choose one with --id");
    run(&home, "explain messages.csv --id 99 --model spam.model")
        .says(1, "no document has the id `99`");
    run(&home, "explain --model spam.model --label eggs").says(1, "it has ham, spam");
}

#[test]
fn evaluate_compares_learners_and_lists_their_mistakes() {
    let home = trained("");
    home.add(
        "more.csv",
        home.read("messages.csv")
            + "ham,Night night. Talk tomorrow\n,Not yet labelled\nham,=claim your free prize\n",
    );
    let evaluate = run(
        &home,
        "evaluate more.csv --format jsonl --mistakes wrong.csv",
    )
    .says(0, "1 of 62 texts are copies");
    let lines = json_lines(&evaluate.says(0, "1 of 63 documents have no label").stdout);
    assert_eq!(column(&lines, "learner"), ["nbsvm", "multinomial"]);
    assert!(
        lines
            .iter()
            .all(|line| line["documents"] == 62 && line["labels"]["spam"]["positives"] == 20)
    );
    let errors: u64 = lines
        .iter()
        .map(|line| line["errors"].as_u64().unwrap())
        .sum();
    assert_eq!(home.read("wrong.csv").lines().count() as u64, errors + 1);
    assert!(home.read("wrong.csv").contains(",'=claim"));
    insta::assert_snapshot!(
        run(
            &home,
            "evaluate messages.csv --learners multinomial,words --folds 5"
        )
        .ok()
    );
    run(&home, "evaluate messages.csv --protocol reading --starts 1").says(0, "over 1 search:");
}

#[test]
fn bad_input_is_refused_and_nothing_is_lost() {
    let home = trained("");
    let model = std::fs::read(home.path().join("spam.model")).unwrap();
    home.add("cut.model", &model[..model.len() / 2]);
    home.add("one.csv", "label,text\nham,a\nham,b\n");
    home.add("case.csv", "label,text\nham,a\nHam,b\nspam,c\n");
    home.add("two.csv", "label,text\nham,a\nspam,b\n");
    for (line, code, message) in [
        ("train one.csv --model spam.model", 1, "only one class"),
        ("train case.csv --model spam.model", 1, "letter case"),
        ("train messages.csv --model messages.csv", 1, "is an input"),
        (
            "train messages.csv --model spam.model --learner coinflip",
            2,
            "ignores the text",
        ),
        (
            "classify messages.csv --model spam.model --out spam.model",
            1,
            "is an input",
        ),
        ("classify messages.csv --model cut.model", 1, "cut off"),
        (
            "classify messages.csv --model messages.csv",
            1,
            "not a model file",
        ),
        ("evaluate two.csv", 1, "can't be dealt into 10 folds"),
        (
            "evaluate messages.csv --mistakes messages.csv",
            1,
            "is an input",
        ),
        (
            "evaluate messages.csv --mistakes a.csv --out a.csv",
            2,
            "the same file",
        ),
    ] {
        run(&home, line).says(code, message);
    }
    assert!(std::fs::read(home.path().join("spam.model")).unwrap() == model);
    assert_eq!(home.read("messages.csv").lines().count(), 61);
}

/// Checks that a model in `fixtures/models` gives the answers that are stored beside it.
#[track_caller]
fn assert_answers_are_kept(model: &str, input: &str) {
    let path = |extension| fixture(&format!("models/{model}.{extension}"));
    let classify = [
        "classify",
        &fixture(input),
        "--model",
        &path("model"),
        "--format=jsonl",
    ];
    let answers = json_lines(&Home::new().run(&classify).ok());
    let stored = json_lines(&std::fs::read_to_string(path("jsonl")).unwrap());
    assert!(!stored.is_empty());
    assert_eq!(
        column(&answers, "label"),
        column(&stored, "label"),
        "{model}"
    );
    for (answer, stored) in answers.iter().zip(&stored) {
        for (label, expected) in stored["probabilities"].as_object().unwrap() {
            let probability = answer["probabilities"][label].as_f64().unwrap();
            let difference = probability - expected.as_f64().unwrap();
            assert!(difference.abs() < 1e-6, "{model}: {answer} is not {stored}");
        }
    }
}

/// The files and their answers were written when each format was introduced. Never regenerate them.
#[test]
fn models_of_every_version_load_and_score_as_they_did() {
    for version in [1, 2] {
        for model in ["nbsvm-classes", "nbsvm-sets", "bernoulli", "tfidf-bigrams"] {
            assert_answers_are_kept(&format!("v{version}-{model}"), "messages.csv");
        }
    }
    assert_answers_are_kept("v2-folding", "models/old-print.csv");
}

#[test]
fn only_version_2_models_fold_long_s_and_line_end_hyphens() {
    for (model, folds) in [("v1-bernoulli", false), ("v2-folding", true)] {
        let model = fixture(&format!("models/{model}.model"));
        let input = fixture("models/old-print.csv");
        let classify = ["classify", &input, "--model", &model, "--format=jsonl"];
        let answers = json_lines(&Home::new().run(&classify).ok());
        assert_eq!(column(&answers, "id"), ["plain", "long-s", "hyphen"]);
        for answer in &answers[1..] {
            let is_same = answer["probabilities"] == answers[0]["probabilities"];
            assert_eq!(is_same, folds, "{model}: {answer}");
        }
    }
}

#[test]
fn chinese_is_learned_though_it_has_no_spaces() {
    let home = Home::new();
    let mut table = String::from("label,text\n");
    for sentence in [
        "明天早上会下大雨",
        "山里刮风又下雨",
        "夜里的风雨很大",
        "海边下雨以后起了风",
        "秋天常常刮风下雨",
        "窗外风停了雨还在下",
    ] {
        table += &format!("weather,{sentence}。\n");
    }
    for sentence in [
        "妈妈煮饭炒菜",
        "这碗汤和米饭真香",
        "晚饭有青菜和鱼汤",
        "我想吃饭喝汤",
        "他做的菜配饭好吃",
        "先喝汤再吃菜",
    ] {
        table += &format!("food,{sentence}。\n");
    }
    home.add("notes.csv", table);
    let line = "evaluate notes.csv --folds 6 --learners nbsvm,multinomial --format jsonl";
    let results = json_lines(&run(&home, line).ok());
    assert_eq!(results.len(), 2);
    for result in results {
        assert_eq!(result["errors"], 0, "{result}");
    }
}

#[test]
fn verbose_gives_the_time_of_each_stage() {
    let home = trained("");
    let stages = |line: &str| {
        let mut stages = Vec::new();
        for line in run(&home, line).stderr.lines() {
            let Some((start, took)) = line.split_once(" took ") else {
                continue;
            };
            let (clock, stage) = start.trim().split_once("s  ").unwrap();
            let took: f64 = took.strip_suffix('s').unwrap().parse().unwrap();
            assert!(took <= clock.parse::<f64>().unwrap() + 0.001, "{line}");
            stages.push(stage.to_owned());
        }
        stages
    };
    let train = "train messages.csv --model spam.model";
    assert!(stages(train).is_empty());
    assert_eq!(
        stages(&format!("{train} -v")),
        ["read", "tokenise", "features", "fit", "write"]
    );
    assert!(stages(&format!("{train} -vv")).contains(&"calibrate".into()));
    let search = stages("search watch SAMPLE -v");
    for stage in ["index", "cache", "search", "write"] {
        assert!(search.contains(&stage.into()), "{search:?}");
    }
    let experiments = stages("experiments SAMPLE --decades 1830 --learners words -v");
    assert!(
        experiments.contains(&"period 1830s".into()),
        "{experiments:?}"
    );
}
