//! One board's answer as a JSON object. Fields that do not apply are left out.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use tilewise::internal::{Failure, Field, Message, with_fields};
use tilewise::{Arrangement, Notation, Report};

pub struct Record<'a> {
    /// The board and its report, or why it is invalid.
    pub answer: Result<(&'a Arrangement, &'a Report), &'a Failure>,
    pub notation: Notation,
    /// Makes the text of the reason.
    pub word: &'a dyn Fn(&Message) -> String,
    /// The fields that follow the answer's own.
    pub more: &'a [(&'static str, Option<Field<'a>>)],
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let write = |fields: &[(&'static str, Option<Field>)]| {
            let mut map = serializer.serialize_map(None)?;
            for (name, value) in fields.iter().chain(self.more) {
                value.iter().try_for_each(|value| map.serialize_entry(name, &Value(value)))?;
            }
            map.end()
        };
        match self.answer {
            Ok(answer) => with_fields(answer, self.notation, self.word, write),
            Err(failure) => write(&[
                ("status", Some(Field::Text(&"invalid"))),
                ("reason", Some(Field::Text(&failure.worded(self.word)))),
                ("code", Some(Field::Text(&failure.code.word()))),
            ]),
        }
    }
}

struct Value<'a>(&'a Field<'a>);

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self.0 {
            Field::Text(text) => serializer.collect_str(text),
            Field::Count(count) => serializer.serialize_u64(count),
            Field::Flag(flag) => serializer.serialize_bool(flag),
            Field::Seconds(seconds) => serializer.serialize_f64(seconds),
        }
    }
}
