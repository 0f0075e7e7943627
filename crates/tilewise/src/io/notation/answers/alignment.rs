//! Global alignment of two sequences (Needleman and Wunsch 1970), with all its ties.
//!
//! Lines are paired with boards in their order, and some of each may be left out. A pass from the
//! end finds the best score of every rest, and a pass from the start follows every step that keeps it.

/// The scores, of which the greatest sum is best.
pub(super) trait Scores {
    fn pair(&self, line: usize, board: usize) -> i32;

    fn without_board(&self, line: usize) -> i32;

    /// For a `board` that has no line, where so many lines are `before` it.
    fn without_line(&self, board: usize, before: usize) -> i32;
}

/// For each board, the lines that it has in the best alignments. `None` stands for no line.
pub(super) fn align(lines: usize, boards: usize, scores: &impl Scores) -> Vec<Vec<Option<usize>>> {
    let at = |line: usize, board: usize| line * (boards + 1) + board;
    // From each pair of prefixes: the longer ones that it leads to, and what each step scores.
    let steps = |line: usize, board: usize| {
        let (has_line, has_board) = (line < lines, board < boards);
        [
            (has_line && has_board).then(|| (at(line + 1, board + 1), scores.pair(line, board))),
            has_board.then(|| (at(line, board + 1), scores.without_line(board, line))),
            has_line.then(|| (at(line + 1, board), scores.without_board(line))),
        ]
    };
    let all = || (0..=lines).flat_map(|line| (0..=boards).map(move |board| (line, board)));
    let mut rest = vec![0; at(lines, boards) + 1];
    for (line, board) in all().rev() {
        let totals =
            steps(line, board).into_iter().flatten().map(|(next, score)| score + rest[next]);
        rest[at(line, board)] = totals.max().unwrap_or(0);
    }
    let (mut is_on_best, mut found) = (vec![false; rest.len()], vec![Vec::new(); boards]);
    is_on_best[0] = true;
    for (line, board) in all() {
        let here = at(line, board);
        for (kind, step) in steps(line, board).into_iter().enumerate() {
            let is_best = |&(next, score): &(usize, i32)| score + rest[next] == rest[here];
            let Some((next, _)) = step.filter(|it| is_on_best[here] && is_best(it)) else {
                continue;
            };
            is_on_best[next] = true;
            match kind {
                0 => found[board].push(Some(line)),
                1 if !found[board].contains(&None) => found[board].push(None),
                _ => {}
            }
        }
    }
    found
}
