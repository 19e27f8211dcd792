//! Readable names for offences, periods, learners and protocols.

use oldbailey_eval::{Period, Protocol};

pub(crate) const INVENTED: &str = "Invented sample: these are not real trials.";

/// The keys that splitting into words would name badly.
const NAMES: [(&str, &str); 23] = [
    ("breakingPeace", "Breaking the peace"),
    ("breakingPeace/other", "Other breaches of the peace"),
    ("breakingPeace/vagabond", "Vagabonding"),
    ("damage", "Damage to property"),
    ("damage/other", "Other damage to property"),
    ("deception/bankrupcy", "Bankruptcy"),
    ("kill", "Killing"),
    ("kill/other", "Other killing"),
    ("miscellaneous", "Miscellaneous offences"),
    (
        "miscellaneous/habitualCriminal",
        "Being a habitual criminal",
    ),
    ("miscellaneous/other", "Other miscellaneous offences"),
    (
        "miscellaneous/returnFromTransportation",
        "Returning from transportation",
    ),
    ("royalOffences", "Offences against the Crown"),
    ("royalOffences/other", "Other Crown offences"),
    (
        "royalOffences/seducingAllegiance",
        "Seducing from allegiance",
    ),
    ("sexual", "Sexual offences"),
    ("sexual/assaultWithIntent", "Assault with intent to rape"),
    ("sexual/other", "Other sexual offences"),
    ("theft/gameLawOffence", "Game law offences"),
    ("theft/mail", "Mail theft"),
    ("theft/receiving", "Receiving stolen goods"),
    ("theft/stealingFromMaster", "Stealing from a master"),
    ("theft/theftFromPlace", "Theft from a specified place"),
];

/// `theft/simpleLarceny` as `Simple larceny`. A key of another shape stays as it is.
pub(crate) fn offence(key: &str) -> String {
    if let Some((_, name)) = NAMES.iter().find(|(known, _)| *known == key) {
        return (*name).into();
    }
    let camel_case = match key.split_once('/') {
        Some((category, "other")) => format!("other {category}"),
        Some((_, offence)) => offence.into(),
        None => key.into(),
    };
    if camel_case.is_empty() || !key.chars().all(|c| c.is_ascii_alphabetic() || c == '/') {
        return printable(key);
    }
    let mut name = String::new();
    for letter in camel_case.chars() {
        if name.is_empty() {
            name.push(letter.to_ascii_uppercase());
        } else if letter.is_ascii_uppercase() {
            name.extend([' ', letter.to_ascii_lowercase()]);
        } else {
            name.push(letter);
        }
    }
    name
}

/// The category of an offence; a category is its own.
pub(crate) fn category(key: &str) -> &str {
    key.split_once('/').map_or(key, |(category, _)| category)
}

pub(crate) fn period(period: Period) -> String {
    const DAY: &str = "%-d %b %Y";
    match period {
        Period::Decade(_) => period.to_string(),
        Period::Range(first, last) => format!("{} to {}", first.strftime(DAY), last.strftime(DAY)),
    }
}

/// `Simple larceny, 1830s`.
pub(crate) fn cell(when: Period, key: &str) -> String {
    format!("{}, {}", offence(key), period(when))
}

/// How the learners were tested, as a sentence.
pub(crate) fn protocol(protocol: Protocol) -> String {
    match protocol {
        Protocol::Folds(folds) => format!("Cross-validation in {folds} folds."),
        Protocol::Online => "Online: each trial is classified, then learned from.".into(),
        Protocol::Transfer => "Transfer: trained on the decade before the one shown.".into(),
    }
}

/// Whether a learner is one of the yardsticks that never read the text.
pub(crate) fn is_yardstick(learner: &str) -> bool {
    matches!(learner, "yes" | "no" | "coinflip")
}

/// What a learner does, in a phrase; empty for one that we don't know.
pub(crate) fn learner(name: &str) -> String {
    let (family, k) = name.split_once(':').unwrap_or((name, "15"));
    match family {
        "yes" => "Says yes to every trial".into(),
        "no" => "Says no to every trial".into(),
        "coinflip" => "Tosses a coin".into(),
        "words" => "Turkel’s naive Bayes, on single words".into(),
        "bigrams" => "Turkel’s, on pairs of words".into(),
        "tfidf" => format!("Turkel’s, on a trial’s {k} most distinctive words"),
        "tfidf-bigrams" => format!("Turkel’s, on pairs with one of the {k} most distinctive words"),
        "multinomial" => "Textbook naive Bayes, counting every word".into(),
        "bernoulli" => "Textbook naive Bayes, on words present and absent".into(),
        "complement" => "Textbook naive Bayes, learning from the other trials".into(),
        "nbsvm" => "Weighs words and pairs, and how early they come".into(),
        _ => String::new(),
    }
}

/// Text without the characters that would command a terminal or that XML forbids.
pub(crate) fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// At most `limit` printable characters, ending in an ellipsis if some were cut.
pub(crate) fn shortened(text: &str, limit: usize) -> String {
    let text = printable(text);
    if text.chars().count() <= limit {
        return text;
    }
    text.chars().take(limit - 1).chain(['…']).collect()
}
