//! What an unsolvable board says about itself is true.

use std::collections::HashSet;

use tilewise::{Board, Goal, Move, Options, Outcome, Size, Solver, Unsolvable};

fn explanation(board: &Board, goal: &Goal) -> Unsolvable {
    let mut options = Options::default();
    options.goal = goal.clone();
    match Solver::new().solve(board, &options).unwrap().outcome {
        Outcome::Unsolvable(why) => why,
        other => panic!("{board} gave {other:?}"),
    }
}

fn reachable(goal: Board) -> HashSet<Board> {
    let (mut seen, mut open) = (HashSet::from([goal.clone()]), vec![goal]);
    while let Some(board) = open.pop() {
        for step in Move::ALL {
            let mut next = board.clone();
            if next.slide(step).is_some() && seen.insert(next.clone()) {
                open.push(next);
            }
        }
    }
    seen
}

fn swapped(board: &Board, (a, b): (u32, u32)) -> Board {
    let trade = |&tile: &u32| if tile == a || tile == b { a + b - tile } else { tile };
    Board::new(board.size(), board.tiles().iter().map(trade).collect()).unwrap()
}

#[test]
fn the_swap_and_the_other_goals_agree_with_exhaustive_search() {
    let goals = [Goal::Standard, Goal::BlankFirst, Goal::Snail];
    for (width, height) in [(2, 2), (2, 3), (5, 1), (1, 4)] {
        let size = Size::new(width, height).unwrap();
        let cells = size.cells() as u32;
        let solvable = goals.clone().map(|goal| reachable(goal.board(size).unwrap()));
        let digits = |code: u32| (0..cells).map(|place| code / cells.pow(place) % cells).collect();
        for board in (0..cells.pow(cells)).filter_map(|code| Board::new(size, digits(code)).ok()) {
            let reached = goals.iter().zip(&solvable).filter(|(_, set)| set.contains(&board));
            let reached: Vec<_> = reached.map(|(goal, _)| goal.clone()).collect();
            for (goal, set) in
                goals.iter().zip(&solvable).filter(|(goal, _)| !reached.contains(goal))
            {
                let why = explanation(&board, goal);
                assert_eq!(why.reachable_goals(), reached);
                let mut pairs = (1..cells).flat_map(|a| (1..a).map(move |b| (b, a)));
                match why.swap() {
                    Some(pair) => assert!(set.contains(&swapped(&board, pair)), "{board}"),
                    None => assert!(!pairs.any(|pair| set.contains(&swapped(&board, pair)))),
                }
            }
        }
    }
}

#[test]
fn a_long_goal_is_not_written_out() {
    let goal = Goal::Snail.board(Size::new(30, 30).unwrap()).unwrap();
    let message = explanation(&swapped(&goal, (7, 500)), &goal.into()).to_string();
    assert!(message.contains("30x30 goal") && message.contains("tiles 7 and 500"), "{message}");
    assert!(message.len() < 400);
}
