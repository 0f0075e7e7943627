//! `compare` of the JavaScript package.

use serde_json::Value;
use tilewise::compare::{Comparison, Contender, DEFAULT_METHODS, News, Study};
use tilewise::{Code, Failure};

use super::call::Call;
use super::text;
use crate::NO_BOARD;
use crate::json::RowRecord;
use crate::options::{self, Given, Units};

impl Call<'_> {
    /// A list with a row for each method.
    pub(super) fn compare(self) -> Result<String, Failure> {
        self.hints.check_without_moves()?;
        let mut comparison =
            Comparison::with_study(self.contenders()?, self.options.clone(), self.study()?)?;
        let mut solvable = Vec::new();
        for (place, task) in self.tasks()? {
            let checked = task.and_then(|task| Ok((comparison.why_unsolvable(&task)?, task)));
            match checked.map_err(|failure| failure.after(format!("{place}: ")))? {
                (None, task) => solvable.push(task),
                (Some(why), _) => {
                    let note = format!("{place}: unsolvable, so left out: ");
                    self.tell(&[Failure::from(&why).after(note).message]);
                }
            }
        }
        if solvable.is_empty() {
            return Err(Failure::new(Code::NoBoard, NO_BOARD));
        }
        comparison.add(self.host.solver, &solvable, self.host.observer, |contender, news| {
            if let News::Refuses(cause) | News::Fails(cause) = news {
                self.tell(&[cause.clone().after(format!("{contender}: ")).message]);
            }
        })?;
        let rows = comparison.rows();
        Ok(text(&Vec::from_iter(rows.iter().map(|row| RowRecord(row, comparison.study())))))
    }

    fn study(&self) -> Result<Study, Failure> {
        let given = self.argument("vary");
        let word = |value: &Value| match value {
            Value::Null => "default".to_owned(),
            Value::String(text) => text.replace(',', "+"),
            value => value.to_string(),
        };
        let vary = match given.value.as_object().map(Vec::from_iter).as_deref() {
            Some([(option, Value::Array(values))]) => {
                Some(format!("{option}={}", Vec::from_iter(values.iter().map(word)).join(",")))
            }
            Some(_) => {
                return Err(given.refusal("it must have one option, with an array of values"));
            }
            None => given.name()?,
        };
        let (by, runs) = (self.argument("by").name()?, self.argument("runs").count()?);
        let study = options::study(by.as_deref(), vary.as_deref(), runs, Units::Optional)?;
        if study.vary.as_ref().is_some_and(|vary| vary.option() == "threads") {
            return Err(given.refusal("in WebAssembly a search has one thread"));
        }
        Ok(study)
    }

    fn contenders(&self) -> Result<Vec<Contender>, Failure> {
        let given = self.argument("methods");
        let names = match given.value {
            Value::Null => DEFAULT_METHODS.to_owned(),
            _ => given.choices()?.join(","),
        };
        Ok(names.split(',').map(str::parse).collect::<Result<_, _>>()?)
    }
}
