//! Which words are spellings of the same one.
//!
//! This is an edit distance in which the liberties of early printers are cheap: a silent e, a
//! doubled letter, y for i, u for v. An ordinary edit is allowed only in a longer word, so that
//! `drunk~` finds drunke, but not drink or trunk.

const LIBERTY: u32 = 3;
const SILENT_LETTER: u32 = 4;
const OTHER_VOWEL: u32 = 7;
const ANY_EDIT: u32 = 10;

const SWAPPED: [[char; 2]; 7] = [
    ['i', 'y'],
    ['i', 'j'],
    ['u', 'v'],
    ['u', 'w'],
    ['c', 'k'],
    ['c', 's'],
    ['s', 'z'],
];

/// A word whose other spellings are wanted, as `~` finds them.
pub struct Speller {
    word: Vec<char>,
    budget: u32,
}

impl Speller {
    /// The speller of a word in lower case.
    pub fn new(word: &str) -> Self {
        let budget = match word.chars().count() {
            // Numbers have no spellings.
            _ if !word.chars().all(char::is_alphabetic) => 0,
            0..=3 => 4,
            4..=5 => 6,
            6 => 8,
            7 => 10,
            8 => 12,
            _ => 15,
        };
        let word = word.chars().collect();
        Self { word, budget }
    }

    /// The letters that its spellings can start with.
    pub(super) fn first_letters(&self) -> Vec<char> {
        let mut letters = self.word[..self.word.len().min(1)].to_vec();
        for [one, other] in SWAPPED {
            if self.word.first() == Some(&one) {
                letters.push(other);
            } else if self.word.first() == Some(&other) {
                letters.push(one);
            }
        }
        letters
    }

    /// Whether this is a spelling of the word.
    pub fn accepts(&self, spelling: &str) -> bool {
        let first_letters = self.word.first().copied().zip(spelling.chars().next());
        if first_letters.is_none_or(|(ours, theirs)| substitution(ours, theirs) > LIBERTY) {
            return false;
        }
        let most_edits = (self.budget / LIBERTY) as usize;
        if spelling.chars().count().abs_diff(self.word.len()) > most_edits {
            return false;
        }
        let spelling: Vec<char> = spelling.chars().collect();
        ending(&self.word) == ending(&spelling) && distance(&self.word, &spelling) <= self.budget
    }
}

/// A plural is another word, and not another spelling.
#[derive(PartialEq)]
enum Ending {
    /// As in `offences`, the plural of a word that ends in the sound of s.
    Ses,
    S,
    Other,
}

fn ending(word: &[char]) -> Ending {
    match word {
        [.., 's' | 'c' | 'z', 'e', 's'] => Ending::Ses,
        [.., 's' | 'z'] | [.., 's' | 'c' | 'z', 'e'] => Ending::S,
        _ => Ending::Other,
    }
}

fn distance(one: &[char], other: &[char]) -> u32 {
    // The cost of turning the letters of `one` so far into each start of `other`.
    let mut costs = vec![0; other.len() + 1];
    for j in 0..other.len() {
        costs[j + 1] = costs[j] + omission(other, j);
    }
    for i in 0..one.len() {
        let mut diagonal = costs[0];
        costs[0] += omission(one, i);
        for j in 0..other.len() {
            let substituted = diagonal + substitution(one[i], other[j]);
            diagonal = costs[j + 1];
            costs[j + 1] = substituted
                .min(costs[j + 1] + omission(one, i))
                .min(costs[j] + omission(other, j));
        }
    }
    costs[other.len()]
}

fn substitution(one: char, other: char) -> u32 {
    if one == other {
        0
    } else if SWAPPED.contains(&[one, other]) || SWAPPED.contains(&[other, one]) {
        LIBERTY
    } else if is_vowel(one) && is_vowel(other) {
        OTHER_VOWEL
    } else if is_vowel(one) || is_vowel(other) {
        // It would make prisoner into poisoner.
        2 * ANY_EDIT
    } else {
        ANY_EDIT
    }
}

/// The cost of leaving out the letter at `place`.
fn omission(word: &[char], place: usize) -> u32 {
    let Some(&before) = word[..place].last() else {
        return ANY_EDIT;
    };
    match word[place] {
        letter if letter == before => LIBERTY,
        'k' if before == 'c' => LIBERTY,
        'e' => SILENT_LETTER,
        letter if is_vowel(letter) && is_vowel(before) => SILENT_LETTER,
        _ => ANY_EDIT,
    }
}

fn is_vowel(letter: char) -> bool {
    "aeiouy".contains(letter)
}
