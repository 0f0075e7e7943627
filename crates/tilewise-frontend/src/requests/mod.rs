//! Requests and answers as JSON text: those of the page, and those of the JavaScript package.
//!
//! `tilewise serve` and the WebAssembly module answer the page with the same code, so the page
//! cannot tell them apart.

mod call;
mod compare;
mod game;
mod grade;
pub mod package;
pub mod page;
mod position;
pub mod scan;
mod values;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Serialize;
use tilewise::{
    Arrangement, Failure, Message, Notation, Observer, Options, Pieces, Questions, Setting, Solver,
};

use crate::fields::with_analysis_fields;
use crate::json::{Fields, Object, Record};
use crate::options::Chosen;

/// What a request is answered with.
#[derive(Clone, Copy)]
pub struct Host<'a> {
    pub solver: &'a Arc<Solver>,
    /// The options that a request starts from: the limits.
    pub options: &'a Options,
    pub observer: &'a dyn Observer,
}

/// For a player, who has no options: without advice, and in words where an option itself is named,
/// as in `the seed` and `the snail goal`.
pub fn plain(message: &Message) -> String {
    message.without_advice().worded(|Setting { name, value }| {
        let name = name.replace('_', " ");
        value.as_ref().map_or(format!("the {name}"), |value| format!("the {value} {name}"))
    })
}

/// The object that says why a request has no answer.
pub fn refusal(failure: &Failure, word: fn(&Message) -> String) -> String {
    text(&Record { answer: Err(failure), notation: Notation::Blank, word: &word, more: &[] })
}

/// "blocks" or "cars", if `board` has those.
fn rigid_name(board: &Arrangement) -> Option<String> {
    Some(board.kind_of_pieces()).filter(|&it| it != Pieces::Tiles).map(|it| it.to_string())
}

fn text(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("objects whose keys are text")
}

impl Host<'_> {
    /// What `make` makes of each of `count` random starts, or of so many at each of the `distances`.
    fn scramble<T>(
        self,
        (chosen, board): (&Chosen, Option<&Arrangement>),
        (distances, count, seed): (Option<RangeInclusive<usize>>, usize, Option<u64>),
        make: impl Fn(Arrangement) -> T,
    ) -> Result<Vec<T>, Failure> {
        let wanted = (distances, count as u64, seed);
        let starts = chosen.scramble(self.solver, board, wanted, self.observer)?;
        starts.map(|start| Ok(make(start?))).collect()
    }

    /// The object of `analyse --json`.
    fn analyse(
        self,
        (board, options): (&Arrangement, &Options),
        (moves, solutions): (Option<&str>, Option<usize>),
        notation: Option<Notation>,
        (word, more): (fn(&Message) -> String, &Fields),
    ) -> Result<String, Failure> {
        let (mut questions, written) =
            (Questions::default(), Notation::for_puzzle(board, notation)?);
        questions.solutions = solutions;
        questions.moves =
            moves.map(|moves| Notation::read(board, notation, moves.as_bytes())).transpose()?;
        let analysis = self.solver.analyse(board, &questions, options, self.observer)?;
        let analysed = (board, questions.moves.as_ref(), &analysis);
        Ok(with_analysis_fields(analysed, written, word, |fields| text(&Object([fields, more]))))
    }
}
