//! Random queries give what a plain matcher gives, which shares no code with the index.

use std::fmt;

use fastrand::Rng;
use oldbailey_corpus::{Document, Origin};
use oldbailey_index::{Collection, Query};

const WORDS: [&str; 9] = [
    "gin", "gun", "rum", "in", "inn", "liquor", "a", "woman", "women",
];
const GLOBS: [&str; 5] = ["g*n", "in*", "*n", "wom*n", "*u*"];
const GAPS: [&str; 7] = [" ", " ", " ", ", ", "—", ".\n", " (\" "];

enum Plain {
    All(Vec<Plain>),
    Any(Vec<Plain>),
    Not(Box<Plain>),
    Phrase(Vec<&'static str>),
    Near([&'static str; 2], usize),
}

impl Plain {
    fn random(random: &mut Rng, depth: usize) -> Self {
        let mut parts = || Vec::from_iter((0..2).map(|_| Self::random(random, depth + 1)));
        let parts = if depth < 3 { parts() } else { Vec::new() };
        let mut word = || match random.u8(..4) {
            0 => random.choice(GLOBS).unwrap(),
            _ => random.choice(WORDS).unwrap(),
        };
        let words = [word(), word(), word()];
        match random.u8(if parts.is_empty() { 3 } else { 0 }..6) {
            0 => Self::All(parts),
            1 => Self::Any(parts),
            2 => Self::Not(Box::new(Self::All(parts))),
            3 => Self::Near(
                [random.choice(WORDS).unwrap(), words[0]],
                random.usize(1..5),
            ),
            _ => Self::Phrase(words[..random.usize(1..=3)].to_vec()),
        }
    }

    fn holds(&self, paragraphs: &[Vec<String>]) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.holds(paragraphs)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(paragraphs)),
            Self::Not(inner) => !inner.holds(paragraphs),
            Self::Phrase(globs) => paragraphs.iter().any(|words| {
                let mut runs = words.windows(globs.len());
                runs.any(|run| run.iter().zip(globs).all(|(word, glob)| fits(glob, word)))
            }),
            Self::Near([one, other], apart) => paragraphs.iter().any(|words| {
                let places = |glob| (0..words.len()).filter(move |&at| fits(glob, &words[at]));
                places(one).any(|a| places(other).any(|b| (1..=*apart).contains(&a.abs_diff(b))))
            }),
        }
    }
}

fn fits(glob: &str, word: &str) -> bool {
    match glob.split_once('*') {
        None => glob == word,
        Some((start, rest)) => word
            .strip_prefix(start)
            .is_some_and(|tail| (0..=tail.len()).any(|skip| fits(rest, &tail[skip..]))),
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |parts: &[Plain]| Vec::from_iter(parts.iter().map(Plain::to_string));
        match self {
            Self::All(parts) => write!(f, "({})", list(parts).join(" ")),
            Self::Any(parts) => write!(f, "({})", list(parts).join(" OR ")),
            Self::Not(inner) => write!(f, "-{inner}"),
            Self::Phrase(words) if words.len() == 1 => f.write_str(words[0]),
            Self::Phrase(words) => write!(f, "\"{}\"", words.join(" ")),
            Self::Near([one, other], apart) => write!(f, "\"{one} {other}\"~{apart}"),
        }
    }
}

fn random_text(random: &mut Rng) -> String {
    let mut text = String::new();
    for _ in 0..random.usize(..14) {
        let word = random.choice(WORDS).unwrap();
        text += &if random.u8(..5) == 0 {
            word.to_uppercase()
        } else {
            word.to_owned()
        };
        text += random.choice(GAPS).unwrap();
    }
    text
}

fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

#[test]
fn random_queries_agree_with_a_plain_matcher() {
    let mut random = Rng::with_seed(1674);
    let texts: Vec<String> = (0..150).map(|_| random_text(&mut random)).collect();
    let paragraphs: Vec<Vec<_>> = texts
        .iter()
        .map(|it| it.lines().map(words_of).collect())
        .collect();
    let trial = |text: &String| Document {
        text: text.clone(),
        origin: Origin::Trial,
        ..Document::default()
    };
    let collection: Collection = texts.iter().map(trial).collect();

    let mut telling_queries = 0;
    for _ in 0..1500 {
        let plain = Plain::random(&mut random, 0);
        let wanted: Vec<usize> = (0..texts.len())
            .filter(|&it| plain.holds(&paragraphs[it]))
            .collect();
        let search = collection
            .search(&Query::parse(&plain.to_string()).unwrap())
            .unwrap();
        assert_eq!(search.documents(), wanted, "{plain}");
        telling_queries += usize::from((1..texts.len()).contains(&wanted.len()));

        if matches!(plain, Plain::Phrase(_) | Plain::Near(..)) {
            for position in wanted {
                let spans = search.matches(position, &texts[position]).unwrap();
                assert!(!spans.is_empty(), "{plain}");
                for span in spans {
                    assert!(plain.holds(&[words_of(&texts[position][span])]), "{plain}");
                }
            }
        }
    }
    assert!(telling_queries > 1000, "{telling_queries}");
}
