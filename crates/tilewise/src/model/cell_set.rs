//! Sets of up to 64 cells as bit masks.

/// Bit i is set if cell i is a member.
pub(crate) type CellSet = u64;

/// The cells of a set, in rising order.
#[inline(always)]
pub(crate) fn members(mut cells: CellSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

/// The set of the cells whose numbers are below `cell`.
#[inline(always)]
pub(crate) fn below(cell: usize) -> CellSet {
    (1 << cell) - 1
}
