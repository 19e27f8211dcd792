//! The rows of JSON Lines.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, Visitor};
use serde_json::Value;

use super::header::Wanted;
use super::record::Record;
use crate::Problem;
use crate::error::Fault;
use crate::feed::Feed;

pub(super) struct JsonLines {
    feed: Feed,
    /// The last object's keys, and where the wanted ones are among them: most objects are alike.
    keys: Vec<String>,
    places: Vec<Option<usize>>,
    /// Which wanted columns any object has had.
    seen: Vec<bool>,
    /// Which of the last object's wanted values are arrays.
    pub(super) lists: Vec<bool>,
}

impl JsonLines {
    pub(super) fn new(feed: Feed, wanted: &Wanted) -> Self {
        let none = vec![false; wanted.names.len()];
        Self {
            feed,
            keys: Vec::new(),
            places: vec![None; none.len()],
            seen: none.clone(),
            lists: none,
        }
    }

    /// Reads the wanted values of the next object, in the order wanted; `false` at the end.
    pub(super) fn read(&mut self, record: &mut Record, wanted: &Wanted) -> Result<bool, Fault> {
        let Some((line, text)) = self.feed.next_line()? else {
            if !self.keys.is_empty() && self.seen[..wanted.required].contains(&false) {
                return Err(wanted.missing_from(std::mem::take(&mut self.keys)).into());
            }
            return Ok(false);
        };
        record.line = line;
        let members = members(text).map_err(|problem| problem.on_line(line))?;
        self.fill(record, members, wanted)
            .map_err(|problem| problem.on_line(line))?;
        Ok(true)
    }

    fn fill(
        &mut self,
        record: &mut Record,
        members: Members,
        wanted: &Wanted,
    ) -> Result<(), Problem> {
        let Members { keys, values } = members;
        if keys != self.keys {
            self.places = wanted.places(keys.iter())?;
            self.keys = keys;
        }
        if wanted.required > 0 && self.places[0].is_none() {
            return Err(match wanted.missing_from(self.keys.clone()) {
                Problem::Empty => Problem::Json("the object is empty".to_owned()),
                problem => problem,
            });
        }
        record.clear();
        for (column, place) in self.places.iter().enumerate() {
            let value = place.map_or(&Value::Null, |place| &values[place]);
            self.seen[column] |= place.is_some();
            self.lists[column] = value.is_array();
            for item in value
                .as_array()
                .map_or(std::slice::from_ref(value), Vec::as_slice)
            {
                match item {
                    Value::Null => {}
                    Value::String(text) => record.bytes.extend(text.as_bytes()),
                    Value::Bool(_) | Value::Number(_) => {
                        record.bytes.extend(plain(item).as_bytes())
                    }
                    _ if column >= wanted.required => {}
                    _ => return Err(Problem::Nested(wanted.names[column].clone())),
                }
                record.bytes.extend(value.is_array().then_some(b'\n'));
            }
            record.end_cell();
        }
        Ok(())
    }
}

/// `1.0` is the same label as `1`: pandas writes it for a column of integers with a gap.
fn plain(value: &Value) -> String {
    value
        .as_f64()
        .filter(|_| value.is_f64())
        .map_or_else(|| value.to_string(), |n| n.to_string())
}

/// An object's members in order. A map would hide a key that is given twice.
#[derive(Default)]
struct Members {
    keys: Vec<String>,
    values: Vec<Value>,
}

impl<'de> Visitor<'de> for Members {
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

fn members(line: &str) -> Result<Members, Problem> {
    // Files that were joined end to end keep their byte-order marks.
    let mut parser = serde_json::Deserializer::from_str(line.trim_start_matches('\u{feff}'));
    let members = parser.deserialize_map(Members::default());
    members
        .and_then(|members| parser.end().map(|()| members))
        .map_err(|error| {
            Problem::Json(crate::opening_words(
                &error.to_string().replace(" at line 1 ", " at "),
                200,
            ))
        })
}
