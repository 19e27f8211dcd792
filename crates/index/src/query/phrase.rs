//! The words of a query, cut up and folded by the same analyser as the documents.

use oldbailey_features::{Analyser, is_word, without_accents};

/// Stands for `*` during analysis. It is a letter that has no case and that hardly any text uses.
const WILDCARD_LETTER: &str = "\u{1c2}";

/// The marks that count beside a word, since `£5` is not just any 5, nor `&c` any c.
const SIGNS: [char; 7] = ['£', '$', '€', '¥', '₹', '%', '&'];

/// One or more words that must stand together in a paragraph.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Phrase {
    /// There is at least one.
    pub patterns: Vec<Pattern>,
    /// How many words apart the first and last may be, in any order. Without it they must follow
    /// each other.
    pub within: Option<usize>,
    /// Whether it only chooses documents, and is not among their matches.
    pub is_filter: bool,
}

/// What one token must be like. Its text is folded and has no accents.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pattern {
    Word(String),
    /// Each `*` stands for any letters, or none.
    Wildcard(String),
    Spellings(String),
    /// Any run of marks that has these in it.
    Marks(String),
}

impl Phrase {
    /// The phrase that `text` spells, unless it is blank. Its marks count only if it has no word.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let mut patterns = Vec::new();
        let mut marks = Vec::new();
        for piece in text.replace('*', WILDCARD_LETTER).split_whitespace() {
            read_piece(piece, &mut patterns, &mut marks);
        }
        if patterns.is_empty() {
            patterns = marks;
        }
        (!patterns.is_empty()).then_some(Self {
            patterns,
            within: None,
            is_filter: false,
        })
    }
}

/// Reads text that has no space in it, such as `o'clock` or `wast-coat~`.
fn read_piece(piece: &str, patterns: &mut Vec<Pattern>, marks: &mut Vec<Pattern>) {
    let mut words = Vec::new();
    for token in Analyser::default().tokens(piece) {
        let word = without_accents(&token.word).into_owned();
        if word.contains(WILDCARD_LETTER) {
            words.push(Pattern::Wildcard(word.replace(WILDCARD_LETTER, "*")));
        } else if is_word(&word) {
            words.push(Pattern::Word(word));
        } else if let Some(sign) = word.matches(SIGNS).next() {
            words.push(Pattern::Marks(sign.to_owned()));
        } else if !word.is_empty() {
            marks.push(Pattern::Marks(word));
        }
    }
    match spelled(piece, &words) {
        Some(word) => patterns.push(Pattern::Spellings(word)),
        None => patterns.extend(words),
    }
}

/// The word whose spellings are wanted, with its parts joined, if `piece` asks for that.
fn spelled(piece: &str, words: &[Pattern]) -> Option<String> {
    if !piece.ends_with('~') || words.is_empty() {
        return None;
    }
    let mut joined = String::new();
    for word in words {
        let Pattern::Word(word) = word else {
            return None;
        };
        joined.push_str(word);
    }
    Some(joined)
}
