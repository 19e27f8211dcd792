//! Seeded fuzzing. `OLDBAILEY_FUZZ_ROUNDS` makes it last longer.

use std::fs;

use fastrand::Rng;
use oldbailey_index::Query;

use crate::cache::{Scene, answers};

fn rounds(usual: u64) -> u64 {
    let given = std::env::var("OLDBAILEY_FUZZ_ROUNDS");
    given.map_or(usual, |rounds| rounds.parse().unwrap())
}

const PIECES: [&str; 58] = [
    " ",
    " ",
    " ",
    " ",
    "(",
    ")",
    "\"",
    "\"",
    "“",
    "-",
    "–",
    "~",
    "~3",
    "*",
    "?",
    ":",
    ",",
    "[",
    "]",
    " TO ",
    " OR ",
    " AND ",
    "NOT ",
    "the",
    "watch",
    "prisoner",
    "a",
    "£",
    "'",
    "é",
    "ſ",
    "İ",
    "ǂ",
    "\u{301}",
    "\u{ad}",
    "\n",
    "\0",
    "_",
    "酒",
    "½",
    "1830",
    "1e999",
    "NaN",
    "offence:",
    "offence:kill",
    "verdict:guilty",
    "gender:f",
    "gender:m",
    "age:",
    "date:",
    "id:",
    "name:",
    "victim:",
    "theft",
    "\u{feff}",
    "＊",
    "～",
    "\u{200d}",
];

#[test]
fn any_query_gets_an_answer_or_an_error() {
    let scene = Scene::new();
    let whole = scene.open();
    let views = [whole.hiding("names".parse().unwrap()), whole];
    let mut answered = 0;
    for seed in 0..rounds(3000) {
        let mut random = Rng::with_seed(seed);
        let pieces = (0..random.usize(1..9)).map(|_| PIECES[random.usize(..PIECES.len())]);
        let text: String = pieces.collect();
        let query = match Query::parse(&text) {
            Ok(query) => query,
            Err(error) => {
                assert!(text.is_char_boundary(error.offset()) && !error.to_string().is_empty());
                continue;
            }
        };
        let collection = &views[usize::from(seed % 8 > 0)];
        let Ok(search) = collection.search(&query) else {
            continue;
        };
        answered += 1;
        search.spellings().unwrap();
        for &position in search.documents().iter().take(2) {
            assert!(
                !search
                    .concordance(position, random.usize(..9))
                    .unwrap()
                    .lines
                    .is_empty()
            );
        }
        // A query and its negation share out the collection.
        if let Ok(opposite) = Query::parse(&format!("-({text})")) {
            let others = collection.select(&opposite).unwrap().len();
            assert_eq!(
                search.documents().len() + others,
                collection.len(),
                "{text:?}"
            );
        }
    }
    assert!(answered > 0);
}

#[test]
fn any_damage_to_the_cache_leaves_the_answers_right() {
    let scene = Scene::new();
    let wanted = answers(&scene.open());
    let files = ["corpus", "corpus", "derived", "stamps"].map(|it| scene.files(it).remove(0));
    for seed in 0..rounds(40) {
        let mut random = Rng::with_seed(seed);
        let path = &files[random.usize(..files.len())];
        let whole = fs::read(path).unwrap();
        let mut bytes = whole.clone();
        // The end has the directory, which is read first and says where everything else is.
        let from_end = random.usize(..bytes.len()) >> random.u32(..16);
        let start = bytes.len() - 1 - from_end;
        let end = random.usize(start..bytes.len().min(start + 64)) + 1;
        match random.u8(..5) {
            0 => bytes[start] ^= 1 << random.u8(..8),
            1 => random.fill(&mut bytes[start..end]),
            2 => bytes.copy_within(start..end, random.usize(..=start)),
            3 => bytes.truncate(start),
            _ => drop(bytes.drain(start..end)),
        }
        fs::write(path, bytes).unwrap();
        assert!(answers(&scene.open()) == wanted, "seed {seed}");
        fs::write(path, whole).unwrap();
    }
}
