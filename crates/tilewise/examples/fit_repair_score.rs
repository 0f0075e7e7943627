//! Fits the weights of the score for boards that are mostly in order.
//!
//! ```text
//! cargo run --release --example fit_repair_score -- OUTPUT SAMPLES BOARDS
//! cargo run --release --example fit_repair_score -- OUTPUT SAMPLES walls START
//! ```
//!
//! A sample is a board and a few moves from it that are known to be good: they take back a random
//! walk, or are from near the end of the library's own answer to one of so many random `BOARDS`. A
//! beam finds other ways to go as far. One of them all is drawn, the likelier the lower its score,
//! and the weights move from it towards the known way. No benchmark board is used.
//!
//! The second form goes on from the weights in the file `START`, with walks on boards that have
//! walls.

use std::error::Error;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tilewise::internal::{
    REPAIR_FEATURES as FEATURES, RepairScore, TrainingSample, decode_weights, encode_weights,
};
use tilewise::{Board, Goal, Move, Options, Scrambler, Size, Solver};

/// A way whose score is lower by this is e times as likely.
const UNIT: f32 = 256.0;

/// The first step of a weight, in that unit. Later ones shrink as in AdaGrad.
const RATE: f32 = 0.05;

const SAMPLES_PER_TABLE: usize = 50;
const LONGEST_WAY: usize = 16;
const WIDTH: usize = 16;

/// The side of the random boards, and the moves at the end of an answer that are mostly found by repair.
const SIDE: usize = 18;
const LAST_MOVES: usize = 1800;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut model = vec![0.0f32; FEATURES.count];
    model[FEATURES.count - 1] = 1.0;
    let (output, samples, mut source) = match &arguments[..] {
        [output, samples, boards] => (output, samples, Source::Ordinary(answers(boards.parse()?)?)),
        [output, samples, kind, start] if kind == "walls" => {
            let weights = decode_weights(&std::fs::read(start)?, FEATURES.count);
            model = weights.ok_or("not weights")?.iter().map(|&it| f32::from(it) / UNIT).collect();
            (output, samples, Source::Walls { way_back: Vec::new() })
        }
        _ => return Err("usage: fit_repair_score OUTPUT SAMPLES (BOARDS | walls START)".into()),
    };
    let (samples, mut random): (usize, _) =
        (samples.parse()?, Xoshiro256PlusPlus::seed_from_u64(0));
    let mut squares = vec![1.0f32; FEATURES.count];
    let (mut gradient, mut missed) = (vec![0; FEATURES.count], 0);
    let rounded = |model: &[f32]| Vec::from_iter(model.iter().map(|it| (it * UNIT).round() as i16));
    let mut dealt = None;
    for first in (0..samples).step_by(SAMPLES_PER_TABLE) {
        let weights = rounded(&model);
        let scorer = RepairScore::new(&weights);
        for _ in 0..SAMPLES_PER_TABLE {
            let (sample, known) = source.next(&mut dealt, &mut random)?;
            let mut ways = sample.routes(&scorer, known.len(), WIDTH);
            let right = sample.features(&known);
            let score = |all: &[(usize, i32)]| {
                all.iter().map(|&(it, times)| times * i32::from(weights[it])).sum::<i32>()
            };
            let Some((own, way)) = ways.first() else { continue };
            let known_score = score(&right) - score(&sample.features(way)) + own;
            ways.retain(|way| way.0 != known_score);
            ways.push((known_score, known));
            // The least score after Gumbel noise is a draw from the softmax.
            let mut noise =
                || UNIT * (-((random.next_u32() as f32 + 0.5) / 2f32.powi(32)).ln()).ln();
            let noisy = ways.iter().map(|(score, way)| (*score as f32 + noise(), way));
            let Some((_, drawn)) = noisy.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
            missed += usize::from(Some(drawn) != ways.last().map(|way| &way.1));
            sample.features(drawn).into_iter().for_each(|(it, times)| gradient[it] += times);
            right.into_iter().for_each(|(it, times)| gradient[it] -= times);
        }
        let rate = RATE * (1.0 - first as f32 / samples as f32);
        for ((weight, square), slope) in model.iter_mut().zip(&mut squares).zip(&mut gradient) {
            let slope = std::mem::take(slope) as f32;
            *square += slope * slope;
            *weight += rate * slope / square.sqrt();
        }
        if (first + SAMPLES_PER_TABLE).is_multiple_of(10_000) {
            println!(
                "{} samples: {} of the last 10000 missed",
                first + SAMPLES_PER_TABLE,
                std::mem::take(&mut missed)
            );
        }
    }
    Ok(std::fs::write(output, encode_weights(&rounded(&model)))?)
}

/// Where samples come from.
enum Source {
    Ordinary(Vec<Vec<Move>>),
    /// A board with walls is slow to set up, so one walk gives many samples. `way_back` takes back the rest of it.
    Walls {
        way_back: Vec<Move>,
    },
}

impl Source {
    /// The next sample, and its known way. `dealt` keeps the sample from one call to the next.
    fn next<'a>(
        &mut self,
        dealt: &'a mut Option<TrainingSample>,
        random: &mut Xoshiro256PlusPlus,
    ) -> Result<(&'a mut TrainingSample, Vec<Move>), tilewise::Error> {
        match self {
            Self::Ordinary(answers) => {
                deal(answers, random).map(|(it, way)| (dealt.insert(it), way))
            }
            Self::Walls { way_back } => {
                let skipped = 1 + random.next_u32() as usize % (2 * LONGEST_WAY);
                let sample = match dealt.take() {
                    Some(mut sample) if way_back.len() > skipped => {
                        sample.follow(way_back.drain(..skipped).as_slice());
                        sample
                    }
                    _ => deal_with_walls(way_back, random)?,
                };
                let count = 1 + random.next_u32() as usize % (2 * LONGEST_WAY);
                Ok((dealt.insert(sample), way_back.iter().copied().take(count).collect()))
            }
        }
    }
}

/// For so many random boards, the way from the goal that takes back the end of the answer.
fn answers(boards: usize) -> Result<Vec<Vec<Move>>, tilewise::Error> {
    let (solver, mut answers) = (Solver::new(), Vec::new());
    let mut scrambler = Scrambler::new(Size::new(SIDE, SIDE)?, &Goal::Standard, Some(0))?;
    for _ in 0..boards {
        let report = solver.solve(&scrambler.board(), &Options::default())?;
        let back = report.solution().into_iter().flat_map(|found| found.moves().iter().rev());
        answers.push(back.take(LAST_MOVES).map(Move::opposite).collect());
    }
    Ok(answers)
}

/// A board after a part of one of the `answers` or a random walk, and moves that take back its end.
fn deal(
    answers: &[Vec<Move>],
    random: &mut Xoshiro256PlusPlus,
) -> Result<(TrainingSample, Vec<Move>), tilewise::Error> {
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let (goal, walk) = if !answers.is_empty() && below(10) < 7 {
        let answer = &answers[below(answers.len())];
        (Goal::Standard.board(Size::new(SIDE, SIDE)?)?, answer[..=below(answer.len())].to_vec())
    } else {
        let size = Size::new(8 + below(20), 8 + below(20))?;
        let (cells, blank) = (size.cells(), if below(2) == 0 { 0 } else { below(size.cells()) });
        let tiles = (0..cells).map(|cell| ((cell + cells - blank) % cells) as u32);
        let goal = Board::new(size, tiles.collect())?;
        let (mut board, mut walk, length) = (goal.clone(), Vec::new(), 10 + below(2 * cells));
        while walk.len() < length {
            let step = Move::ALL[below(4)];
            if walk.last() != Some(&step.opposite()) && board.slide(step).is_some() {
                walk.push(step);
            }
        }
        (goal, walk)
    };
    let back = walk.iter().rev().take(1 + below(LONGEST_WAY)).map(|step| step.opposite()).collect();
    let board = goal.replay(&walk.into_iter().collect())?;
    Ok((TrainingSample::new(&board, &goal, Vec::new()), back))
}

/// A board after a random walk, which `way_back` takes back. It has scattered walls, pillars or a
/// maze.
fn deal_with_walls(
    way_back: &mut Vec<Move>,
    random: &mut Xoshiro256PlusPlus,
) -> Result<TrainingSample, tilewise::Error> {
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let (width, height, kind) = (9 + 2 * below(12), 9 + 2 * below(12), below(6));
    let (cells, mut walls) = (width * height, Vec::new());
    for (cell, x, y) in (0..cells).map(|cell| (cell, cell % width, cell / width)) {
        let is_wall = match kind {
            0 => below(100) < 10,
            1 => x % 3 == 1 && y % 3 == 1,
            2 | 3 => x % 2 == 1 && y % 2 == 1,
            _ => x % 2 == 1 && y % 2 == 1 || (x + y) % 2 == 1 && below(100) < 30,
        };
        walls.extend((is_wall && x + y < width + height - 5).then_some(cell));
    }
    let goal = Goal::Standard.board(Size::new(width, height)?)?;
    let (mut board, mut blank, mut last) = (goal.clone(), cells - 1, None::<Move>);
    let offsets = [width as isize, -1, 1, -(width as isize)];
    way_back.clear();
    let length = 50 + below(cells.min(700));
    for _ in 0..20 * length {
        let step = Move::ALL[below(4)];
        let next = blank.wrapping_add_signed(offsets[step as usize]);
        // Stepping back is rare, but it is the only way out of a dead end.
        let is_back = last == Some(step.opposite());
        if walls.binary_search(&next).is_err()
            && (!is_back || below(8) == 0)
            && board.slide(step).is_some()
        {
            if way_back.pop_if(|back| *back == step).is_none() {
                way_back.push(step.opposite());
            }
            (blank, last) = (next, Some(step));
        }
        if way_back.len() == length {
            break;
        }
    }
    way_back.reverse();
    Ok(TrainingSample::new(&board, &goal, walls))
}
