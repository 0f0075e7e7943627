//! Fits the weights of the score for boards that are mostly in order.
//!
//! ```text
//! cargo run --release --example fit_repair_score -- OUTPUT SAMPLES BOARDS
//! ```
//!
//! A sample is a board and a few moves from it that are known to be good: they take back a random
//! walk, or are from near the end of the library's own answer to one of so many random `BOARDS`. A
//! beam finds other ways to go as far. One of them all is drawn, the likelier the lower its score,
//! and the weights move from it towards the known way. No benchmark board is used.

use std::error::Error;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tilewise::internal::{
    REPAIR_FEATURES as FEATURES, RepairScore, TrainingSample, encode_weights,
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
    let [output, samples, boards] = &arguments[..] else {
        return Err("usage: fit_repair_score OUTPUT SAMPLES BOARDS".into());
    };
    let (samples, answers): (usize, _) = (samples.parse()?, answers(boards.parse()?)?);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut model, mut squares) = (vec![0.0f32; FEATURES.count], vec![1.0f32; FEATURES.count]);
    model[FEATURES.count - 1] = 1.0;
    let (mut gradient, mut missed) = (vec![0; FEATURES.count], 0);
    let rounded = |model: &[f32]| Vec::from_iter(model.iter().map(|it| (it * UNIT).round() as i16));
    for first in (0..samples).step_by(SAMPLES_PER_TABLE) {
        let weights = rounded(&model);
        let scorer = RepairScore::new(&weights);
        for _ in 0..SAMPLES_PER_TABLE {
            let (mut sample, known) = deal(&answers, &mut random)?;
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
    Ok((TrainingSample::new(&goal.replay(&walk.into_iter().collect())?, &goal), back))
}
