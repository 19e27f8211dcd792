//! What a reader takes to be the same word. Saved models depend on every rule here.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Marks that can't be seen, and so don't part a word: the soft hyphen and the word joiners.
const INVISIBLE: [char; 3] = ['\u{ad}', '\u{2060}', '\u{feff}'];

/// Marks that break a word at a line's end. Transcriptions of old type use `¬` and `⸗`.
const HYPHENS: [char; 5] = ['-', '\u{2010}', '\u{ad}', '¬', '⸗'];

/// A token's spelling. It may hold the hyphen and spaces that broke it.
pub(crate) fn fold(token: &str) -> String {
    if !token.starts_with(char::is_alphabetic) && !token.starts_with(is_wide_digit) {
        // NFKC is kept from other tokens, since it would turn ½ into 1⁄2 and ² into 2.
        return token
            .chars()
            .map(fold_mark)
            .flat_map(char::to_lowercase)
            .filter(|&c| !is_gap(token, c))
            .nfc()
            .collect();
    }
    let mut folded = String::new();
    for letter in token.chars().filter(|&c| !is_gap(token, c)).nfkc() {
        // Going through upper case makes ß into ss, and the final ς into σ.
        for letter in letter.to_uppercase().flat_map(char::to_lowercase) {
            match letter {
                'æ' => folded.push_str("ae"),
                'œ' => folded.push_str("oe"),
                'ß' => folded.push_str("ss"),
                ' ' => {}
                _ => folded.push(letter),
            }
        }
    }
    // Turkish İ has left its dot behind.
    folded.replace("i\u{307}", "i").nfc().collect()
}

/// Whether `c` is only in `token` because the token is a word that was joined up.
fn is_gap(token: &str, c: char) -> bool {
    let is_break = c.is_whitespace() || HYPHENS.contains(&c) || INVISIBLE.contains(&c);
    is_break && token.starts_with(char::is_alphanumeric)
}

fn is_wide_digit(c: char) -> bool {
    ('０'..='９').contains(&c)
}

fn fold_mark(mark: char) -> char {
    match mark {
        '‘' | '’' | '‚' | '‛' | '‹' | '›' => '\'',
        '“' | '”' | '„' | '‟' | '«' | '»' => '"',
        '\u{2010}' | '\u{2011}' => '-',
        // The wide forms of ASCII.
        '！'..='～' => std::iter::once(mark).nfkc().next().unwrap_or(mark),
        _ => mark,
    }
}

/// A word as searches compare it, so that `quebec` finds Québec. Learners keep the accents.
pub fn without_accents(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        return word.into();
    }
    // Other combining marks, such as the vowels of Hindi, are letters to their readers.
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    word.nfd().filter(|c| !is_accent(c)).nfc().collect()
}

/// A quick test that spares nearly every text the work of [`move_boundaries`].
pub(crate) fn may_move_boundaries(text: &str) -> bool {
    let bytes = text.as_bytes();
    let mut found = false;
    let later = if text.is_ascii() { &[] } else { &bytes[1..] };
    // No early exit, so that it compiles to vector instructions.
    for (&byte, &next) in bytes.iter().zip(later) {
        // In UTF-8 these end ¬, the soft hyphen, U+2010, U+2060 and ⸗.
        let is_special = (byte == 0xc2) & ((next == 0xac) | (next == 0xad))
            | (byte == 0x80) & (next == 0x90)
            | (byte == 0x81) & (next == 0xa0)
            | (byte == 0xb8) & (next == 0x97);
        found |= is_special | (byte >= 0xe3);
    }
    let is_after_hyphen = |line_end: usize| {
        let last_mark = text[..line_end]
            .chars()
            .rev()
            .find(|&c| c == '\n' || !c.is_whitespace());
        last_mark == Some('-')
    };
    found || memchr::memchr_iter(b'\n', bytes).any(is_after_hyphen)
}

/// Joins words that were broken, and parts the characters of scripts that have no spaces.
pub(crate) fn move_boundaries(
    text: &str,
    spans: impl Iterator<Item = Range<usize>>,
) -> Vec<Range<usize>> {
    let mut moved: Vec<Range<usize>> = Vec::new();
    for span in spans {
        let token = &text[span.clone()];
        if !token.is_ascii() && token.contains(is_unspaced) {
            part_characters(token, span.start, &mut moved);
        } else if let [.., start, mark] = &moved[..]
            && start.end == mark.start
            && is_broken_word(text, start.clone(), span.clone())
        {
            let joined = start.start..span.end;
            moved.truncate(moved.len() - 2);
            moved.push(joined);
        } else {
            moved.push(span);
        }
    }
    moved
}

fn is_broken_word(text: &str, start: Range<usize>, rest: Range<usize>) -> bool {
    let mut gap = text[start.end..rest.start].chars();
    let Some(mark) = gap
        .next()
        .filter(|c| HYPHENS.contains(c) || INVISIBLE.contains(c))
    else {
        return false;
    };
    let (start, rest, after) = (&text[start], &text[rest], gap.as_str());
    let is_letter = |c: char| (c.is_alphabetic() || is_combining_mark(c)) && !is_unspaced(c);
    if !start.starts_with(is_letter)
        || !start.ends_with(is_letter)
        || !rest.starts_with(char::is_alphabetic)
    {
        return false;
    }
    if after.is_empty() {
        return INVISIBLE.contains(&mark);
    }
    let ends_line =
        HYPHENS.contains(&mark) && after.trim().is_empty() && after.matches('\n').count() == 1;
    // A capital after a dash starts a new sentence, unless the whole word is in capitals.
    let goes_on = !rest.starts_with(char::is_uppercase)
        || !(start.contains(char::is_lowercase) || rest.contains(char::is_lowercase));
    ends_line && goes_on
}

/// Chinese characters and Japanese kana.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

fn part_characters(token: &str, offset: usize, spans: &mut Vec<Range<usize>>) {
    let mut start = 0;
    let mut last_was_unspaced = false;
    for (at, c) in token.char_indices().filter(|&(_, c)| !is_combining_mark(c)) {
        if at > 0 && (last_was_unspaced || is_unspaced(c)) {
            spans.push(offset + start..offset + at);
            start = at;
        }
        last_was_unspaced = is_unspaced(c);
    }
    spans.push(offset + start..offset + token.len());
}
