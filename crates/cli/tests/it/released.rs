//! Files that release 0.1.0 wrote from real data.

use crate::support::{Home, json_lines};

#[test]
#[ignore = "needs $OLDBAILEY_TEST_SHARED"]
fn a_released_model_gives_the_answers_that_it_always_gave() {
    let folder = std::env::var("OLDBAILEY_TEST_SHARED").unwrap() + "/released";
    let model = format!("{folder}/spam.model");
    let messages = format!("{folder}/messages.jsonl");
    let classify = ["classify", &messages, "--model", &model, "--format=jsonl"];
    let answers = json_lines(&Home::new().run(&classify).ok());
    let expected = std::fs::read_to_string(format!("{folder}/spam-answers.jsonl")).unwrap();
    let expected = json_lines(&expected);

    assert!(!expected.is_empty() && answers.len() == expected.len());
    for (answer, expected) in answers.iter().zip(&expected) {
        for name in ["id", "label", "note"] {
            assert_eq!(answer[name], expected[name], "{answer}");
        }
        for number in ["/probability", "/probabilities/ham", "/probabilities/spam"] {
            let value = |row: &serde_json::Value| row.pointer(number).unwrap().as_f64().unwrap();
            let difference = value(answer) - value(expected);
            assert!(difference.abs() <= 1e-6, "{answer} is not {expected}");
        }
    }
}
