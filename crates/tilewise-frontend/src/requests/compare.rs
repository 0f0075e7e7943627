//! `compare` of the JavaScript package.

use serde_json::Value;
use tilewise::compare::{Comparison, Contender, DEFAULT_METHODS, News};
use tilewise::{Code, Failure};

use super::call::Call;
use super::text;
use crate::NO_BOARD;
use crate::json::RowRecord;
use crate::options::Given;

impl Call<'_> {
    /// A list with a row for each method.
    pub(super) fn compare(self) -> Result<String, Failure> {
        self.hints.check_without_moves()?;
        let mut comparison = Comparison::new(self.contenders()?, self.options.clone())?;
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
        Ok(text(&Vec::from_iter(comparison.rows().iter().map(RowRecord))))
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
