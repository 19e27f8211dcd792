//! Copies share a fold, unless that would hide a whole label from training.

use fastrand::Rng;

use crate::support::{Home, json_lines};

fn words(random: &mut Rng, count: usize) -> String {
    let mut word = || String::from_iter((0..7).map(|_| random.lowercase()));
    Vec::from_iter((0..count).map(|_| word())).join(" ")
}

fn evaluate(rows: &[String], more: &str) -> serde_json::Value {
    let home = Home::new();
    home.add("rows.csv", format!("label,text\n{}\n", rows.join("\n")));
    let line = format!("evaluate rows.csv --learners nbsvm --format jsonl {more}");
    json_lines(&home.run_line(&line).ok()).remove(0)
}

#[test]
fn a_text_that_recurs_under_other_numbers_gives_nothing_away() {
    let mut random = Rng::with_seed(1);
    for (texts, times) in [(200, 2), (16, 30)] {
        let mut rows = Vec::new();
        for number in 0..texts {
            let text = words(&mut random, 6);
            for _ in 0..times {
                let (shelf, folio) = (random.u8(1..30), random.u8(1..40));
                rows.push(format!("{},Box {shelf}/{folio} {text}", number % 2));
            }
        }
        let result = evaluate(&rows, "");
        assert_eq!(result["repeated_texts"], texts * (times - 1));
        assert!(result["error_rate"].as_f64().unwrap() > 0.4, "{result}");
    }
}

#[test]
fn records_in_one_formula_are_told_apart_by_their_own_words() {
    let mut random = Rng::with_seed(2);
    let mut rows = Vec::new();
    for class in 0..40 {
        let item = words(&mut random, 1);
        for _ in 0..5 {
            let store = words(&mut random, 1);
            rows.push(format!("c{class},this is the usual notice of the item called {item} which is kept in the store at {store}"));
        }
    }
    assert_eq!(evaluate(&rows, "")["errors"], 0);
}

#[test]
fn documents_that_rightly_get_no_label_are_counted_in_the_confusion_table() {
    let rows: Vec<String> = (0..30)
        .map(|row| match row % 3 {
            0 => format!("drink,gin {}", words(&mut Rng::with_seed(row), 1)),
            _ => format!(";,tea {}", words(&mut Rng::with_seed(row), 1)),
        })
        .collect();
    let result = evaluate(&rows, "--label-separator ;");
    let counts = result["confusion"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["documents"].as_u64().unwrap());
    assert_eq!(counts.sum::<u64>(), 30);
}
