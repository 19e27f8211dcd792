//! The words and pairs that set the finds apart from the other documents.

use std::ops::Range;

use foldhash::HashMap;
use rayon::prelude::*;

use super::examples::Example;
use super::units::feature_of;
use super::words::RunningWords;
use crate::error::Error;

/// A keyword occurs this often in the finds, in two of them, and in this share of them. One long trial
/// repeats its own names more than it does any word of a theme.
const FEWEST_OCCURRENCES: usize = 3;
const LEAST_SHARE_OF_FINDS: f64 = 0.05;
/// The log-likelihood that chance reaches one time in twenty.
const LEAST_LOG_LIKELIHOOD: f64 = 3.84;

/// Which of the finds' words are compared with the other documents'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeywordSource {
    /// All of them.
    #[default]
    WholeTexts,
    /// Those of their marked passages.
    Passages,
}

/// The words and pairs that the finds use more than the other documents do.
#[derive(Clone, Debug, PartialEq)]
pub struct Keywords {
    /// From the highest log-likelihood.
    pub keywords: Vec<Keyword>,
    /// What was compared.
    pub source: KeywordSource,
    /// How many finds, and how many words they or their passages have.
    pub finds: usize,
    /// See [`finds`](Self::finds).
    pub words_in_finds: usize,
    /// How many other documents, and how many words they have.
    pub others: usize,
    /// See [`others`](Self::others).
    pub words_in_others: usize,
}

/// A word, or two in a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Keyword {
    /// In lower case.
    pub words: String,
    /// How many finds have it.
    pub finds: usize,
    /// How often it occurs in them.
    pub in_finds: usize,
    /// How often it occurs in the other documents.
    pub in_others: usize,
    /// How sure the difference is (Rayson and Garside, 2000).
    pub log_likelihood: f64,
    /// How large it is: each point is a doubling. A count of zero is taken for a half (Hardie, 2014).
    pub log_ratio: f64,
}

#[derive(Default)]
struct Occurrences {
    count: usize,
    finds: usize,
    /// One more than the place of the last find that had it.
    last_find: usize,
}

/// `is_other` says, by position, which documents the finds are compared with.
pub(super) fn keywords(
    words: &RunningWords,
    finds: &[Example],
    source: KeywordSource,
    is_other: &[bool],
) -> Result<Keywords, Error> {
    let mut in_finds: HashMap<u32, Occurrences> = HashMap::default();
    let mut result = Keywords {
        keywords: Vec::new(),
        source,
        finds: 0,
        words_in_finds: 0,
        others: is_other.iter().filter(|&&it| it).count(),
        words_in_others: 0,
    };
    for find in finds {
        let whole = 0..words.units(find.position).len();
        let stretches = match source {
            KeywordSource::WholeTexts => std::slice::from_ref(&whole),
            KeywordSource::Passages => &find.marks[..],
        };
        result.finds += usize::from(!stretches.is_empty());
        for stretch in stretches {
            result.words_in_finds += stretch.len();
            for feature in features_of(words, find.position, stretch.clone()) {
                let seen = in_finds.entry(feature).or_default();
                seen.count += 1;
                seen.finds += usize::from(seen.last_find != result.finds);
                seen.last_find = result.finds;
            }
        }
    }
    if result.finds == 0 {
        return Err(Error::NoMarks);
    }
    let in_others = count_features(words, is_other);
    result.words_in_others = in_others[..words.words()]
        .iter()
        .map(|&it| it as usize)
        .sum();
    if result.words_in_others == 0 {
        return Err(Error::NothingElse("documents with any words"));
    }

    let fewest_finds = (LEAST_SHARE_OF_FINDS * result.finds as f64).ceil() as usize;
    let fewest_finds = fewest_finds.max(result.finds.min(2));
    for (feature, seen) in in_finds {
        if seen.count >= FEWEST_OCCURRENCES && seen.finds >= fewest_finds {
            result.consider(
                words.name(feature),
                &seen,
                in_others[feature as usize] as usize,
            );
        }
    }
    result.keywords.sort_unstable_by(|a, b| {
        let by_sureness = b.log_likelihood.total_cmp(&a.log_likelihood);
        by_sureness.then_with(|| a.words.cmp(&b.words))
    });
    Ok(result)
}

impl Keywords {
    fn consider(&mut self, words: String, seen: &Occurrences, in_others: usize) {
        let observed = [seen.count, in_others].map(|it| it as f64);
        let sizes = [self.words_in_finds, self.words_in_others].map(|it| it as f64);
        let rate = (observed[0] + observed[1]) / (sizes[0] + sizes[1]);
        let mut log_likelihood = 0.0;
        for (observed, size) in observed.into_iter().zip(sizes) {
            if observed > 0.0 {
                log_likelihood += 2.0 * observed * (observed / (rate * size)).ln();
            }
        }
        let is_key = observed[0] > rate * sizes[0] && log_likelihood >= LEAST_LOG_LIKELIHOOD;
        // A bare number, such as a trial's own, explains nothing.
        if is_key && words.contains(char::is_alphabetic) {
            self.keywords.push(Keyword {
                words,
                finds: seen.finds,
                in_finds: seen.count,
                in_others,
                log_likelihood,
                log_ratio: ((observed[0] / sizes[0]) / (observed[1].max(0.5) / sizes[1])).log2(),
            });
        }
    }
}

/// Each word at these places, and each pair that lies wholly within them.
fn features_of(
    words: &RunningWords,
    document: usize,
    places: Range<usize>,
) -> impl Iterator<Item = u32> {
    let units = words.units(document)[places].iter().enumerate();
    units.flat_map(|(place, &unit)| {
        let feature = feature_of(unit);
        let word = words.word_of(feature);
        [
            Some(word),
            (place > 0 && feature != word).then_some(feature),
        ]
        .into_iter()
        .flatten()
    })
}

/// By feature: how often it occurs in the documents that are `wanted`.
fn count_features(words: &RunningWords, wanted: &[bool]) -> Vec<u32> {
    // The whole collection's counts are known, so it is enough to read the smaller part of it.
    let lengths = (0..wanted.len())
        .filter(|&it| wanted[it])
        .map(|it| words.units(it).len());
    let reads_wanted = 2 * lengths.sum::<usize>() < words.total;
    let documents: Vec<usize> = (0..wanted.len())
        .filter(|&it| wanted[it] == reads_wanted)
        .collect();
    let share = documents
        .len()
        .div_ceil(rayon::current_num_threads().min(8))
        .max(1);
    let count_units = |documents: &[usize]| {
        let mut counts = vec![0_u32; words.features()];
        for &document in documents {
            for &unit in words.units(document) {
                counts[feature_of(unit) as usize] += 1;
            }
        }
        counts
    };
    let mut counts = vec![0; words.features()];
    for of_share in documents
        .par_chunks(share)
        .map(count_units)
        .collect::<Vec<_>>()
    {
        for (count, more) in counts.iter_mut().zip(of_share) {
            *count += more;
        }
    }
    // A unit that is a pair is also its second word.
    for (pair, [_, second]) in words.pairs().enumerate() {
        counts[second] += counts[words.words() + pair];
    }
    if !reads_wanted {
        for (count, in_all) in counts.iter_mut().zip(&words.list.counts) {
            *count = in_all - *count;
        }
    }
    counts
}
