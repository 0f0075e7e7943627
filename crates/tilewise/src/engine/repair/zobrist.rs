//! Zobrist hashing for the beam searches of repair.

/// The Zobrist key of a tile of `group` on `cell`. It is computed, since a table would grow with the square of
/// the board.
#[inline(always)]
pub(super) fn key(group: usize, cell: usize) -> u64 {
    let product = u128::from((group as u64) << 24 ^ cell as u64 ^ 0x2d35_8dcc_aa6c_78a5)
        * 0x9e37_79b9_7f4a_7c15;
    let folded = (product >> 64) as u64 ^ product as u64;
    folded.wrapping_mul(folded | 1).rotate_left(32)
}
