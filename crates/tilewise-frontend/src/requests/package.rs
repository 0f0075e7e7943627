//! The calls of the JavaScript package. Each is one object: the arguments, and the options in camel
//! case.

use serde_json::{Map, Value, json};
use tilewise::internal::{self, Field};
use tilewise::{
    Arrangement, Code, Event, Failure, Goal, Message, Notation, Options, ReadOptions, Reader,
    Reading, Setting, Size,
};

use super::game::respelled;
use super::values::Argument;
use super::{Host, text};
use crate::json::Record;
use crate::named::{self, Given};

const READING: [&str; 5] = ["board", "goal", "size", "read", "notation"];
const COSTS: [&str; 3] = ["pieces", "metric", "tileCosts"];
const LIMITS: [&str; 5] = ["timeLimit", "memoryLimit", "nodeLimit", "threads", "noVectors"];

/// A message that names options as JavaScript does: `timeLimit`, `goal: "snail"`.
pub fn properties(message: &Message) -> String {
    message.worded(|Setting { name, value }| {
        let mut words = name.split('_');
        let first = words.next().unwrap_or_default().to_owned();
        let name = words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..]);
        value.iter().fold(name, |name, value| format!("{name}: \"{value}\""))
    })
}

/// The answer of the function of this `name`.
pub fn answer(name: &str, call: &str, host: Host) -> Result<String, Failure> {
    let malformed = |error: serde_json::Error| Failure::new(Code::Malformed, error.to_string());
    let values = &serde_json::from_str(call).map_err(malformed)?;
    let call = |own: &[&str], usual: Option<&[&str]>| Call::new(name, values, (own, usual), host);
    let proving = [&COSTS[..], &LIMITS].concat();
    match name {
        "solve" => call(&READING, None)?.solve(),
        "isSolvable" => call(&READING, Some(&[&LIMITS[..], &["pieces"]].concat()))?.decide(),
        "verify" => call(&[&READING[..], &["moves"]].concat(), Some(&COSTS))?.verify(),
        "scramble" => call(&["goal", "size", "seed", "distance"], Some(&proving))?.scramble(),
        "analyse" => {
            call(&[&READING[..], &["moves", "solutions"]].concat(), Some(&proving))?.analyse()
        }
        "Coach" => call(&READING, None)?.coach(),
        // A coach in JavaScript asks these two.
        "readMoves" => call(&[&READING[..], &["moves"]].concat(), None)?.read_moves(),
        "repair" => call(&[&READING[..], &["moves", "plan", "isFront"]].concat(), None)?.repair(),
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
    /// `own` are the names that the function reads itself. Of the library's options it takes the
    /// `usual` ones, or else whatever the library lets it.
    fn new(
        function: &str,
        values: &'a Map<String, Value>,
        (own, usual): (&[&str], Option<&[&str]>),
        host: Host<'a>,
    ) -> Result<Self, Failure> {
        let mut call =
            Self { values, hints: ReadOptions::default(), options: host.options.clone(), host };
        for name in values.keys().filter(|name| !own.contains(&name.as_str())) {
            let letters = name.chars().map(|letter| match letter.is_ascii_uppercase() {
                true => format!("_{}", letter.to_ascii_lowercase()),
                false => letter.into(),
            });
            let (known, given) = (letters.collect::<String>(), call.argument(name));
            let applies = !name.contains('_') && usual.is_none_or(|it| it.contains(&name.as_str()));
            if !applies || !named::set(&mut call.options, &known, &given)? {
                let advice = if name.contains('_') { ": options are in camel case" } else { "" };
                let cause = format!("{function} has no option {name}{advice}");
                return Err(Failure::new(Code::BadOption, cause));
            }
        }
        if call.options.threads.is_some_and(|threads| threads > 1) {
            return Err(call.argument("threads").refusal("in WebAssembly a search has one thread"));
        }
        call.options.memory_limit = call.options.memory_limit.or(host.options.memory_limit);
        call.hints.size = call.argument("size").size()?;
        call.hints.notation = call.argument("notation").choice()?;
        call.hints.ways = call.argument("read").choices()?;
        call.hints.goal = call.goal()?;
        call.options.goal = call.hints.goal.clone().unwrap_or_default();
        Ok(Self { hints: call.hints.checked()?, ..call })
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

    fn solve(mut self) -> Result<String, Failure> {
        let (board, goal) = self.board()?;
        let notation = Notation::for_puzzle(&board, self.hints.notation)?;
        let report = internal::solve(self.host.solver, &board, &self.options, self.host.observer)?;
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
        internal::is_solvable(solver, &board, &self.options, observer).map(|known| text(&known))
    }

    fn verify(mut self) -> Result<String, Failure> {
        let ((board, _), given) = (self.board()?, self.argument("moves"));
        let moves = given.moves()?.ok_or_else(|| given.refusal("there must be some"))?;
        let verdict =
            internal::verify(&board, &self.options, self.hints.notation, moves.as_bytes())?;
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

    fn scramble(self) -> Result<String, Failure> {
        let draw = (self.argument("distance").count()?, self.argument("seed").whole()?);
        let is_for_a_proof = |name: &&String| COSTS.iter().chain(&LIMITS).any(|it| it == name);
        if let (None, Some(name)) = (draw.0, self.values.keys().find(is_for_a_proof)) {
            return Err(Failure::new(Code::BadOption, format!("{name} needs distance")));
        }
        let size = self.hints.usual_size().map_or(Size::new(4, 4), Ok)?;
        Ok(text(&self.host.scramble(size, draw, &self.options)?.one_line().to_string()))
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
