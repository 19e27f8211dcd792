//! JSON objects as rows: one after another, as in JSON Lines, or within an array.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::header::Wanted;
use super::record::Record;
use crate::Problem;
use crate::bytes::utf8;
use crate::feed::Feed;
use crate::problem::Fault;

pub(super) struct JsonRows {
    feed: Feed,
    is_in_array: bool,
    objects_read: u64,
    columns: Columns,
}

/// What is known of the wanted columns from the objects so far.
struct Columns {
    /// The last object's keys, and where the wanted ones are among them: most objects are alike.
    keys: Vec<String>,
    places: Vec<Option<usize>>,
    /// Which wanted columns any object has had.
    seen: Vec<bool>,
    /// By place in the last record: whether the value was an array.
    lists: Vec<bool>,
}

impl JsonRows {
    pub(super) fn new(feed: Feed, wanted: &Wanted) -> Self {
        let count = wanted.names.len();
        Self {
            feed,
            is_in_array: false,
            objects_read: 0,
            columns: Columns {
                keys: Vec::new(),
                places: vec![None; count],
                seen: vec![false; count],
                lists: Vec::new(),
            },
        }
    }

    /// The last object's keys.
    pub(super) fn keys(&self) -> &[String] {
        &self.columns.keys
    }

    /// Whether the last object has an array at this place of its record.
    pub(super) fn is_list(&self, place: usize) -> bool {
        self.columns.lists[place]
    }

    /// Reads the next object, or gives `false` at the end. The record has the wanted values in
    /// the order wanted and then, if all are wanted, a value for each of the [keys](Self::keys).
    pub(super) fn read(&mut self, record: &mut Record, wanted: &Wanted) -> Result<bool, Fault> {
        if !self.skip_to_object()? {
            let Columns { keys, seen, .. } = &self.columns;
            if !keys.is_empty() && seen[..wanted.required].contains(&false) {
                return Err(wanted.missing_from(keys.clone()).into());
            }
            return Ok(false);
        }
        record.line = self.feed.line;
        self.objects_read += 1;
        loop {
            let pending = self.feed.pending();
            let mut objects = serde_json::Deserializer::from_slice(pending).into_iter();
            match objects.next() {
                Some(Ok(object)) => {
                    let length = objects.byte_offset();
                    let lines = memchr::memchr_iter(b'\n', &pending[..length]).count();
                    self.columns
                        .fill(record, object, wanted)
                        .map_err(|problem| problem.on_line(record.line))?;
                    self.feed.consume(length, lines as u64);
                    return Ok(true);
                }
                Some(Err(error)) => {
                    let offset = offset_of(&error, pending);
                    if self.feed.ended() || offset < pending.len() {
                        return Err(self.explain(&error, offset));
                    }
                    self.feed.fill()?;
                }
                None => return Ok(false),
            }
        }
    }

    /// Steps over what may stand between objects; `false` if no object is left.
    fn skip_to_object(&mut self) -> Result<bool, Fault> {
        loop {
            match self.feed.pending() {
                [] | [_] | [_, _] if !self.feed.ended() => self.feed.fill()?,
                [] if self.is_in_array => {
                    let cause = "the file ends before its array is closed";
                    return Err(Problem::Json(cause.to_owned()).on_line(self.feed.line));
                }
                [] => return Ok(false),
                [b'\n', ..] => self.feed.consume(1, 1),
                [b' ' | b'\t' | b'\r', ..] => self.feed.consume(1, 0),
                // Files that were joined end to end keep their byte-order marks.
                [0xef, 0xbb, 0xbf, ..] => self.feed.consume(3, 0),
                [b',', ..] if self.is_in_array => self.feed.consume(1, 0),
                [b']', ..] if self.is_in_array => {
                    self.is_in_array = false;
                    self.feed.consume(1, 0);
                }
                [b'[', ..] if !self.is_in_array => {
                    self.is_in_array = true;
                    self.feed.consume(1, 0);
                }
                _ => return Ok(true),
            }
        }
    }

    /// Why the pending object could not be parsed past `offset`.
    fn explain(&self, error: &serde_json::Error, offset: usize) -> Fault {
        let pending = self.feed.pending();
        let parsed = &pending[..offset];
        // The parser may stop within a character, which is no fault of the encoding.
        let has_bad_bytes = str::from_utf8(parsed).is_err_and(|it| it.error_len().is_some());
        if has_bad_bytes && let Err(fault) = utf8(parsed, self.feed.line) {
            return fault;
        }
        let message = error.to_string();
        let cause = match message.rsplit_once(" at line ") {
            _ if pending[offset.saturating_sub(1)..].starts_with(b"NaN") => {
                "`NaN` must be written `null`"
            }
            Some((cause, _)) => cause,
            None => &message,
        };
        let cause = crate::opening_words(cause, 200);
        Problem::Json(format!("{cause}, in object {}", self.objects_read)).on_line(self.feed.line)
    }
}

/// How many of `bytes` the parser had read when it failed.
fn offset_of(error: &serde_json::Error, bytes: &[u8]) -> usize {
    let earlier_lines = bytes
        .split_inclusive(|&byte| byte == b'\n')
        .take(error.line().saturating_sub(1));
    let line_start: usize = earlier_lines.map(<[u8]>::len).sum();
    bytes.len().min(line_start + error.column())
}

impl Columns {
    fn fill(
        &mut self,
        record: &mut Record,
        object: Object,
        wanted: &Wanted,
    ) -> Result<(), Problem> {
        let Object { keys, values } = object;
        if keys != self.keys {
            self.places = wanted.places(keys.iter())?;
            self.keys = keys;
        }
        if wanted.required > 0 && self.places[0].is_none() {
            return Err(self.lacks_first_column(&values, wanted));
        }
        record.clear();
        self.lists.clear();
        for (column, place) in self.places.iter().enumerate() {
            let value = place.map_or(RawValue::NULL, |place| values[place]);
            self.seen[column] |= place.is_some();
            self.lists.push(value.get().starts_with('['));
            let is_plain = push_cell(record, value)?;
            if !is_plain && column < wanted.required {
                return Err(Problem::Nested(wanted.names[column].clone()));
            }
        }
        if wanted.all_columns {
            for value in values {
                self.lists.push(value.get().starts_with('['));
                if value.get().starts_with('{') {
                    // An object is kept as JSON, for a caller that knows what is in it.
                    record.bytes.extend(value.get().as_bytes());
                    record.end_cell();
                } else {
                    push_cell(record, value)?;
                }
            }
        }
        Ok(())
    }

    fn lacks_first_column(&self, values: &[&RawValue], wanted: &Wanted) -> Problem {
        if self.keys.is_empty() {
            return Problem::Json("the object is empty".to_owned());
        }
        let inner_key = format!("\"{}\":", wanted.names[0]);
        for (key, value) in self.keys.iter().zip(values) {
            if key == "hits" && value.get().contains("\"_source\"") {
                return Problem::ApiAnswer;
            }
            if value.get().contains(&inner_key) {
                return Problem::RowsWithin(crate::opening_words(key, 40));
            }
        }
        wanted.missing_from(self.keys.clone())
    }
}

/// Adds a value as a cell, with an array's items one a line. Gives `false` if it left out an
/// object or an inner array.
fn push_cell(record: &mut Record, value: &RawValue) -> Result<bool, Problem> {
    let mut is_plain = true;
    if value.get().starts_with('[') {
        for item in parse::<Vec<&RawValue>>(value)? {
            is_plain &= append(&mut record.bytes, item)?;
            record.bytes.push(b'\n');
        }
    } else {
        is_plain = append(&mut record.bytes, value)?;
    }
    record.end_cell();
    Ok(is_plain)
}

fn append(cell: &mut Vec<u8>, value: &RawValue) -> Result<bool, Problem> {
    match value.get().as_bytes() {
        b"null" => {}
        [b'{' | b'[', ..] => return Ok(false),
        [b'"', text @ .., b'"'] if memchr::memchr(b'\\', text).is_none() => {
            cell.extend_from_slice(text);
        }
        [b'"', ..] => cell.extend_from_slice(parse::<String>(value)?.as_bytes()),
        // A number stays as it is written, since `1.10` and `1.1` may be different ids.
        number_or_boolean => cell.extend_from_slice(number_or_boolean),
    }
    Ok(true)
}

fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Result<T, Problem> {
    serde_json::from_str(value.get()).map_err(|error| Problem::Json(error.to_string()))
}

/// An object's members in order. A map would hide a key that is given twice.
#[derive(Default)]
struct Object<'a> {
    keys: Vec<String>,
    values: Vec<&'a RawValue>,
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.keys.push(key);
            self.values.push(value);
        }
        Ok(self)
    }
}
