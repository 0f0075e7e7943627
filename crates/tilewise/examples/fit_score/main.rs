//! Fits the weights of the beam's score by self-play.
//!
//! ```text
//! cargo run --release --example fit_score -- [--deep | --transposed] OUTPUT SIZES GAMES WIDTH [EARLIER [ENDS]]
//! ```
//!
//! It plays `GAMES` random boards of the `SIZES` (`7x7,7x7,6x6`) with a beam of `WIDTH`, starting
//! from the weights in the file `EARLIER` if there is one. With `--deep` the boards are goals that
//! were turned, mirrored or transposed, and then disturbed, and with `--transposed` only the last.
//! `ENDS` (`35,12`) divides the game into stages, which end at these mean distances from home, in
//! tenths of a cell. No benchmark board is used.
//! `docs/development.md` has the recipe for the files in `src/heuristic/fitted/weights`.

mod deal;
mod game;
mod model;

use std::error::Error;
use std::fs;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;
use tilewise::Size;
use tilewise::internal::{FeatureSet, Weights, encode_weights};

use deal::{Kind, deal};
use game::Game;
use model::Model;

const USAGE: &str =
    "usage: fit_score [--deep | --transposed] OUTPUT SIZES GAMES WIDTH [EARLIER [ENDS]]";

/// Adam's step at the start, in moves. It falls to nothing by the end.
const RATE: f32 = 0.0015;

/// Without earlier weights the beam wins only easy games, so these first ones grow harder slowly.
const EASY_GAMES: usize = 600;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (kind, arguments) = match &arguments[..] {
        [flag, rest @ ..] if flag == "--deep" => (Kind::Deep, rest),
        [flag, rest @ ..] if flag == "--transposed" => (Kind::Transposed, rest),
        all => (Kind::Ordinary, all),
    };
    let [output, sizes, games, width, earlier @ ..] = arguments else {
        return Err(USAGE.into());
    };
    let sizes = sizes.split(',').map(str::parse).collect::<Result<Vec<Size>, _>>()?;
    let sides = 2..=FeatureSet::MAX_SIDE;
    let fits = |size: &Size| sides.contains(&size.width()) && sides.contains(&size.height());
    if !sizes.iter().all(|size| fits(size) && size.cells() <= FeatureSet::MOST_CELLS) {
        let (side, cells) = (sides.end(), FeatureSet::MOST_CELLS);
        return Err(format!("sizes need sides from 2 to {side}, and at most {cells} cells").into());
    }
    if kind == Kind::Transposed && sizes.iter().any(|size| size.width() != size.height()) {
        return Err("--transposed needs square sizes".into());
    }
    let (games, width): (usize, usize) = (games.parse()?, width.parse()?);
    let ends = earlier.get(1).map(|ends| ends.split(',').chain(["0"]).map(str::parse).collect());
    let earlier = earlier.first().map(fs::read).transpose()?;
    let decoded =
        |file: Vec<u8>| FeatureSet::decode(&file).ok_or("EARLIER is not a file of weights");
    let earlier = earlier.map(decoded).transpose()?;
    let easy_games = if earlier.is_some() { 0 } else { EASY_GAMES };
    let mut model = Model::new(earlier, ends.transpose()?);

    let mut random = Xoshiro256PlusPlus::seed_from_u64(games as u64);
    let mut sharpness = 1.0f32;
    let (mut won, mut moves) = (0usize, 0);
    for number in 0..games {
        let stages = Weights::stages(&model.weights());
        let kind = if number < easy_games { Kind::Walk(20 + 2 * number) } else { kind };
        let (frame, homes) = deal(sizes[number % sizes.len()], kind, &mut random)?;
        let game = Game::new(&stages, frame, &homes, width);
        let mut gradient = vec![0; stages.len() * FeatureSet::COUNT];
        let slope = game.learn(sharpness, &mut gradient, &mut random);
        sharpness = (sharpness - 0.03 * slope).max(0.1);
        model.descend(&gradient, RATE * (1.0 - number as f32 / games as f32));
        if game.is_won {
            (won, moves) = (won + 1, moves + game.length());
        }
        if (number + 1) % 1000 == 0 {
            println!("{} games: {won} of the last 1000 won, in {moves} moves", number + 1);
            (won, moves) = (0, 0);
        }
    }
    Ok(fs::write(output, encode_weights(&model.weights()))?)
}
