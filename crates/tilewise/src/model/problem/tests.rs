use super::{Problem, Rules};
use crate::heuristic::tests::{distances, goals};
use crate::{Board, Code, Goal, Slides};

#[test]
fn a_bound_is_rounded_up_but_never_past_the_distance() {
    for goal in ["4x1", "2x2", "3x2"].into_iter().flat_map(goals) {
        let (size, distances, goal) = (goal.size(), distances(&goal), Goal::Board(goal));
        let rules = Rules::new(&goal, Default::default(), size).unwrap();
        for (board, &distance) in &distances {
            let start = board.clone().into();
            let problem = Problem::new(&start, &rules).unwrap();
            assert_eq!(problem.why_unsolvable(), None);
            for bound in 0..=distance {
                let rounded = problem.round_up(bound as u64) as usize;
                assert!((bound..=distance).contains(&rounded), "{board}: {bound}");
                assert_eq!(rounded % 2, distance % 2, "{board}: {bound}");
            }
        }
    }
}

#[test]
fn a_replay_passes_only_legal_moves_that_end_at_the_goal() {
    let board: Board = "1 2 3/0 4 6/7 5 8".parse().unwrap();
    let rules = Rules::new(&Goal::Standard, Default::default(), board.size()).unwrap();
    let replay = |moves: &str| {
        let slides = Slides::of_one_blank(board.size(), board.blank(), moves.parse().unwrap());
        Problem::new(&board.clone().into(), &rules).unwrap().replay(&slides).map_err(|why| why.code)
    };
    assert_eq!((replay("rdr"), replay("udrdr")), (Ok(3), Ok(5)));
    for wrong in ["", "rd", "rrd", "lrrdr", "rdrr"] {
        assert_eq!(replay(wrong), Err(Code::Internal), "{wrong}");
    }
}
