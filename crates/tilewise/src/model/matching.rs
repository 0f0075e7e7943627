//! The Hungarian method (Kuhn 1955), in its form with shortest augmenting paths. It takes a square
//! matrix of costs, and finds a perfect matching of the least total cost in cubic time.

/// For each of `count` columns, the row that is matched with it. `costs` has the matrix row by row.
///
/// Rows join the matching one at a time, each along the cheapest augmenting path, which Dijkstra's
/// algorithm finds. Dual potentials on rows and columns keep the reduced costs from being negative.
pub(crate) fn cheapest(count: usize, costs: &[i64]) -> Vec<usize> {
    let (mut row_duals, mut column_duals) = (vec![0; count], vec![0; count]);
    let mut owners: Vec<Option<usize>> = vec![None; count];
    for new in 0..count {
        // For each column, this has the cost of the best augmenting path to it, and the column
        // before it on that path.
        let mut chains = vec![(i64::MAX, None); count];
        let (mut unsettled, mut settled) = (Vec::from_iter(0..count), Vec::new());
        let (mut row, mut last, mut spent) = (Some(new), None, 0);
        while let Some(from) = row {
            let mut best = (i64::MAX, true, 0);
            for (place, &column) in unsettled.iter().enumerate() {
                let cost =
                    spent + costs[from * count + column] - row_duals[from] - column_duals[column];
                if cost < chains[column].0 {
                    chains[column] = (cost, last);
                }
                best = best.min((chains[column].0, owners[column].is_some(), place));
            }
            let column = unsettled.swap_remove(best.2);
            settled.push(column);
            (row, last, spent) = (owners[column], Some(column), best.0);
        }
        row_duals[new] += spent;
        for column in settled {
            let rise = spent - chains[column].0;
            column_duals[column] -= rise;
            owners[column].into_iter().for_each(|row| row_duals[row] += rise);
        }
        while let Some(column) = last {
            last = chains[column].1;
            owners[column] = last.map_or(Some(new), |before| owners[before]);
        }
    }
    owners.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::model::board::Random;

    #[test]
    fn a_matching_is_the_cheapest_of_all() {
        fn least(costs: &[i64], rows: &[usize]) -> i64 {
            let with = |&row: &usize| {
                let rest = Vec::from_iter(rows.iter().copied().filter(|&it| it != row));
                costs[6 * row + rest.len()] + least(costs, &rest)
            };
            rows.iter().map(with).min().unwrap_or(0)
        }
        let mut random = Random::new(7);
        for most in 1..100 {
            let costs = Vec::from_iter((0..36).map(|_| random.below(most) as i64));
            let rows = super::cheapest(6, &costs);
            let cost: i64 =
                rows.iter().enumerate().map(|(column, row)| costs[6 * row + column]).sum();
            assert_eq!((cost, HashSet::<_>::from_iter(&rows).len()), (least(&costs, &rows), 6));
        }
    }
}
