//! One board's answer as a JSON object. Fields that do not apply are left out.

use std::io::{self, Write};

use serde::ser::{SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};
use tilewise::compare::{MethodRow, Study};
use tilewise::grade::{Grade, GradedFile};
use tilewise::{Arrangement, Failure, Message, Notation, Report};

use crate::fields::{Field, with_fields};

pub type Fields<'a> = [(&'static str, Option<Field<'a>>)];

/// Programs that hold JSON's numbers as floating point would round a larger one.
const MOST_EXACT: u64 = 1 << 53;

pub struct Record<'a> {
    /// The board and its report, or why it is invalid.
    pub answer: Result<(&'a Arrangement, &'a Report), &'a Failure>,
    pub notation: Notation,
    /// Makes the text of the reason.
    pub word: &'a dyn Fn(&Message) -> String,
    /// The fields that follow the answer's own.
    pub more: &'a Fields<'a>,
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let write = |fields: &Fields| Object([fields, self.more]).serialize(serializer);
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

/// An answer's own fields, and those that follow.
pub struct Object<'a>(pub [&'a Fields<'a>; 2]);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (name, value) in self.0.into_iter().flatten() {
            value.iter().try_for_each(|value| map.serialize_entry(name, &Value(value)))?;
        }
        map.end()
    }
}

/// A row of a comparison, as the JSON and the CSV have it. A figure that is missing is `null`, and
/// each part of the study adds its own fields.
pub struct RowRecord<'a>(pub &'a MethodRow, pub &'a Study);

impl Serialize for RowRecord<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Neither format uses the count of fields.
        let (Self(row, study), mut record) = (self, serializer.serialize_struct("Row", 1)?);
        macro_rules! fields {
            ($($name:ident)+) => { $(record.serialize_field(stringify!($name), &row.$name)?;)+ };
        }
        macro_rules! intervals {
            ($($name:ident)+) => {$(
                let (low, high) = row.intervals.$name.map(|it| (it.low, it.high)).unzip();
                record.serialize_field(concat!(stringify!($name), "_low"), &low)?;
                record.serialize_field(concat!(stringify!($name), "_high"), &high)?;
            )+};
        }
        fields!(
            method boards solved proven length length_ratio length_ratio_exact generated expanded
            branching_factor most_held depth seconds reason code cost
        );
        if study.vary.is_some() {
            fields!(setting);
        }
        if study.by.is_some() {
            fields!(distance);
        }
        if study.runs.is_some() {
            fields!(attempts solved_share);
            intervals!(
                solved_share length length_ratio generated expanded branching_factor most_held depth
                seconds cost
            );
        }
        record.end()
    }
}

/// One file's grade for one board, as the JSON has it.
#[derive(Serialize)]
pub struct GradeRecord<'a> {
    pub file: &'a str,
    pub board: usize,
    pub verdict: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excess: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
}

/// The grades of the files of these `names`, file by file. `word` makes the text of a reason.
pub fn grade_records<'a>(
    names: &'a [String],
    files: &[GradedFile],
    word: fn(&Message) -> String,
) -> Vec<GradeRecord<'a>> {
    let mut records = Vec::new();
    for (file, graded) in names.iter().zip(files) {
        for (board, grade) in (1..).zip(&graded.grades) {
            let &Grade { verdict, length, excess, cost, line, ref reason, .. } = grade;
            let (verdict, reason) = (verdict.to_string(), reason.as_ref().map(word));
            records.push(GradeRecord { file, board, verdict, length, excess, reason, cost, line });
        }
    }
    records
}

/// The notes on the files of these `names`, each led by its file's name.
pub fn grade_notes(names: &[String], files: &[GradedFile]) -> Vec<Message> {
    let of_file = |(name, file): (&String, &GradedFile)| {
        Vec::from_iter(
            file.notes.iter().map(|note| Message::from(format!("{name}: ")) + note.clone()),
        )
    };
    names.iter().zip(files).flat_map(of_file).collect()
}

/// Writes `object` and ends the line.
pub fn write_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}

struct Value<'a>(&'a Field<'a>);

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self.0 {
            Field::Text(text) => serializer.collect_str(text),
            Field::Count(count) => serializer.serialize_u64(count),
            Field::Flag(flag) => serializer.serialize_bool(flag),
            Field::Seconds(seconds) => serializer.serialize_f64(seconds),
            Field::Large(count) => match count.to_u64() {
                Some(count @ ..=MOST_EXACT) => serializer.serialize_u64(count),
                _ => serializer.collect_str(count),
            },
            Field::List(values) => serializer.collect_seq(values.iter().map(Value)),
        }
    }
}
