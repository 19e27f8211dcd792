//! Finding the texts of a collection that are copies, or nearly so, of each other.
//!
//! Each text is summed up by a sketch: the lowest hashes of its words and pairs. Sketches are
//! sorted several times by MinHash signatures, which brings similar ones together, and only
//! neighbours are compared. So the time grows with the collection, not with its square.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::Tokens;
use crate::words::Kind;

/// Near copies have at least this share of their words and pairs in common (Jaccard's index).
const NEARLY_THE_SAME: f32 = 0.65;

const SKETCH_SIZE: usize = 96;

/// Two texts at the threshold share some band of their signatures 99 times in 100.
const BANDS: u64 = 16;
const HASHES_PER_BAND: u64 = 3;

/// Formulaic texts resemble each other in long chains. Near copies are therefore joined closest
/// first, into groups of no more than this share of the texts, or than this many.
const LARGEST_SHARE: usize = 20;
const ALWAYS_ALLOWED: usize = 10;

/// In a text with fewer other words than this, the numbers are no mere references.
const FEWEST_WORDS: usize = 3;

/// Which texts are copies of which.
///
/// ```
/// use oldbailey_features::{Copies, Tokens};
///
/// let texts = ["Win a prize today. Ref 417", "See you at noon", "WIN a prize today! Ref 902"];
/// assert_eq!(Copies::find(&Tokens::new(&texts)).originals(), [0, 1, 0]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Copies {
    originals: Vec<usize>,
    /// The same, counting only texts that have the very same words and numbers.
    exact_originals: Vec<usize>,
}

struct Sketch {
    text: usize,
    /// A hash of the words in order, without the references.
    fingerprint: u64,
    /// The same, with them.
    exact_fingerprint: u64,
    /// Distinct, in rising order.
    lowest: Vec<u32>,
}

struct Resemblance {
    similarity: f32,
    texts: [usize; 2],
}

impl Copies {
    /// Compares the texts' words. Marks are ignored, and so are numbers and references.
    pub fn find(tokens: &Tokens) -> Self {
        let is_reference = references(tokens);
        let mut sketches: Vec<Sketch> = (0..tokens.len())
            .into_par_iter()
            .map_init(Vec::new, |buffer, text| {
                Sketch::new(tokens, text, &is_reference, buffer)
            })
            .collect();
        let mut firsts = foldhash::HashMap::default();
        let first = |it: &Sketch| *firsts.entry(it.exact_fingerprint).or_insert(it.text);
        let exact_originals = sketches.iter().map(first).collect();
        let mut groups = Groups::new(tokens.len());

        // Copies always share a group, and only the first is compared with other texts.
        sketches.par_sort_unstable_by_key(|sketch| (sketch.fingerprint, sketch.text));
        sketches.dedup_by(|copy, first| {
            let is_copy = copy.fingerprint == first.fingerprint;
            if is_copy {
                groups.parents[copy.text] = first.text;
            }
            is_copy
        });
        sketches.retain(|sketch| !sketch.lowest.is_empty());

        let mut resemblances: Vec<Resemblance> = (0..BANDS)
            .into_par_iter()
            .flat_map_iter(|band| resemblances(&sketches, band))
            .collect();
        resemblances.par_sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
        let largest = (tokens.len() / LARGEST_SHARE).max(ALWAYS_ALLOWED);
        for resemblance in resemblances {
            groups.join(resemblance.texts, largest);
        }
        Self {
            originals: (0..tokens.len()).map(|text| groups.first(text)).collect(),
            exact_originals,
        }
    }

    /// Breaks up the groups of these originals, so that only exact copies stay together.
    pub fn part(&mut self, should_part: impl Fn(usize) -> bool) {
        for (original, &exact) in self.originals.iter_mut().zip(&self.exact_originals) {
            if should_part(*original) {
                *original = exact;
            }
        }
    }

    /// For each text, the first of those that it is a copy of, which may be itself.
    pub fn originals(&self) -> &[usize] {
        &self.originals
    }

    /// How many texts are copies or near copies of an earlier one.
    pub fn count(&self) -> usize {
        let texts = self.originals.iter().enumerate();
        texts.filter(|&(text, &original)| text != original).count()
    }
}

/// By token: whether it is a number, or has a digit and is in only one text, as `t1780a` might be.
fn references(tokens: &Tokens) -> Vec<bool> {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_reference = |(word, &texts): (&str, &u32)| {
        word.starts_with(is_digit) || texts == 1 && word.contains(is_digit)
    };
    tokens
        .lexicon
        .words()
        .zip(tokens.texts_with())
        .map(is_reference)
        .collect()
}

/// The last step of SplitMix64, which spreads every bit of its input over its output.
#[inline]
fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

impl Sketch {
    fn new(tokens: &Tokens, text: usize, is_reference: &[bool], hashes: &mut Vec<u32>) -> Self {
        let (all, kinds) = (&tokens.texts[text].tokens, tokens.kinds());
        let extend = |hash: u64, next: u64| {
            (hash.rotate_left(23) ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let (mut fingerprint, mut exact_fingerprint) = (0, 0);
        let mut previous = None;
        let mut words = 0;
        hashes.clear();
        for &token in all
            .iter()
            .filter(|&&token| kinds[token as usize] != Kind::Mark)
        {
            let hash = mix(u64::from(token) + 1);
            exact_fingerprint = extend(exact_fingerprint, hash);
            if !is_reference[token as usize] {
                words += 1;
                fingerprint = extend(fingerprint, hash);
                hashes.push(hash as u32);
                if let Some(previous) = previous.replace(hash) {
                    hashes.push((previous >> 32) as u32 ^ (hash as u32).rotate_left(13));
                }
            }
        }
        if all.iter().all(|&token| kinds[token as usize] == Kind::Mark) {
            // Texts with no words, such as ":-)", are copies only if their marks are the same.
            let start = u64::from(all.is_empty()) * text as u64;
            exact_fingerprint = all
                .iter()
                .fold(start, |hash, &token| mix(!hash ^ u64::from(token)));
        }
        if words < FEWEST_WORDS {
            fingerprint = exact_fingerprint;
        }
        Self {
            text,
            fingerprint,
            exact_fingerprint,
            lowest: lowest(hashes),
        }
    }

    /// The lowest value of one hash function over the sketch.
    fn min_hash(&self, function: u64) -> u64 {
        let factor = mix(function + 1) as u32 | 1;
        let hashes = self.lowest.iter().map(|hash| hash.wrapping_mul(factor));
        hashes.fold(u32::MAX, u32::min).into()
    }

    /// Jaccard's index: exact for short texts, and for long ones estimated from the lowest hashes
    /// of the two together.
    fn similarity(&self, other: &Self) -> f32 {
        let (mut ours, mut theirs) = (&self.lowest[..], &other.lowest[..]);
        let (mut shared, mut seen) = (0, 0);
        while let ([a, ..], [b, ..]) = (ours, theirs)
            && seen < SKETCH_SIZE
        {
            let order = a.cmp(b);
            ours = &ours[usize::from(order != Ordering::Greater)..];
            theirs = &theirs[usize::from(order != Ordering::Less)..];
            shared += usize::from(order == Ordering::Equal);
            seen += 1;
        }
        shared as f32 / (seen + ours.len() + theirs.len()).min(SKETCH_SIZE) as f32
    }
}

/// The [`SKETCH_SIZE`] lowest distinct hashes, in order.
fn lowest(hashes: &[u32]) -> Vec<u32> {
    // Hashes are spread evenly, so only a known share can be among the lowest, unless most repeat.
    let mut share = 3.0 * SKETCH_SIZE as f64 / hashes.len() as f64;
    loop {
        let ceiling = (share * f64::from(u32::MAX)) as u32;
        let mut lowest: Vec<u32> = hashes
            .iter()
            .copied()
            .filter(|&hash| hash <= ceiling)
            .collect();
        lowest.sort_unstable();
        lowest.dedup();
        if lowest.len() >= SKETCH_SIZE || ceiling == u32::MAX {
            return lowest[..lowest.len().min(SKETCH_SIZE)].to_vec();
        }
        share *= 3.0;
    }
}

/// The near copies that one band of the signatures brings together.
fn resemblances(sketches: &[Sketch], band: u64) -> Vec<Resemblance> {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Entry {
        bucket: u64,
        /// One more hash, which keeps close texts side by side in a crowded bucket.
        order: u64,
        sketch: usize,
    }
    let first_function = band * (HASHES_PER_BAND + 1);
    let mut entries = Vec::with_capacity(sketches.len());
    for (place, sketch) in sketches.iter().enumerate() {
        let mut bucket = 0;
        for function in first_function..first_function + HASHES_PER_BAND {
            bucket = mix(bucket ^ sketch.min_hash(function));
        }
        let order = sketch.min_hash(first_function + HASHES_PER_BAND);
        entries.push(Entry {
            bucket,
            order,
            sketch: place,
        });
    }
    entries.sort_unstable();

    let mut found = Vec::new();
    for pair in entries
        .windows(2)
        .filter(|pair| pair[0].bucket == pair[1].bucket)
    {
        let (one, other) = (&sketches[pair[0].sketch], &sketches[pair[1].sketch]);
        let similarity = one.similarity(other);
        if similarity >= NEARLY_THE_SAME {
            found.push(Resemblance {
                similarity,
                texts: [one.text, other.text],
            });
        }
    }
    found
}

/// A union-find forest, in which each group's root is its first text.
struct Groups {
    parents: Vec<usize>,
    /// By root: the different texts in the group.
    sizes: Vec<usize>,
}

impl Groups {
    fn new(texts: usize) -> Self {
        Self {
            parents: (0..texts).collect(),
            sizes: vec![1; texts],
        }
    }

    fn first(&mut self, mut text: usize) -> usize {
        while self.parents[text] != text {
            self.parents[text] = self.parents[self.parents[text]];
            text = self.parents[text];
        }
        text
    }

    fn join(&mut self, texts: [usize; 2], largest: usize) {
        let [one, other] = texts.map(|text| self.first(text));
        let size = self.sizes[one] + self.sizes[other];
        if one != other && size <= largest {
            self.parents[one.max(other)] = one.min(other);
            self.sizes[one.min(other)] = size;
        }
    }
}
