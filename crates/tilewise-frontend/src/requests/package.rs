//! The functions of the JavaScript package.

use serde::Serialize;
use serde_json::{Value, json};
use tilewise::{Arrangement, Code, Failure, Generation, Method, Notation};

use super::call::Call;
pub use super::call::properties;
use super::game::respelled;
use super::{Host, text};
use crate::fields::Field;
use crate::json::Record;
use crate::options::{Chosen, Given, job};

/// The most cells in all the boards of one `scramble`. Their text has to fit in one string.
const MOST_CELLS_SCRAMBLED: usize = 20_000_000;

/// The answer of the function of this `name`.
pub fn answer(name: &str, call: &str, host: Host) -> Result<String, Failure> {
    let malformed = |error: serde_json::Error| Failure::new(Code::Malformed, error.to_string());
    let values = &serde_json::from_str(call).map_err(malformed)?;
    let call = |job, arguments: &[&str]| Call::new(name, values, job, arguments, host);
    match name {
        "solve" => call(job::SOLVE, &["board", "history", "steps"])?.solve(),
        "isSolvable" => call(job::IS_SOLVABLE, &["board"])?.decide(),
        "verify" => call(job::VERIFY, &["board", "moves"])?.verify(),
        "shorten" => call(job::SHORTEN, &["board", "moves"])?.shorten(),
        "scramble" => call(job::SCRAMBLE, &["seed", "distance", "count", "board"])?.scramble(),
        "analyse" => call(job::ANALYSE, &["board", "moves", "solutions"])?.analyse(),
        "compare" => call(job::COMPARE, &["boards", "methods", "by", "vary", "runs"])?.compare(),
        "grade" => call(job::GRADE, &["boards", "answers"])?.grade(),
        "Coach" => call(job::COACH, &["board"])?.coach(),
        // A coach in JavaScript asks these two.
        "readMoves" => call(job::COACH, &["board", "moves"])?.read_moves(),
        "repair" => call(job::COACH, &["board", "moves", "plan", "isFront"])?.repair(),
        _ => Err(Failure::new(Code::Internal, format!("the package has no function {name}"))),
    }
}

impl Call<'_> {
    fn solve(mut self) -> Result<String, Failure> {
        let (board, goal) = self.board()?;
        let notation = Notation::for_puzzle(&board, self.hints.notation)?;
        let wants_history = self.argument("history").flag()?;
        if wants_history && self.options.method != Method::Genetic {
            return Err(self.argument("history").refusal("it is for the method genetic"));
        }
        let format = self.steps_format()?;
        self.options.steps = format.is_some();
        let report = self.host.solver.solve_observed(&board, &self.options, self.host.observer)?;
        let steps = report.steps.as_ref().zip(format).map(|(steps, format)| match format {
            "csv" => steps.csv().to_string(),
            "html" => steps.html().to_string(),
            _ => steps.markdown().to_string(),
        });
        let tree = report.tree.as_ref().map(|tree| tree.svg());
        let more = &[
            ("goal", goal.as_ref().map(|goal| Field::Text(goal))),
            ("tree", tree.as_ref().map(|tree| Field::Text(tree))),
            ("steps", steps.as_ref().map(|steps| Field::Text(steps))),
        ];
        let record = Record { answer: Ok((&board, &report)), notation, word: &properties, more };
        let history = wants_history.then(|| report.history.iter().map(history_row).collect());
        Ok(text(&WithHistory { record, history }))
    }

    /// The format in which the steps are wanted, if they are.
    fn steps_format(&self) -> Result<Option<&'static str>, Failure> {
        let given = self.argument("steps");
        let named = ["md", "csv", "html"].into_iter().find(|format| given.value == format);
        match given.flag() {
            Ok(is_wanted) => Ok(is_wanted.then_some("md")),
            Err(_) if named.is_some() => Ok(named),
            Err(_) => Err(given.refusal(r#"it must be true, "md", "csv" or "html""#)),
        }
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

    /// One board, or with `count` or a range of distances a list of them.
    fn scramble(mut self) -> Result<String, Failure> {
        let (distance, seed) = (self.argument("distance"), self.argument("seed").whole()?);
        let (is_range, distances) = (distance.text().is_some(), distance.distances()?);
        let is_for_a_proof = |name: &&String| {
            !["goal", "size", "seed", "distance", "count", "pieces"].contains(&name.as_str())
        };
        if let (None, Some(name)) = (&distances, self.values.keys().find(is_for_a_proof)) {
            return Err(Failure::new(Code::BadOption, format!("{name} needs distance")));
        }
        let board =
            self.values.contains_key("board").then(|| self.board()).transpose()?.map(|it| it.0);
        let chosen = Chosen { options: self.options.clone(), hints: self.hints.clone() };
        let size = board.as_ref().map_or_else(|| chosen.size(), |board| Ok(board.size()))?;
        let count = self.argument("count").count::<usize>()?;
        let most = (MOST_CELLS_SCRAMBLED / size.cells()).max(1);
        let levels = distances.as_ref().map_or(1, |it| it.size_hint().0);
        if count.unwrap_or(1).saturating_mul(levels) > most {
            let advice = format!("one call gives up to {most} boards of {size}");
            return Err(self.argument("count").refusal(&advice));
        }
        let written = |board: Arrangement| board.one_line().to_string();
        let wanted = (distances, count.unwrap_or(1), seed);
        let boards = self.host.scramble((&chosen, board.as_ref()), wanted, written)?;
        Ok(if count.is_some() || is_range { text(&boards) } else { text(&boards.first()) })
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

#[derive(Serialize)]
struct WithHistory<'a> {
    #[serde(flatten)]
    record: Record<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<Vec<Value>>,
}

/// The columns of `--history`.
fn history_row(generation: &Generation) -> Value {
    json!({
        "generation": generation.number,
        "best_fitness": generation.best_fitness,
        "mean_fitness": generation.mean_fitness,
        "diversity": generation.diversity,
        "best_length": generation.best_length,
    })
}
