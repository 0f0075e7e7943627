//! Fits the weights of the beam's score by self-play.
//!
//! ```text
//! cargo run --release --example fit_score -- OUTPUT SIZES GAMES WIDTH [EARLIER]
//! ```
//!
//! It plays `GAMES` random boards of the `SIZES` (`7x7,7x7,6x6`) with a beam of `WIDTH`, starting
//! from the weights in the file `EARLIER` if there is one. No benchmark board is used.
//! `docs/development.md` has the recipe for the files in `src/heuristic/fitted/weights`.

mod game;
mod model;

use std::error::Error;
use std::fs;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tilewise::internal::score::features::{BoardFrame, FEATURES, MAX_SIDE};
use tilewise::internal::score::{Weights, weights};
use tilewise::{Board, Goal, Move, Scrambler, Size};

use game::Game;
use model::Model;

const USAGE: &str = "usage: fit_score OUTPUT SIZES GAMES WIDTH [EARLIER]";

/// Adam's step at the start, in moves. It falls to nothing by the end.
const RATE: f32 = 0.0012;

/// Without earlier weights the beam wins only easy games, so these first ones grow harder slowly.
const EASY_GAMES: usize = 600;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [output, sizes, games, width, earlier @ ..] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let sizes = sizes.split(',').map(str::parse).collect::<Result<Vec<Size>, _>>()?;
    let sides = 2..=MAX_SIDE;
    let fits = |size: &Size| sides.contains(&size.width()) && sides.contains(&size.height());
    if !sizes.iter().all(fits) {
        return Err(format!("sizes need sides from 2 to {MAX_SIDE}").into());
    }
    let (games, width): (usize, usize) = (games.parse()?, width.parse()?);
    let earlier = earlier.first().map(fs::read).transpose()?;
    let decoded =
        |file: Vec<u8>| weights::decode(&file, FEATURES).ok_or("EARLIER is not a file of weights");
    let earlier = earlier.map(decoded).transpose()?;
    let easy_games = if earlier.is_some() { 0 } else { EASY_GAMES };
    let mut model = Model::new(earlier);

    let mut random = Xoshiro256PlusPlus::seed_from_u64(games as u64);
    let mut sharpness = 1.0f32;
    let (mut won, mut moves) = (0usize, 0);
    for number in 0..games {
        let weights = Weights::new(model.weights());
        let longest_walk = (number < easy_games).then_some(20 + 2 * number);
        let (frame, homes) = deal(sizes[number % sizes.len()], longest_walk, &mut random)?;
        if let Some(game) = Game::won(&weights, frame, &homes, width) {
            let mut gradient = vec![0.0; FEATURES];
            let slope = game.learn(sharpness, &mut gradient, &mut random);
            sharpness = (sharpness - 0.03 * slope).max(0.1);
            model.descend(&gradient, RATE * (1.0 - number as f32 / games as f32));
            (won, moves) = (won + 1, moves + game.length());
        }
        if (number + 1) % 1000 == 0 {
            println!("{} games: {won} of the last 1000 won, in {moves} moves", number + 1);
            (won, moves) = (0, 0);
        }
    }
    Ok(fs::write(output, weights::encode(&model.weights()))?)
}

/// A board, as the home of the tile on each cell. Most are uniformly random, with the blank's home
/// in a corner. Some have that home anywhere, and some are a random walk from the goal.
fn deal(
    size: Size,
    longest_walk: Option<usize>,
    random: &mut Xoshiro256PlusPlus,
) -> Result<(BoardFrame, Vec<usize>), tilewise::Error> {
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let cells = size.cells();
    let blank = if below(10) < 7 { cells - 1 } else { below(cells) };
    // Tile n is at home n cells after the blank.
    let tiles = (0..cells).map(|cell| ((cell + cells - blank) % cells) as u32).collect();
    let mut board = Board::new(size, tiles)?;
    match longest_walk.or((below(5) == 0).then_some(4 * cells * cells)) {
        Some(most) => (0..below(most)).for_each(|_| _ = board.slide(Move::ALL[below(4)])),
        None => {
            let seed = below(u32::MAX as usize) as u64;
            board = Scrambler::new(size, &Goal::Board(board), Some(seed))?.board();
        }
    }
    let frame = BoardFrame::new(size.width(), size.height(), blank);
    Ok((frame, board.tiles().iter().map(|&tile| (tile as usize + blank) % cells).collect()))
}
