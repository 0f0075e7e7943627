//! How bad it is for a tile to be some way from home, on boards too large for the fitted score.

use crate::Size;
use crate::runtime::Lazy;

/// The potential of a tile that is one cell from home.
pub(crate) const UNIT: i32 = 64;

/// The distance to the power 1.75. It grows faster than the distance so that no tile is left far
/// behind: the last one would cost five moves for each cell.
///
/// Square roots, unlike other powers, are the same on every machine.
static POTENTIALS: Lazy<Vec<i32>> = Lazy::new(|| {
    let potential =
        |distance: f64| f64::from(UNIT) * distance * (distance * distance.sqrt()).sqrt();
    (0..=Size::MAX_SIDE + 1).map(|distance| potential(distance as f64) as i32).collect()
});

/// The potential for each distance in one direction. A tile has one across and one upright.
pub(crate) fn potentials() -> &'static [i32] {
    &POTENTIALS
}
