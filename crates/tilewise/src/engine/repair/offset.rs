//! A tile's offset from its home, which is its goal cell, and the classes of offsets that the repair
//! score tells apart.

use crate::Move;
use crate::engine::constructive::region::offset;

/// Columns to the right, and rows down.
pub(super) type Offset = [i16; 2];

/// A tile's *class* is its offset, clipped to this many cells in each direction. Two more classes
/// stand for a blank, and for a wall or the border.
pub(super) const REACH: i16 = 3;
const SIDE: i16 = 2 * REACH + 1;

pub(super) const AT_HOME: u8 = class([0, 0]);
pub(super) const BLANK: u8 = (SIDE * SIDE) as u8;
pub(super) const OUTSIDE: u8 = BLANK + 1;

/// The class of an offset. It avoids `clamp`, which makes the repair's beam search measurably
/// slower.
#[inline(always)]
pub(super) const fn class([x, y]: Offset) -> u8 {
    const fn clipped(length: i16) -> i16 {
        if length < -REACH {
            -REACH
        } else if length > REACH {
            REACH
        } else {
            length
        }
    }
    (SIDE * (REACH + clipped(y)) + (REACH + clipped(x))) as u8
}

/// The shortest of the offsets that have this `class`.
pub(super) fn offset_of(class: u8) -> Offset {
    [i16::from(class) % SIDE - REACH, i16::from(class) / SIDE - REACH]
}

#[inline(always)]
pub(super) fn length([x, y]: Offset) -> usize {
    usize::from(x.unsigned_abs() + y.unsigned_abs())
}

/// The offset of a tile after the blank has moved it by making `step`.
#[inline(always)]
pub(super) fn passed([x, y]: Offset, step: Move) -> Offset {
    [x + offset(step).0 as i16, y + offset(step).1 as i16]
}
