//! `grade` of the JavaScript package.

use serde::Deserialize;
use tilewise::Failure;

use super::call::{Call, properties};
use super::{Host, text};
use crate::json::{grade_notes, grade_records};
use crate::options::Given;
use crate::set_boards;

/// The content of a file of answers.
#[derive(Deserialize)]
#[serde(untagged)]
enum Handed {
    Text(String),
    Bytes(Vec<u8>),
}

impl Call<'_> {
    /// A list with a grade for each file and board. The files come as pairs of a name and a content.
    pub(super) fn grade(self) -> Result<String, Failure> {
        let read = self.tasks()?.into_iter().map(|(place, task)| {
            task.map_err(|failure| (failure.clone(), failure.after(format!("{place}: "))))
        });
        let (tasks, faults) = set_boards(read, self.argument("boards").value.is_array());
        let tasks = tasks.ok_or_else(|| faults[0].clone())?;
        self.tell(&Vec::from_iter(faults.into_iter().map(|fault| fault.message)));
        let given = self.argument("answers");
        let files = Vec::<(String, Handed)>::deserialize(given.value)
            .map_err(|_| given.refusal("each file must be text or a Uint8Array"))?;
        let (names, contents): (Vec<_>, Vec<_>) = files.into_iter().unzip();
        let files = contents.iter().map(|content| match content {
            Handed::Text(text) => Ok(text.as_bytes()),
            Handed::Bytes(bytes) => Ok(&bytes[..]),
        });
        let Host { solver, observer, .. } = self.host;
        let graded = solver.grade(&tasks, files, self.hints.notation, &self.options, observer)?;
        self.tell(&grade_notes(&names, &graded));
        Ok(text(&grade_records(&names, &graded, properties)))
    }
}
