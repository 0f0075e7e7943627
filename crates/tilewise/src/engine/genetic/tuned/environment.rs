//! What all the islands of one run share.
//!
//! This module is part of an island-model genetic algorithm, which is neither complete nor optimal.
//! The *landscape* is the inadmissible evaluation function: a weighted sum of distances and linear
//! conflicts.

use super::fitted::Scorers;
use super::individual::Individual;
use super::landscape::Landscape;
use super::parameters::Parameters;
use crate::model::board::Puzzle;
use crate::runtime::Run;

pub(super) struct Environment<'a> {
    pub params: &'a Parameters<'a>,
    pub run: &'a Run<'a>,
    pub puzzle: &'a Puzzle,
    /// The landscape with equal weights. Each population may reweight its own copy.
    pub landscape: Landscape,
    /// The individual without genes, whose board is the start.
    pub start: Individual,
    pub scorers: Scorers,
}

impl<'a> Environment<'a> {
    pub fn new(puzzle: &'a Puzzle, params: &'a Parameters<'a>, run: &'a Run<'a>) -> Self {
        let landscape = Landscape::new(puzzle.size, params.fitness);
        let start = Individual::founder(puzzle, &landscape);
        Self { params, run, puzzle, landscape, start, scorers: Scorers::default() }
    }
}
