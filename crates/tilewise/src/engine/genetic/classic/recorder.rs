//! Listens to a run of the textbook genetic algorithm, and makes a [`RunRecord`] of what it decides.
//!
//! The plain code makes the run from its first generation. Only the wanted ones take memory.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem::take;
use std::ops::Range;

use super::{Evolution, MOVES, gene};
use crate::engine::genetic::{ChildRecord, Gene, GenerationRecord, IndividualRecord, ParentDraw};
use crate::engine::genetic::{PairRecord, ParentRecord, RunRecord, Settings};
use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::runtime::memory::bytes_text;
use crate::{Board, Code, Failure, Generation, Limit};

/// What the algorithm tells its listener, in the order in which it comes in a generation.
pub(super) enum Decision<'a> {
    /// The move of the gene at this `place` was made. `best` is the walk's best fitness so far.
    Moved { place: usize, best: f64 },
    /// That walk is over.
    Evaluated { genome: &'a [bool], fitness: f64, solves: bool },
    /// All walks are over.
    Statistics(&'a Generation),
    /// These individuals are copied.
    Elite(&'a [usize]),
    /// The wheel chose a parent. All parents are chosen before any child is made.
    Spun { winner: usize, share_left: f64 },
    /// A tournament chose a parent.
    Competed { winner: usize, entrants: &'a [usize] },
    /// The next two children swapped these bits.
    Swapped(&'a Range<usize>),
    /// These bits of the next child were flipped.
    Flipped(Range<usize>),
    /// That child is complete.
    Born,
}

pub(in crate::engine::genetic) fn record(
    puzzle: &Puzzle,
    goal: &Board,
    settings: &Settings,
    seed: u64,
    wanted: Range<u64>,
    run: &Run,
) -> Result<RunRecord, Failure> {
    if puzzle.is_solved() || wanted.is_empty() {
        return Ok(RunRecord { seed, generations: Vec::new(), limit: None });
    }
    let recorder = RefCell::new(Recorder { first: wanted.start, ..Recorder::default() });
    let listener = |decision: Decision| recorder.borrow_mut().hear(decision);
    let mut evolution = Evolution::new(puzzle, goal, settings, seed, run);
    evolution.generations = evolution.generations.min(wanted.end);
    evolution.listener = Some(&listener);

    // An individual has two bits and a move for each gene, and at worst every bit is listed as flipped.
    let each = (20 * evolution.genes as u64 + 512) * (evolution.population as u64 + 1);
    let count = evolution.generations.saturating_sub(wanted.start);
    let bytes = each.saturating_mul(count).saturating_add(evolution.bytes());
    if bytes > run.memory {
        let (need, limit) = (bytes_text(bytes), run.memory_limit_text());
        let cause = format!("the run and its record could take {need}, beyond {limit}");
        return Err(Failure::new(Code::MemoryLimit, cause));
    }
    let found = evolution.solve(Evolution::evolve)?;

    let Recorder { mut generations, evaluated, parents, .. } = recorder.into_inner();
    // A limit may have interrupted the breeding.
    if let Some(last) = generations.last_mut()
        && (last.pairs.is_empty() || !parents.is_empty())
    {
        (last.elite, last.pairs) = (Vec::new(), Vec::new());
    }
    let is_complete = found.limit == Some(Limit::Work) && evaluated == wanted.end;
    Ok(RunRecord { seed, generations, limit: found.limit.filter(|_| !is_complete) })
}

#[derive(Default)]
struct Recorder {
    /// The number of the first generation to keep.
    first: u64,
    /// How many generations have been evaluated, kept or not.
    evaluated: u64,
    generations: Vec<GenerationRecord>,
    /// The individuals so far of the generation that is being evaluated.
    individuals: Vec<IndividualRecord>,
    /// For each move of the current walk, its gene's place and the best fitness up to there.
    moves: Vec<(usize, f64)>,
    /// The parents that still wait for their children.
    parents: VecDeque<ParentRecord>,
    /// The crossover and the first child of the current pair.
    swapped: Option<Range<usize>>,
    sibling: Option<ChildRecord>,
    /// The mutation of the current child: its number of runs, and whether each bit is flipped.
    runs: u64,
    flips: Vec<bool>,
}

impl Recorder {
    fn hear(&mut self, decision: Decision) {
        let is_kept = self.evaluated >= self.first;
        match (decision, self.generations.last_mut()) {
            (Decision::Moved { place, best }, _) if is_kept => self.moves.push((place, best)),
            (Decision::Evaluated { genome, fitness, solves }, _) if is_kept => {
                self.individuals.push(individual(genome, fitness, solves, &self.moves));
                self.moves.clear();
            }
            (Decision::Statistics(statistics), _) => {
                self.evaluated += 1;
                self.generations.extend(is_kept.then(|| GenerationRecord {
                    statistics: statistics.clone(),
                    individuals: take(&mut self.individuals),
                    elite: Vec::new(),
                    pairs: Vec::new(),
                }));
            }
            (Decision::Moved { .. } | Decision::Evaluated { .. }, _) | (_, None) => {}
            (Decision::Elite(elite), Some(generation)) => generation.elite = elite.to_vec(),
            (Decision::Spun { winner: index, share_left }, _) => {
                self.parents
                    .push_back(ParentRecord { index, draw: ParentDraw::Wheel { share_left } });
            }
            (Decision::Competed { winner: index, entrants }, _) => {
                let draw = ParentDraw::Tournament { entrants: entrants.to_vec() };
                self.parents.push_back(ParentRecord { index, draw });
            }
            (Decision::Swapped(bits), _) => self.swapped = Some(bits.clone()),
            (Decision::Flipped(bits), _) => {
                self.runs += 1;
                self.flips.resize(self.flips.len().max(bits.end), false);
                self.flips[bits].iter_mut().for_each(|is_flipped| *is_flipped ^= true);
            }
            (Decision::Born, Some(GenerationRecord { individuals, elite, pairs, .. })) => {
                let index = elite.len() + 2 * pairs.len() + usize::from(self.sibling.is_some());
                let index = Some(index).filter(|&index| index < individuals.len());
                let flips = self.flips.drain(..).enumerate();
                let mut flipped = Vec::from_iter(flips.filter(|it| it.1).map(|(bit, _)| bit));
                flipped.shrink_to_fit();
                let child = ChildRecord { runs: take(&mut self.runs), flipped, index };
                let Some(sibling) = self.sibling.take() else {
                    self.sibling = Some(child);
                    return;
                };
                let parents = self.parents.pop_front().zip(self.parents.pop_front());
                pairs.extend(parents.map(|parents| PairRecord {
                    parents: parents.into(),
                    swapped: self.swapped.take(),
                    children: [sibling, child],
                }));
            }
        }
    }
}

/// The record of a walk that made these `moves`.
fn individual(
    genome: &[bool],
    fitness: f64,
    solves: bool,
    moves: &[(usize, f64)],
) -> IndividualRecord {
    let best = moves.iter().find(|&&(_, best)| best == fitness);
    let best_after = best.map_or(0, |&(place, _)| place + 1);
    let mut made = moves.iter().map(|&(place, _)| place).peekable();
    let genes = genome.as_chunks().0.iter().enumerate().map(|(place, &bits)| {
        let step = MOVES[usize::from(gene(bits))];
        match made.next_if_eq(&place) {
            Some(_) => Gene::Made(step),
            None if solves && place >= best_after => Gene::AfterGoal(step),
            None => Gene::OffBoard(step),
        }
    });
    IndividualRecord {
        genome: genome.to_vec(),
        genes: genes.collect(),
        fitness,
        best_after,
        solves,
    }
}
