use std::collections::hash_map::{Entry, HashMap};

use crate::{Arrangement, Goal, Limit, Metric, Options, Piece, Scrambler, Size, Slide, Solver};

/// Rows with `/` between them, and one character for each cell.
fn pieces(text: &str) -> Arrangement {
    let piece = |letter: char| match letter {
        '=' => Some(Piece::Wall),
        '?' => Some(Piece::Any),
        _ => letter.to_digit(10).map(Piece::from_code),
    };
    let (all, rows) = (Vec::from_iter(text.chars().filter_map(piece)), text.split('/').count());
    Arrangement::new(Size::new(all.len() / rows, rows).unwrap(), all).unwrap()
}

fn starts(
    goal: &str,
    metric: Metric,
    distance: Option<usize>,
    count: usize,
) -> Vec<Result<Arrangement, Limit>> {
    let (solver, size) = (Solver::new(), pieces(goal).size());
    let options = Options { goal: pieces(goal).into(), metric: Some(metric), ..Options::default() };
    solver.scramble(size, distance, Some(1), &options, &()).unwrap().take(count).collect()
}

/// The least cost of each board that reaches `goal`, where a slide costs `price` of its tile.
fn costs(goal: &str, price: fn(u32) -> u32) -> HashMap<Arrangement, u32> {
    let (mut costs, mut waiting) = (HashMap::new(), vec![vec![pieces(goal)]]);
    let cells = pieces(goal).size().cells();
    for cost in 0.. {
        let Some(boards) = waiting.get_mut(cost as usize).map(std::mem::take) else { break };
        for board in boards {
            let Entry::Vacant(entry) = costs.entry(board.clone()) else { continue };
            entry.insert(cost);
            for (from, to) in (0..cells).flat_map(|from| board.blanks().map(move |to| (from, to))) {
                let mut next = board.clone();
                if let Some(cost) = next.slide(Slide { from, to }).map(|it| cost + price(it)) {
                    waiting.resize(waiting.len().max(cost as usize + 1), Vec::new());
                    waiting[cost as usize].push(next);
                }
            }
        }
    }
    costs
}

#[test]
fn each_start_that_can_be_solved_is_drawn_about_as_often() {
    for goal in
        ["12=/340", "123=/4560", "112/220", "12=/34=/=05/=67", "12/30/04", "10203", "12=3/00=4"]
    {
        let (all, mut drawn) = (costs(goal, |_| 1), HashMap::new());
        for start in starts(goal, Metric::Single, None, 40 * all.len()) {
            *drawn.entry(start.unwrap()).or_insert(0) += 1;
        }
        assert!(drawn.len() == all.len() && drawn.keys().all(|it| all.contains_key(it)), "{goal}");
        assert!(drawn.values().all(|count| (10..80).contains(count)), "{goal}");
    }
}

#[test]
fn free_cells_get_the_lowest_unused_labels_and_a_blank() {
    for start in starts("25?/??=/?=?", Metric::Single, None, 20) {
        let start = start.unwrap();
        assert_eq!(start.why_unsolvable(&pieces("25?/??=/?=?").into()), Ok(None));
        let mut labels = start.codes().to_vec();
        labels.sort_unstable();
        assert_eq!(labels[..7], [0, 1, 2, 3, 4, 5, 6]);
    }
}

#[test]
fn an_ordinary_goal_gives_the_boards_of_the_scrambler_and_keeps_its_letters() {
    let (solver, goal) = (Solver::new(), pieces("123/450"));
    let options = Options { goal: goal.clone().in_letters().into(), ..Options::default() };
    let starts = solver.scramble(goal.size(), None, Some(3), &options, &()).unwrap();
    for (start, board) in
        starts.zip(Scrambler::new(goal.size(), &Goal::Standard, Some(3)).unwrap()).take(9)
    {
        assert_eq!(start, Ok(Arrangement::from(board).in_letters()));
    }
}

#[test]
fn a_distance_is_the_least_cost_or_is_refused() {
    for (goal, metric) in
        [("123=/4560", Metric::Single), ("112/300", Metric::Single), ("123/450", Metric::Heavy)]
    {
        let all = costs(goal, if metric == Metric::Heavy { |tile| tile } else { |_| 1 });
        let farthest = *all.values().max().unwrap();
        for cost in [0, 5, farthest / 2] {
            for start in starts(goal, metric, Some(cost as usize), 3) {
                assert_eq!(start.map(|start| all[&start]), Ok(cost), "{goal}");
            }
        }
        assert_eq!(starts(goal, metric, Some(farthest as usize + 1), 1), [Err(Limit::Work)]);
    }
}
