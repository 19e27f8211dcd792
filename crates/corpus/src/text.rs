//! Small jobs on text that every reader shares.

use std::hash::Hash;

use unicode_normalization::UnicodeNormalization;

/// An id or label in the form in which it is compared: trimmed, with composed accents (NFC),
/// plain spaces and no control characters.
///
/// ```
/// assert_eq!(oldbailey_corpus::normalise(" cafe\u{301} "), "café");
/// ```
pub fn normalise(name: &str) -> String {
    let name = name.trim();
    if name.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return name.to_owned();
    }
    let plain = |c: char| match c {
        c if c.is_whitespace() => ' ',
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    name.nfc().map(plain).collect()
}

/// The start of `text` on one line of at most `width` characters, cut between words if it can be.
///
/// ```
/// use oldbailey_corpus::opening_words;
/// assert_eq!(opening_words("ANN REED was\nindicted for stealing", 24), "ANN REED was indicted…");
/// ```
pub fn opening_words(text: &str, width: usize) -> String {
    let spaced = text
        .split_whitespace()
        .flat_map(|word| [' '].into_iter().chain(word.chars()));
    // One character more than fits shows whether the text must be cut.
    let mut opening: Vec<char> = spaced.skip(1).take(width.saturating_add(1)).collect();
    if opening.len() > width {
        let last_space = opening[..width].iter().rposition(|&c| c == ' ');
        opening.truncate(last_space.unwrap_or(width.saturating_sub(1)));
        if width > 0 {
            opening.push('…');
        }
    }
    opening.into_iter().collect()
}

/// `text` with one space for each run of white space, and none around it.
///
/// ```
/// assert_eq!(oldbailey_corpus::on_one_line(" in\n  liquor"), "in liquor");
/// ```
pub fn on_one_line(text: &str) -> String {
    let bytes = text.as_bytes();
    // Nearly every text is like this already. No early exit, so that it compiles to vector instructions.
    let is_untidy = |(&byte, &next): (&u8, &u8)| {
        !(b' '..=b'~').contains(&byte) | (byte == b' ') & (next == b' ')
    };
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    if !pairs.fold(false, |any, pair| any | is_untidy(pair)) {
        return text.trim().to_owned();
    }
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The offsets of the spaces that the Proceedings' markup leaves before a mark, as in `ANN REED . I`.
pub fn stray_spaces(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    memchr::memchr_iter(b' ', bytes).filter(move |&space| match &bytes[space + 1..] {
        // A decimal, or a row of dots.
        [b'.', b'0'..=b'9' | b'.', ..] => false,
        [b'.' | b',' | b';' | b':' | b'?' | b'!' | b')', ..] => true,
        _ => bytes[..space].ends_with(b"("),
    })
}

/// `text` without its [`stray_spaces`].
///
/// ```
/// use oldbailey_corpus::without_stray_spaces;
/// assert_eq!(without_stray_spaces("ANN REED ( a widow ) . I"), "ANN REED (a widow). I");
/// ```
pub fn without_stray_spaces(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    let mut rest = 0;
    for space in stray_spaces(text) {
        tidied.push_str(&text[rest..space]);
        rest = space + 1;
    }
    tidied + &text[rest..]
}

/// Whether a cell holds what R, pandas, a spreadsheet or a database writes for a blank.
///
/// ```
/// use oldbailey_corpus::is_missing_value;
/// assert!(is_missing_value("NA") && is_missing_value("#N/A"));
/// assert!(!is_missing_value("None"), "people use this as a class");
/// ```
pub fn is_missing_value(cell: &str) -> bool {
    matches!(
        cell,
        "NA" | "<NA>" | "N/A" | "n/a" | "#N/A" | "NaN" | "nan" | "NaT" | "NULL" | "null" | "\\N"
    )
}

/// `1` for `1.0`, which is how pandas writes a whole number in a column that has a blank.
pub(crate) fn without_zero_fraction(cell: &str) -> &str {
    let Some((whole, fraction)) = cell.split_once('.') else {
        return cell;
    };
    let is_zero = !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
    if is_zero && whole.parse::<i64>().is_ok() {
        whole
    } else {
        cell
    }
}

/// Removes each item that has come before, keeping the order.
pub(crate) fn keep_distinct<T: Clone + Eq + Hash>(items: &mut Vec<T>) {
    if items.len() > 1 {
        let mut seen = foldhash::HashSet::default();
        items.retain(|item| seen.insert(item.clone()));
    }
}

/// A document's text without the white space around it, and with `\n` for every line ending.
pub(crate) fn tidy(text: &str) -> String {
    // Fixed-width exports pad with zeros.
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n"),
        None => text.to_owned(),
    }
}
