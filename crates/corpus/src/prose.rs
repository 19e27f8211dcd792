//! Gathers a trial's printed words, collapsing the white space between them.

/// What separates the words so far from the next ones. A wider gap absorbs a narrower.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    #[default]
    None,
    Word,
    Paragraph,
}

impl Gap {
    fn written_as(byte: Option<&u8>) -> Self {
        match byte {
            Some(b' ') => Self::Word,
            Some(b'\n') => Self::Paragraph,
            _ => Self::None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Prose {
    text: String,
    gap: Gap,
}

impl Prose {
    pub(crate) fn with_capacity(bytes: usize) -> Self {
        Self {
            text: String::with_capacity(bytes),
            gap: Gap::None,
        }
    }

    pub(crate) fn separate(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    pub(crate) fn push(&mut self, mut raw: &str) {
        loop {
            let blank = blank_prefix(raw.as_bytes());
            if blank > 0 {
                self.separate(Gap::Word);
            }
            raw = &raw[blank..];
            if raw.is_empty() {
                return;
            }
            let (tidy, rest) = raw.split_at(tidy_prefix(raw.as_bytes()));
            self.push_words(tidy);
            raw = rest;
        }
    }

    /// Adds a part of another `Prose`'s text, in which a line break is a paragraph's end.
    pub(crate) fn push_collapsed(&mut self, part: &str) {
        self.separate(Gap::written_as(part.as_bytes().first()));
        let words = part.trim_ascii();
        if !words.is_empty() {
            self.push_words(words);
        }
        self.separate(Gap::written_as(part.as_bytes().last()));
    }

    fn push_words(&mut self, words: &str) {
        match std::mem::take(&mut self.gap) {
            _ if self.text.is_empty() => {}
            Gap::None => {}
            Gap::Word => self.text.push(' '),
            Gap::Paragraph => self.text.push('\n'),
        }
        self.text.push_str(words);
    }

    pub(crate) fn len(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn into_string(self) -> String {
        self.text
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// The text in an allocation of exactly its size; the buffer is kept for the next trial.
    pub(crate) fn take(&mut self) -> String {
        let text = self.text.as_str().to_owned();
        self.text.clear();
        text
    }
}

fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

/// How many bytes of white space `bytes` starts with. Indentation is stepped over eight at a time.
fn blank_prefix(bytes: &[u8]) -> usize {
    let mut length = 0;
    while bytes.get(length).copied().is_some_and(is_blank) {
        length += 1;
        while let Some(&block) = bytes[length..].first_chunk::<8>() {
            let spaces = leading_spaces(block);
            length += spaces;
            if spaces < block.len() {
                break;
            }
        }
    }
    length
}

fn leading_spaces(block: [u8; 8]) -> usize {
    let differences = u64::from_le_bytes(block) ^ u64::from_le_bytes([b' '; 8]);
    differences.trailing_zeros() as usize / 8
}

/// How many bytes can be copied as they are: words with single spaces between them.
fn tidy_prefix(bytes: &[u8]) -> usize {
    let mut length = 0;
    while bytes[length..].first_chunk().is_some_and(is_tidy_block) {
        length += BLOCK;
    }
    while let Some(&byte) = bytes.get(length) {
        let next = bytes.get(length + 1).copied().unwrap_or(b' ');
        if is_untidy(byte, next) {
            break;
        }
        length += 1;
    }
    length
}

const BLOCK: usize = 16;

/// Takes a block and the byte after it. With no early exit, this compiles to vector instructions.
fn is_tidy_block(bytes: &[u8; BLOCK + 1]) -> bool {
    let mut any_untidy = false;
    for i in 0..BLOCK {
        any_untidy |= is_untidy(bytes[i], bytes[i + 1]);
    }
    !any_untidy
}

/// A control character, or a space before more white space.
fn is_untidy(byte: u8, next: u8) -> bool {
    (byte < b' ') | ((byte == b' ') & is_blank(next))
}
