//! Transposing a matrix of bits.

/// Fills `band`, whose rows have `row_words` words, from `source(column, row / 64)`.
pub(super) fn transpose_band(
    band: &mut [u64],
    row_words: usize,
    source: impl Fn(usize, usize) -> u64,
) {
    for column in 0..row_words {
        for (word, rows) in band.chunks_exact_mut(64 * row_words).enumerate() {
            let mut square: [u64; 64] = std::array::from_fn(|i| source(64 * column + i, word));
            transpose(&mut square);
            for (row, bits) in rows.chunks_exact_mut(row_words).zip(square) {
                row[column] = bits.to_le();
            }
        }
    }
}

/// Transposes a 64×64 bit matrix by swapping ever smaller off-diagonal blocks.
fn transpose(square: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for span in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << span;
        for pair in square.chunks_exact_mut(2 * span) {
            let (upper, lower) = pair.split_at_mut(span);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> span ^ *lower) & mask;
                (*upper, *lower) = (*upper ^ swapped << span, *lower ^ swapped);
            }
        }
    }
}
