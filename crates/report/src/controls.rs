//! Text that can't steer a terminal.

use std::borrow::Cow;

/// Whether `text` may hold a control character. `0xc2` starts those beyond ASCII.
pub fn may_have_controls(text: &str) -> bool {
    let is_suspect = |byte: u8| (byte < b' ') & (byte != b'\n') | (byte == 0x7f) | (byte == 0xc2);
    // No early exit, so that it compiles to vector instructions.
    text.bytes().fold(false, |any, byte| any | is_suspect(byte))
}

/// `text` with U+FFFD for each control character but line feed and tab, so that it can't steer a
/// terminal.
pub fn for_terminal(text: &str) -> Cow<'_, str> {
    if !may_have_controls(text) {
        return text.into();
    }
    text.replace(
        |c: char| c.is_control() && c != '\n' && c != '\t',
        "\u{fffd}",
    )
    .into()
}
