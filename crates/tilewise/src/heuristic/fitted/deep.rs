//! Recognises *deep* boards: those on which the order of the tiles is reversed along some direction,
//! as on a goal that is turned half way round, mirrored or transposed.
//!
//! There most tiles have to pass each other. Random boards hardly ever look like that, so weights that
//! are fitted to them misjudge it, and deep boards have weights of their own.

use super::features::BoardFrame;

/// A board is deep if the places of its tiles and their homes have a lower correlation than this
/// along some direction. Fewer than one random 5x5 board in fifty has.
const DEEP_CORRELATION: f64 = -0.55;

/// The direction along which a deep board's order is reversed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reversal {
    /// Along the rows, the columns or both: the board is mirrored, or turned half way round.
    Straight,
    /// Along one diagonal: the board is transposed.
    Diagonal,
}

/// How the board whose cells hold the tiles with these `homes` is reversed, if it is deep.
///
/// This uses only operations that IEEE 754 rounds exactly, so it is the same on every machine.
pub(crate) fn reversal(frame: BoardFrame, homes: &[usize]) -> Option<Reversal> {
    let standardised = |cell: usize| {
        [0, 1].map(|axis| {
            let (place, side) = (f64::from(frame.point(cell)[axis]), f64::from(frame.sides[axis]));
            (place - (side - 1.0) / 2.0) / ((side * side - 1.0) / 12.0).sqrt()
        })
    };
    // The symmetric part of the cross-correlation matrix is a sum of three maps: the identity, a
    // mirror and a transposition. These are their coefficients.
    let (mut identity, mut mirror, mut transposition) = (0.0, 0.0, 0.0);
    let share = 0.5 / homes.len() as f64;
    for (cell, &home) in homes.iter().enumerate() {
        let ([x, y], [home_x, home_y]) = (standardised(cell), standardised(home));
        identity += share * (x * home_x + y * home_y);
        mirror += share * (x * home_x - y * home_y);
        transposition += share * (x * home_y + y * home_x);
    }
    // The least correlation along any direction is that matrix's lesser eigenvalue.
    let least = identity - (mirror * mirror + transposition * transposition).sqrt();
    let is_diagonal = transposition.abs() > mirror.abs().max(identity.abs());
    (least < DEEP_CORRELATION).then_some(if is_diagonal {
        Reversal::Diagonal
    } else {
        Reversal::Straight
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::board::Random;

    #[test]
    fn each_symmetry_of_a_square_is_recognised_despite_a_swap() {
        let of = |home: fn(usize, usize) -> [usize; 2]| {
            let homes = (0..25).map(|cell| home(cell % 5, cell / 5));
            let mut homes = Vec::from_iter(homes.map(|[x, y]| 5 * y + x));
            homes.swap(1, 18);
            reversal(BoardFrame::new(5, 5, 24), &homes)
        };
        assert_eq!(of(|x, y| [x, y]), None);
        assert_eq!(of(|x, y| [y, 4 - x]), None);
        assert_eq!(of(|x, y| [4 - y, x]), None);
        assert_eq!(of(|x, y| [4 - x, 4 - y]), Some(Reversal::Straight));
        assert_eq!(of(|x, y| [4 - x, y]), Some(Reversal::Straight));
        assert_eq!(of(|x, y| [x, 4 - y]), Some(Reversal::Straight));
        assert_eq!(of(|x, y| [y, x]), Some(Reversal::Diagonal));
        assert_eq!(of(|x, y| [4 - y, 4 - x]), Some(Reversal::Diagonal));
    }

    #[test]
    fn a_turned_board_of_any_shape_is_deep_and_a_random_one_seldom() {
        let mut random = Random::new(1);
        for (columns, rows) in [(5, 5), (4, 7), (16, 4)] {
            let frame = BoardFrame::new(columns, rows, 0);
            let mut homes = Vec::from_iter((0..frame.cells()).rev());
            assert_eq!(reversal(frame, &homes), Some(Reversal::Straight));
            let deep = (0..4000).filter_map(|_| {
                random.shuffle(&mut homes);
                reversal(frame, &homes)
            });
            assert!(deep.count() < 80, "{columns}x{rows}");
        }
    }
}
