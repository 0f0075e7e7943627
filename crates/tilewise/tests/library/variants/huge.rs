//! Boards on which setting up counts against the limits.

use tilewise::{Arrangement, Limit, Method, Metric, Options, Outcome, Piece, Report, Size, Solver};

const SIDE: usize = 400;
const LAST: usize = SIDE * SIDE - 1;

/// Each walk of a blank starts on a cell of the goal, and only ever takes a tile from its home.
const WALKS: [(usize, &str); 2] = [(LAST, "uuullldllluuuuru"), (0, "rrrdddlddrrrrd")];

/// Distinct tiles with a wall near a corner, and the start that the first `walks` lead to.
fn posed(walks: usize) -> (Vec<Piece>, Options) {
    let mut pieces = Vec::from_iter((1..=LAST as u32 + 1).map(Piece::Tile));
    pieces[LAST - SIDE - 1] = Piece::Wall;
    WALKS[..walks].iter().for_each(|&(cell, _)| pieces[cell] = Piece::Blank);
    let mut options = Options::default();
    options.goal = arranged(&pieces).into();
    for &(mut blank, letters) in &WALKS[..walks] {
        for letter in letters.chars() {
            let next = match letter {
                'u' => blank - SIDE,
                'd' => blank + SIDE,
                'l' => blank - 1,
                _ => blank + 1,
            };
            pieces.swap(std::mem::replace(&mut blank, next), next);
        }
    }
    (pieces, options)
}

fn arranged(pieces: &[Piece]) -> Arrangement {
    Arrangement::new(Size::new(SIDE, SIDE).unwrap(), pieces.iter().copied()).unwrap()
}

fn solve(pieces: &[Piece], options: &Options, mebibytes: u64) -> Report {
    let mut options = options.clone();
    options.memory_limit = Some(mebibytes << 20);
    Solver::new().solve_observed(&arranged(pieces), &options, &()).unwrap()
}

#[test]
fn disorder_in_a_few_places_is_solved_without_the_memory_for_the_whole_board() {
    for (walks, length) in [(1, 16), (2, 30)] {
        let (pieces, mut options) = posed(walks);
        let report = solve(&pieces, &options, 24);
        assert_eq!(
            report.solution().map(|it| (it.length(), it.is_optimal())),
            Some((length, true))
        );
        options.metric = Some(Metric::Heavy);
        let moved = pieces.iter().zip(1..).filter_map(|pair| match pair {
            (&Piece::Tile(label), place) if label != place => Some(u64::from(label)),
            _ => None,
        });
        assert_eq!(solve(&pieces, &options, 24).solution().map(|it| it.cost()), Some(moved.sum()));
        options.method = Method::Constructive;
        assert!(solve(&pieces, &options, 24).solution().is_some());
    }
}

#[test]
fn what_a_part_of_the_board_cannot_do_is_left_to_the_whole() {
    let (mut pieces, options) = posed(1);
    pieces.swap(0, 1);
    assert!(matches!(solve(&pieces, &options, 100).outcome, Outcome::Unsolvable(_)));
    pieces.swap(SIDE * SIDE / 2, SIDE * SIDE / 2 + 1);
    assert!(solve(&pieces, &options, 200).solution().is_some());
    assert_eq!(solve(&pieces, &options, 24).limit, Some(Limit::Memory));
}

#[test]
fn a_board_that_does_not_fit_is_stopped_with_its_size() {
    let (pieces, options) = posed(1);
    let report = solve(&pieces, &options, 8);
    assert_eq!((report.status(), report.code()), ("stopped", Some("memory-limit")));
    assert!(report.reason().unwrap().contains("MiB before any search"));
}
