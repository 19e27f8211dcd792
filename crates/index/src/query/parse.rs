//! A query's text to its syntax tree.
//!
//! ```text
//! all     = any (AND? any)*
//! any     = negated (OR negated)*
//! negated = ("-" | NOT) negated | name ":" item | item
//! item    = "(" all ")" | "[" end TO end "]" | quoted ("~" number)? | bare
//! ```

use std::fmt;

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, eof, not, opt, peek, repeat, separated, terminated};
use winnow::error::{AddContext, ContextError, ErrMode};
use winnow::prelude::*;
use winnow::stream::Stream;
use winnow::token::{one_of, take_till, take_while};

use super::phrase::Phrase;
use super::tree::{Condition, Node, Value};

pub(super) const MOST_CHARACTERS: usize = 10_000;
pub(super) const MOST_DEPTH: usize = 32;
const MOST_WORDS: usize = 1000;
const FARTHEST: usize = 1000;

const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
/// A word processor turns a hyphen into one of the others.
const MINUSES: [char; 3] = ['-', '–', '−'];

/// Why a query can't be parsed, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QueryError {
    query: String,
    offset: usize,
    problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("the query is empty")]
    Empty,
    #[error("the query is longer than the limit of {MOST_CHARACTERS} characters")]
    TooLong,
    #[error("the query has more than the limit of {MOST_WORDS} words")]
    TooManyWords,
    #[error("brackets and negations are nested deeper than the limit of {MOST_DEPTH}")]
    TooDeep,
    #[error("a word is missing")]
    MissingWord,
    #[error("a minus must touch the word that it leaves out, as in `drunk -sober`")]
    LoneMinus,
    #[error("a bracket is not closed")]
    UnclosedBracket,
    #[error("a bracket is closed that was never opened")]
    StrayBracket,
    #[error("a quotation mark is not closed")]
    UnclosedQuote,
    #[error("a field has no value; to search for a word and a colon, put them in quotation marks")]
    MissingValue,
    #[error("a field can't stand within the brackets of another")]
    NestedField,
    #[error("write a range after a field, like date:[1780 TO 1839] or age:[* TO 14]")]
    BadRange,
    #[error("write nearness like \"husband struck\"~5, with a number up to {FARTHEST}")]
    BadNearness,
    #[error(
        "`~` ends a word that has no `*`, as in waistcoat~, or follows a phrase, with a number"
    )]
    StrayTilde,
    #[error("write OR for either word, and just a space for both")]
    Symbol,
    #[error("write `*` for any letters")]
    QuestionMark,
}

impl QueryError {
    /// The byte of the query at which the trouble starts.
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 30;
        let (before, after) = self.query.split_at(self.offset);
        match self.problem {
            Problem::Empty | Problem::TooLong | Problem::TooManyWords => self.problem.fmt(f),
            _ if after.trim().is_empty() => write!(f, "at the end of the query, {}", self.problem),
            _ => {
                let place = before.chars().count() + 1;
                let shown: String = after.chars().take(SHOWN).collect();
                let more = if shown.len() < after.len() { "…" } else { "" };
                write!(
                    f,
                    "at character {place} (`{shown}{more}`), {}",
                    self.problem
                )
            }
        }
    }
}

impl std::error::Error for QueryError {}

/// A problem, and how many bytes of the query were left where it starts.
#[derive(Clone, Copy, Debug)]
struct Mistake {
    bytes_left: usize,
    problem: Problem,
}

type Parsed<T> = ModalResult<T, ContextError<Mistake>>;

/// What encloses the part that is being parsed.
#[derive(Clone, Copy, Default)]
struct Scope<'a> {
    depth: usize,
    /// In `offence:(murder OR manslaughter)`, each word is a value of the field.
    field: Option<&'a str>,
}

pub(super) fn query(text: &str) -> Result<Node, QueryError> {
    run(text, |input| {
        let node = all(input, Scope::default())?;
        if !input.is_empty() {
            return refuse(input, Problem::StrayBracket);
        }
        if count_words(&node) > MOST_WORDS {
            return refuse(text, Problem::TooManyWords);
        }
        Ok(node)
    })
}

pub(super) fn lone_phrase(text: &str) -> Result<Phrase, QueryError> {
    run(text, |input| phrase(input, input))
}

fn run<T>(text: &str, parser: impl Fn(&mut &str) -> Parsed<T>) -> Result<T, QueryError> {
    let outcome = if text.chars().nth(MOST_CHARACTERS).is_some() {
        refuse(text, Problem::TooLong)
    } else if text.trim().is_empty() {
        refuse(text, Problem::Empty)
    } else {
        parser(&mut &*text)
    };
    outcome.map_err(|error| {
        let error = error.into_inner().unwrap_or_default();
        let mistake = error.context().next();
        QueryError {
            query: text.to_owned(),
            offset: text.len() - mistake.map_or(0, |it| it.bytes_left),
            problem: mistake.map_or(Problem::MissingWord, |it| it.problem),
        }
    })
}

/// Stops the parse, pointing at the start of `rest`.
fn refuse<T>(rest: &str, problem: Problem) -> Parsed<T> {
    let mistake = Mistake {
        bytes_left: rest.len(),
        problem,
    };
    let error = ContextError::new().add_context(&rest, &rest.checkpoint(), mistake);
    Err(ErrMode::Cut(error))
}

fn all(input: &mut &str, scope: Scope) -> Parsed<Node> {
    let mut parts = vec![any(input, scope)?];
    while opt((gap, peek(alt((")", eof)))))
        .parse_next(input)?
        .is_none()
    {
        opt(keyword("AND")).parse_next(input)?;
        parts.push(any(input, scope)?);
    }
    Ok(Node::all(parts))
}

fn any(input: &mut &str, scope: Scope) -> Parsed<Node> {
    let choice = |input: &mut &str| negated(input, scope);
    let mut choices: Vec<Node> = separated(1.., choice, keyword("OR")).parse_next(input)?;
    if choices.len() == 1 {
        return Ok(choices.remove(0));
    }
    Ok(Node::Any(choices))
}

fn negated(input: &mut &str, scope: Scope) -> Parsed<Node> {
    gap(input)?;
    let start = *input;
    let minus = opt(one_of(MINUSES)).parse_next(input)?;
    if minus.is_some() && !input.starts_with(|c: char| !c.is_whitespace() && !MINUSES.contains(&c))
    {
        return refuse(start, Problem::LoneMinus);
    }
    if minus.is_some() || opt(keyword("NOT")).parse_next(input)?.is_some() {
        let inner = negated(input, deeper(start, scope)?)?;
        return Ok(Node::Not(Box::new(inner)));
    }

    let Some(name) = opt(field_name).parse_next(input)? else {
        return item(input, scope);
    };
    if scope.field.is_some() {
        return refuse(start, Problem::NestedField);
    }
    gap(input)?;
    if input.is_empty() || input.starts_with(')') {
        return refuse(start, Problem::MissingValue);
    }
    let field = Some(name);
    item(input, Scope { field, ..scope })
}

fn item(input: &mut &str, scope: Scope) -> Parsed<Node> {
    let start = *input;
    if opt('(').parse_next(input)?.is_some() {
        let inner = all(input, deeper(start, scope)?)?;
        return match opt(')').parse_next(input)? {
            Some(_) => Ok(inner),
            None => refuse(start, Problem::UnclosedBracket),
        };
    }
    if opt(alt((keyword("OR"), keyword("AND"))))
        .parse_next(input)?
        .is_some()
    {
        return refuse(start, Problem::MissingWord);
    }
    match scope.field {
        Some(field) => Ok(Node::Field(Condition {
            field: field.to_owned(),
            value: value(input)?,
        })),
        None if input.starts_with(QUOTES) => quoted_phrase(input).map(Node::Phrase),
        None => bare_phrase(input).map(Node::Phrase),
    }
}

fn deeper<'a>(start: &str, scope: Scope<'a>) -> Parsed<Scope<'a>> {
    let depth = scope.depth + 1;
    if depth > MOST_DEPTH {
        return refuse(start, Problem::TooDeep);
    }
    Ok(Scope { depth, ..scope })
}

fn quoted_phrase(input: &mut &str) -> Parsed<Phrase> {
    let start = *input;
    let mut phrase = phrase(start, quoted(input)?)?;
    let tilde = *input;
    if opt('~').parse_next(input)?.is_none() {
        return Ok(phrase);
    }
    let number = terminated(digit1.parse_to::<usize>(), end_of_word);
    match opt(number).parse_next(input)? {
        Some(0) => {}
        Some(words @ ..=FARTHEST) => phrase.within = Some(words.max(phrase.patterns.len() - 1)),
        _ => return refuse(tilde, Problem::BadNearness),
    }
    Ok(phrase)
}

fn bare_phrase(input: &mut &str) -> Parsed<Phrase> {
    let start = *input;
    if opt(range).parse_next(input)?.is_some() {
        return refuse(start, Problem::BadRange);
    }
    // A comma parts words, as in a list, but not the digits of a number.
    let letters = take_till(1.., |c| ends_word(c) || is_list_mark(c));
    let thousands = (',', digit1).take();
    let text = repeat::<_, _, (), _, _>(0.., alt((letters, thousands)))
        .take()
        .parse_next(input)?;
    // Other programs' operators would be taken for marks, and give a wrong count in silence.
    if text.contains('|') || text.contains("&&") {
        return refuse(start, Problem::Symbol);
    }
    let mut after_question_marks = text.split('?').skip(1);
    if after_question_marks.any(|after| after.starts_with(char::is_alphanumeric)) {
        return refuse(start, Problem::QuestionMark);
    }
    phrase(start, text)
}

fn phrase(start: &str, text: &str) -> Parsed<Phrase> {
    for piece in text.split_whitespace() {
        let is_sound = match piece.split_once('~') {
            Some((word, after)) => after.is_empty() && !word.is_empty() && !word.contains('*'),
            None => true,
        };
        if !is_sound {
            return refuse(start, Problem::StrayTilde);
        }
    }
    match Phrase::read(text) {
        Some(phrase) if phrase.patterns.len() > MOST_WORDS => refuse(start, Problem::TooManyWords),
        Some(phrase) => Ok(phrase),
        None => refuse(start, Problem::MissingWord),
    }
}

fn value(input: &mut &str) -> Parsed<Value> {
    let start = *input;
    if input.starts_with('[') {
        return match opt(range).parse_next(input)? {
            Some(range) => Ok(range),
            None => refuse(start, Problem::BadRange),
        };
    }
    if input.starts_with(['<', '>', '{']) {
        return refuse(start, Problem::BadRange);
    }
    let text = if input.starts_with(QUOTES) {
        quoted(input)?
    } else {
        let bare: &str = take_till(0.., ends_word).parse_next(input)?;
        bare.trim_end_matches(is_list_mark)
    };
    if text.trim().is_empty() {
        return refuse(start, Problem::MissingValue);
    }
    Ok(Value::Text(text.to_owned()))
}

fn range(input: &mut &str) -> Parsed<Value> {
    let inside = delimited('[', take_till(0.., ']'), ']');
    let read = |inside: &str| {
        let (from, to) = inside.split_once(" TO ").or(inside.split_once(" to "))?;
        let end = |text: &str| {
            let text = text.trim().trim_matches(QUOTES);
            (text != "*" && !text.is_empty()).then(|| text.to_owned())
        };
        Some(Value::Range {
            from: end(from),
            to: end(to),
        })
    };
    inside.verify_map(read).parse_next(input)
}

fn quoted<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    let start = *input;
    match opt(in_quotes).parse_next(input)? {
        Some(text) => Ok(text),
        None => refuse(start, Problem::UnclosedQuote),
    }
}

fn in_quotes<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    delimited(one_of(QUOTES), take_till(0.., QUOTES), one_of(QUOTES)).parse_next(input)
}

/// A name starts with a letter, so that `10:30` is text, unless it is in quotation marks.
fn field_name<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    let is_in_name = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    let bare = (one_of(char::is_alphabetic), take_while(0.., is_in_name)).take();
    terminated(alt((bare, in_quotes)), ':').parse_next(input)
}

fn keyword<'a>(word: &'static str) -> impl ModalParser<&'a str, (), ContextError<Mistake>> {
    (gap, word, end_of_word).void()
}

fn end_of_word(input: &mut &str) -> Parsed<()> {
    not(one_of(|c| !ends_word(c) && !is_list_mark(c))).parse_next(input)
}

fn gap(input: &mut &str) -> Parsed<()> {
    let is_gap = |c: char| c.is_whitespace() || is_list_mark(c);
    take_while(0.., is_gap).void().parse_next(input)
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || c == '(' || c == ')' || QUOTES.contains(&c)
}

fn is_list_mark(c: char) -> bool {
    c == ',' || c == ';'
}

fn count_words(node: &Node) -> usize {
    match node {
        Node::All(parts) | Node::Any(parts) => parts.iter().map(count_words).sum(),
        Node::Not(inner) => count_words(inner),
        Node::Phrase(phrase) => phrase.patterns.len(),
        Node::Field(_) => 1,
    }
}
