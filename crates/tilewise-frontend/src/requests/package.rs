//! The calls of the JavaScript package. Each is one object: the arguments, and the options in camel
//! case.

use serde_json::{Map, Value, json};
use tilewise::{
    Arrangement, Code, Event, Failure, Goal, Message, Notation, Options, ReadOptions, Reader,
    Reading, Setting, Size,
};

use super::game::respelled;
use super::values::Argument;
use super::{Host, text};
use crate::fields::Field;
use crate::json::Record;
use crate::options::{self, Chosen, Given, Jobs, camel_case, job};

/// The most cells in all the boards of one `scramble`. Their text has to fit in one string.
const MOST_CELLS_SCRAMBLED: usize = 20_000_000;

/// A message that names options as JavaScript does: `timeLimit`, `goal: "snail"`.
pub fn properties(message: &Message) -> String {
    message.worded(|Setting { name, value }| {
        value.iter().fold(camel_case(name), |name, value| format!("{name}: \"{value}\""))
    })
}

/// The answer of the function of this `name`.
pub fn answer(name: &str, call: &str, host: Host) -> Result<String, Failure> {
    let malformed = |error: serde_json::Error| Failure::new(Code::Malformed, error.to_string());
    let values = &serde_json::from_str(call).map_err(malformed)?;
    let call = |job, arguments: &[&str]| Call::new(name, values, job, arguments, host);
    match name {
        "solve" => call(job::SOLVE, &["board"])?.solve(),
        "isSolvable" => call(job::IS_SOLVABLE, &["board"])?.decide(),
        "verify" => call(job::VERIFY, &["board", "moves"])?.verify(),
        "shorten" => call(job::SHORTEN, &["board", "moves"])?.shorten(),
        "scramble" => call(job::SCRAMBLE, &["seed", "distance", "count"])?.scramble(),
        "analyse" => call(job::ANALYSE, &["board", "moves", "solutions"])?.analyse(),
        "Coach" => call(job::COACH, &["board"])?.coach(),
        // A coach in JavaScript asks these two.
        "readMoves" => call(job::COACH, &["board", "moves"])?.read_moves(),
        "repair" => call(job::COACH, &["board", "moves", "plan", "isFront"])?.repair(),
        _ => Err(Failure::new(Code::Internal, format!("the package has no function {name}"))),
    }
}

struct Call<'a> {
    values: &'a Map<String, Value>,
    hints: ReadOptions,
    options: Options,
    host: Host<'a>,
}

impl<'a> Call<'a> {
    /// The `values` are the options of the `job`, and the `arguments` that the function reads itself.
    fn new(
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

    fn argument(&self, name: &'a str) -> Argument<'a> {
        let value = self.values.get(name).unwrap_or(&Value::Null);
        Argument { name, value }
    }

    fn tell(&self, notes: &[Message]) {
        notes.iter().for_each(|note| self.host.observer.event(&Event::Note(&properties(note))));
    }

    fn goal(&self) -> Result<Option<Goal>, Failure> {
        let given = self.argument("goal");
        Ok(Some(match given.value {
            Value::Null => return Ok(None),
            Value::String(text) => {
                let (goal, notes) = Goal::read(text, self.hints.size, false)?;
                self.tell(&notes);
                goal
            }
            _ => given.listed(&self.hints)?.into(),
        }))
    }

    /// The board. If its text gives it a goal, that is in the options from then on, and is returned.
    fn board(&mut self) -> Result<(Arrangement, Option<Goal>), Failure> {
        let given = self.argument("board");
        let (board, goal) = match given.value {
            Value::String(text) => {
                let (pair, notes) = Reader::puzzles(text.as_bytes(), &self.hints).single()?;
                self.tell(&notes);
                pair
            }
            _ if self.hints.ways.iter().all(|&way| way == Reading::List) => {
                (given.listed(&self.hints)?, None)
            }
            _ => return Err(self.argument("read").refusal("it is for a board that is text")),
        };
        goal.iter().for_each(|goal| self.options.goal = goal.clone());
        board.check_goal(&self.options.goal).map(|()| (board, goal))
    }

    fn required_moves(&self) -> Result<String, Failure> {
        let given = self.argument("moves");
        given.moves()?.ok_or_else(|| given.refusal("there must be some"))
    }

    fn solve(mut self) -> Result<String, Failure> {
        let (board, goal) = self.board()?;
        let notation = Notation::for_puzzle(&board, self.hints.notation)?;
        let report = self.host.solver.solve_observed(&board, &self.options, self.host.observer)?;
        let tree = report.tree.as_ref().map(|tree| tree.svg());
        let more = &[
            ("goal", goal.as_ref().map(|goal| Field::Text(goal))),
            ("tree", tree.as_ref().map(|tree| Field::Text(tree))),
        ];
        Ok(text(&Record { answer: Ok((&board, &report)), notation, word: &properties, more }))
    }

    fn decide(mut self) -> Result<String, Failure> {
        self.hints.check_without_moves()?;
        let ((board, _), Host { solver, observer, .. }) = (self.board()?, self.host);
        Ok(text(&solver.is_solvable(&board, &self.options, observer)?))
    }

    fn verify(mut self) -> Result<String, Failure> {
        let ((board, _), moves) = (self.board()?, self.required_moves()?);
        let verdict = board.verify(&self.options, self.hints.notation, moves.as_bytes())?;
        let mut fields = json!({
            "solved": verdict.solved,
            "length": verdict.length,
            "cost": verdict.cost,
            "end": verdict.end.to_string(),
            "illegal": verdict.illegal,
            "solves_as": verdict.solves_as.map(|notation| notation.to_string()),
        });
        fields.as_object_mut().into_iter().for_each(|all| all.retain(|_, value| !value.is_null()));
        Ok(text(&fields))
    }

    fn shorten(mut self) -> Result<String, Failure> {
        let ((board, _), moves) = (self.board()?, self.required_moves()?);
        let notation = Notation::for_puzzle(&board, self.hints.notation)?;
        let moves = Notation::read(&board, self.hints.notation, moves.as_bytes())?;
        let Host { solver, observer, .. } = self.host;
        let report = solver.shorten(&board, &moves, &self.options, observer)?;
        Ok(text(&Record { answer: Ok((&board, &report)), notation, word: &properties, more: &[] }))
    }

    /// One board, or with `count` a list of them.
    fn scramble(self) -> Result<String, Failure> {
        let draw = (self.argument("distance").count()?, self.argument("seed").whole()?);
        let is_for_a_proof = |name: &&String| {
            !["goal", "size", "seed", "distance", "count"].contains(&name.as_str())
        };
        if let (None, Some(name)) = (draw.0, self.values.keys().find(is_for_a_proof)) {
            return Err(Failure::new(Code::BadOption, format!("{name} needs distance")));
        }
        let size = self.hints.usual_size().map_or(Size::new(4, 4), Ok)?;
        let count = self.argument("count").count::<usize>()?;
        let most = (MOST_CELLS_SCRAMBLED / size.cells()).max(1);
        if count.is_some_and(|count| count > most) {
            let advice = format!("one call gives up to {most} boards of {size}");
            return Err(self.argument("count").refusal(&advice));
        }
        let written = |board: Arrangement| board.one_line().to_string();
        let boards = self.host.scramble(size, draw, count.unwrap_or(1), &self.options, written)?;
        Ok(if count.is_some() { text(&boards) } else { text(&boards.first()) })
    }

    fn analyse(mut self) -> Result<String, Failure> {
        let ((board, goal), moves) = (self.board()?, self.argument("moves").moves()?);
        let solutions = match self.argument("solutions") {
            given if given.value == "all" => Some(usize::MAX),
            given => given.count()?,
        };
        let questions = (moves.as_deref(), solutions);
        let more = &[("goal", goal.as_ref().map(|goal| Field::Text(goal)))];
        self.host.analyse(
            (&board, &self.options),
            questions,
            self.hints.notation,
            (properties, more),
        )
    }

    fn coach(mut self) -> Result<String, Failure> {
        let (board, _) = self.board()?;
        self.host.coach((&board, &self.options), (None, ""), self.hints.notation)
    }

    fn read_moves(mut self) -> Result<String, Failure> {
        let ((board, _), moves) = (self.board()?, self.argument("moves").moves()?);
        Ok(text(&respelled(&board, &moves.unwrap_or_default(), self.hints.notation)?))
    }

    fn repair(mut self) -> Result<String, Failure> {
        let ((board, _), is_front) = (self.board()?, self.argument("isFront").flag()?);
        let [plan, moves] =
            ["plan", "moves"].map(|it| self.argument(it).text().unwrap_or_default());
        self.host.repair((&board, self.options), (&plan, is_front), &moves)
    }
}
