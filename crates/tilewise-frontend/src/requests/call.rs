//! One call of the JavaScript package. It comes as one object: the arguments, and the options in
//! camel case.

use serde_json::{Map, Value};
use tilewise::{
    Arrangement, Code, Event, Failure, Goal, Message, Options, ReadOptions, Reader, Reading,
    Setting, Task,
};

use super::Host;
use super::values::Argument;
use crate::options::{self, Chosen, Given, Jobs, camel_case};

/// A message that names options as JavaScript does: `timeLimit`, `goal: "snail"`.
pub fn properties(message: &Message) -> String {
    message.worded(|Setting { name, value }| {
        value.iter().fold(camel_case(name), |name, value| format!("{name}: \"{value}\""))
    })
}

/// Where a board stands in the input, and the board or why it is malformed.
type Placed = (String, Result<Task, Failure>);

pub(super) struct Call<'a> {
    pub values: &'a Map<String, Value>,
    pub hints: ReadOptions,
    pub options: Options,
    pub host: Host<'a>,
}

impl<'a> Call<'a> {
    /// The `values` are the options of the `job`, and the `arguments` that the function reads itself.
    pub fn new(
        function: &str,
        values: &'a Map<String, Value>,
        job: Jobs,
        arguments: &[&str],
        host: Host<'a>,
    ) -> Result<Self, Failure> {
        let mut chosen = Chosen { options: host.options.clone(), ..Chosen::default() };
        for (name, value) in values.iter().filter(|(name, _)| !arguments.contains(&name.as_str())) {
            let Some(option) = options::of(job).find(|it| camel_case(it.name) == *name) else {
                let advice = if name.contains('_') { ": options are in camel case" } else { "" };
                let cause = format!("{function} has no option {name}{advice}");
                return Err(Failure::new(Code::BadOption, cause));
            };
            Argument { name, value }.set(&option.kind, &mut chosen)?;
        }
        chosen.options.memory_limit = chosen.options.memory_limit.or(host.options.memory_limit);
        let call = Self { values, hints: chosen.hints.clone(), options: Options::default(), host };
        if chosen.options.threads.is_some_and(|threads| threads > 1) {
            return Err(call.argument("threads").refusal("in WebAssembly a search has one thread"));
        }
        let Chosen { options, hints } = chosen.with_goal(call.goal()?)?;
        Ok(Self { options, hints, ..call })
    }

    pub fn argument(&self, name: &'a str) -> Argument<'a> {
        let value = self.values.get(name).unwrap_or(&Value::Null);
        Argument { name, value }
    }

    pub fn tell(&self, notes: &[Message]) {
        notes.iter().for_each(|note| self.host.observer.event(&Event::Note(&properties(note))));
    }

    fn goal(&self) -> Result<Option<Goal>, Failure> {
        let read = self.argument("goal").goal(&self.hints)?;
        Ok(read.inspect(|(_, notes)| self.tell(notes)).map(|(goal, _)| goal))
    }

    /// The board. If its text gives it a goal, that is in the options from then on, and is returned.
    pub fn board(&mut self) -> Result<(Arrangement, Option<Goal>), Failure> {
        let (board, goal) = self.read(self.argument("board").value)?;
        goal.iter().for_each(|goal| self.options.goal = goal.clone());
        board.check_goal(&self.options.goal).map(|()| (board, goal))
    }

    /// One board from text or an array, and the goal that its text gives it.
    pub fn read(&self, value: &Value) -> Result<(Arrangement, Option<Goal>), Failure> {
        match value {
            Value::String(text) => {
                let (pair, notes) = Reader::puzzles(text.as_bytes(), &self.hints).single()?;
                self.tell(&notes);
                Ok(pair)
            }
            _ if self.hints.ways.iter().all(|&way| way == Reading::List) => {
                let cells = Argument { name: "board", value }.listed(&self.hints)?;
                Ok((self.hints.with_pieces(cells)?, None))
            }
            _ => Err(self.argument("read").refusal("it is for a board that is text")),
        }
    }

    /// The boards of a text or an array.
    pub fn tasks(&self) -> Result<Vec<Placed>, Failure> {
        let given = self.argument("boards");
        let task = |(board, goal): (Arrangement, Option<Goal>)| {
            board.check_goal(goal.as_ref().unwrap_or(&self.options.goal))?;
            Ok(Task::from(board).with_goal(goal))
        };
        match given.value {
            Value::String(text) => Ok(Reader::puzzles(text.as_bytes(), &self.hints)
                .map(|entry| {
                    self.tell(&entry.notes);
                    let line = if entry.board.is_ok() { entry.line } else { entry.error_line };
                    (
                        format!("line {line}"),
                        entry.board.and_then(|board| task((board, entry.goal))),
                    )
                })
                .collect()),
            Value::Array(boards) => Ok((boards.iter().enumerate())
                .map(|(index, board)| (format!("boards[{index}]"), self.read(board).and_then(task)))
                .collect()),
            _ => Err(given.refusal("it must be text or an array of boards")),
        }
    }

    pub fn required_moves(&self) -> Result<String, Failure> {
        let given = self.argument("moves");
        given.moves()?.ok_or_else(|| given.refusal("there must be some"))
    }
}
