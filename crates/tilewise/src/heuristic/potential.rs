//! A tile's *potential*: a convex penalty for its distance from home. It guides sweeps and peeling
//! on boards that are too large for the fitted score.

use crate::Size;
use crate::runtime::Lazy;

/// The potential of a tile that is one cell from home.
pub(crate) const UNIT: i32 = 64;

/// For each distance along one axis, that distance to the power 1.75. A tile has one potential for
/// each axis. It grows faster than the distance so that no tile is left far behind: the last one
/// would cost five moves for each cell.
///
/// It is computed with square roots, which unlike other powers are the same on every machine.
pub(crate) static POTENTIALS: Lazy<Vec<i32>> = Lazy::new(|| {
    let potential =
        |distance: f64| f64::from(UNIT) * distance * (distance * distance.sqrt()).sqrt();
    (0..=Size::MAX_SIDE + 1).map(|distance| potential(distance as f64) as i32).collect()
});
