//! Plain text: made safe, shortened, wrapped and joined.

/// Text without the characters that would command a terminal or that XML forbids.
pub(crate) fn printable(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_unsafe, " ")
}

/// At most `limit` printable characters, ending in an ellipsis if some were cut.
pub(crate) fn shortened(text: &str, limit: usize) -> String {
    let text = printable(text);
    if text.chars().count() <= limit {
        return text;
    }
    text.chars().take(limit - 1).chain(['…']).collect()
}

/// The text in lines no wider than `room`. Only a word that is too wide by itself overflows.
pub(crate) fn wrapped(text: &str, room: f64, width_of: impl Fn(&str) -> f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut used = 0.0;
    for word in text.split_whitespace() {
        used += width_of(" ") + width_of(word);
        match lines.last_mut() {
            Some(line) if used <= room => line.extend([" ", word]),
            _ => {
                lines.push(word.to_owned());
                used = width_of(word);
            }
        }
    }
    lines
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    text
}
