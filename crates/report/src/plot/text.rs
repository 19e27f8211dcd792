//! How much room text takes. SVG can't measure or wrap it, so we estimate, on the generous side.

use crate::words;

/// Typefaces that share Helvetica's widths.
pub(super) const FONT: &str = "Helvetica,Arial,'Liberation Sans',sans-serif";

pub(super) fn width(text: &str, size: f64) -> f64 {
    let ems = text.chars().map(|letter| match letter {
        'i' | 'j' | 'l' | 'f' | 't' | 'I' | ' ' | '.' | ',' | ':' | ';' | '/' | '’' => 0.28,
        'r' | '-' | '(' | ')' => 0.34,
        'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' => 0.5,
        'w' => 0.73,
        'm' | 'M' | 'W' | '%' => 0.95,
        'a'..='z' | '0'..='9' => 0.56,
        'A'..='Z' => 0.78,
        _ => 1.0,
    });
    ems.sum::<f64>() * size
}

/// The text, cut short with an ellipsis if it is wider than `room`.
pub(super) fn fitted(text: &str, size: f64, room: f64) -> String {
    // The allowance is for rounding, in text that was measured word by word.
    if width(text, size) <= room + 0.01 {
        return text.into();
    }
    let mut used = size;
    let fitting = text.chars().take_while(|letter| {
        used += width(letter.encode_utf8(&mut [0; 4]), size);
        used <= room
    });
    fitting.chain(['…']).collect()
}

/// The text in lines no wider than `room`.
pub(super) fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let lines = words::wrapped(text, room, |word| width(word, size));
    lines.iter().map(|line| fitted(line, size, room)).collect()
}
