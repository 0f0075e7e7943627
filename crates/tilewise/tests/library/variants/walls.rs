//! Boards of over 64 open cells with a wall.

use std::time::Duration;

use tilewise::{Arrangement, Method, Options, Piece, Size, Solver};

/// A square board of distinct tiles in random order, with a wall in its fourth row.
fn mixed(side: usize) -> (Arrangement, Options) {
    let size = Size::new(side, side).unwrap();
    let tiles = (1..size.cells() as u32).map(Piece::Tile);
    let mut pieces = Vec::from_iter(tiles.chain([Piece::Blank]));
    pieces[3 * side + 4] = Piece::Wall;
    let mut options = Options::default();
    options.goal = Arrangement::new(size, pieces).unwrap().into();
    let solver = Solver::new();
    let start = solver.scramble(size, None, Some(1), &options, &()).unwrap().next();
    (start.unwrap().unwrap(), options)
}

/// Carrying each tile home takes about four times the bound.
#[test]
fn a_mixed_board_with_one_wall_gets_a_short_answer() {
    let (start, mut options) = mixed(12);
    options.effort = Some(0.05);
    let report = Solver::new().solve(&start, &options).unwrap();
    let (length, bound) = report.solution().map(|it| (it.length(), it.lower_bound())).unwrap();
    assert!(bound > 800 && 10 * length < 22 * bound, "{length} moves, and a bound of {bound}");
}

#[test]
fn a_beam_width_that_would_have_no_effect_is_refused() {
    let (start, mut options) = mixed(9);
    (options.method, options.beam_width) = (Method::Beam, Some(20));
    let error = Solver::new().solve(&start, &options).unwrap_err().to_string();
    assert!(error.contains("`beam_width` does not apply"), "{error}");
}

#[test]
fn the_method_beam_does_not_use_up_a_long_time_limit() {
    let (start, mut options) = mixed(9);
    (options.method, options.time_limit) = (Method::Beam, Some(Duration::from_secs(600)));
    let report = Solver::new().solve(&start, &options).unwrap();
    assert!(report.solution().is_some() && report.limit.is_none(), "{:?}", report.limit);
}
