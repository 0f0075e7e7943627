//! Grades, against the distances of an exhaustive search.

use std::collections::{HashSet, VecDeque};

use proptest::prelude::*;
use tilewise::grade::{GradedFile, Mark};
use tilewise::{Board, Move, Moves, Notation, Options, Solver};

fn graded(boards: &[Board], file: &[u8], options: &Options) -> GradedFile {
    Solver::new().grade(boards, [Ok(file)], None, options, &()).unwrap().remove(0)
}

/// Each board that can reach the goal of 3×2, with a shortest solution, nearest first.
fn all_solutions() -> Vec<(Board, Vec<Move>)> {
    let goal: Board = "1 2 3/4 5 0".parse().unwrap();
    let mut queue = VecDeque::from([(goal.clone(), Vec::new())]);
    let (mut seen, mut all) = (HashSet::from([goal]), Vec::new());
    while let Some((board, moves)) = queue.pop_front() {
        for way in Move::ALL {
            let mut next = board.clone();
            if next.slide(way).is_some() && seen.insert(next.clone()) {
                queue.push_back((next, [&[way.opposite()], &moves[..]].concat()));
            }
        }
        all.push((board, moves));
    }
    all
}

/// A board, an answer that is spoilt in the given `way`, and its verdict, length and excess.
fn spoilt(
    (board, best): &(Board, Vec<Move>),
    way: usize,
    notation: Notation,
) -> (Board, String, Expected) {
    let written = |moves: &[Move]| {
        notation.display(board, &Moves::from_iter(moves.iter().copied())).to_string()
    };
    let length = best.len();
    let (text, expected) = match way {
        0 => (
            written(&[&[best[0], best[0].opposite()], &best[..]].concat()),
            (Mark::Longer, Some(length + 2), Some(2)),
        ),
        1 => (written(&best[..length - 1]), (Mark::Unfinished, Some(length - 1), None)),
        2 if notation == Notation::Numbers => (written(best) + " 9", (Mark::Illegal, None, None)),
        2 if notation == Notation::Cells => (written(best) + " 1-6", (Mark::Illegal, None, None)),
        2 => (written(&[best, &[Move::Down][..]].concat()), (Mark::Illegal, None, None)),
        3 => ("No solution".into(), (Mark::Wrong, None, None)),
        4 => (written(best) + " oops", (Mark::Unreadable, None, None)),
        5 => ("-".into(), (Mark::Missing, None, None)),
        6 => {
            let swap = |&tile: &u32| if tile == 1 || tile == 2 { 3 - tile } else { tile };
            let board = Board::new(board.size(), board.tiles().iter().map(swap).collect()).unwrap();
            return (board, "Unsolvable".into(), (Mark::Unsolvable, None, None));
        }
        7 => {
            return (
                "1 2 3/4 5 0".parse().unwrap(),
                String::new(),
                (Mark::Shortest, Some(0), None),
            );
        }
        _ => (written(best), (Mark::Shortest, Some(length), None)),
    };
    (board.clone(), text, expected)
}

type Expected = (Mark, Option<usize>, Option<u64>);

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: prop::test_runner::RngSeed::Fixed(32),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn spoilt_answers_get_their_verdicts_however_they_are_saved(
        chosen in prop::collection::vec((0..30usize, 0..12usize), 7),
        (notation, numbering, spacing) in (0..4usize, 0..5usize, 0..3usize),
        (has_title, is_loud, is_wide) in any::<(bool, bool, bool)>(),
        forgotten in 0..21usize,
    ) {
        let (all, notation) = (all_solutions(), Notation::NAMES[notation].parse().unwrap());
        // The boards are far apart, and the first answer is good.
        let case = |(nth, &(board, way)): (usize, &(usize, usize))| {
            spoilt(&all[20 + 50 * nth + board], if nth == 0 { 8 } else { way }, notation)
        };
        let cases = Vec::from_iter(chosen.iter().enumerate().map(case));
        let is_lost = |nth: usize| nth == forgotten && nth > 0 && !cases[nth].1.is_empty();
        let mut text = String::from(if has_title { "Homework 3\r\nName: Ruud\r\n\r\n" } else { "" });
        for (nth, (_, answer, _)) in cases.iter().enumerate().filter(|it| !is_lost(it.0)) {
            let label = ["", "N. ", "Board N: ", "Puzzle N\n", "N) "][numbering].replace('N', &(nth + 1).to_string());
            text += &format!("{label}{answer}{}", ["\n", "\r\n", "\n\n"][spacing]);
        }
        let text = if is_loud { text.to_uppercase() } else { text };
        let wide = || Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
        let boards = Vec::from_iter(cases.iter().map(|it| it.0.clone()));
        let bytes = if is_wide { wide() } else { text.clone().into() };
        let given = Some(notation).filter(|&it| it == Notation::Tile);
        let file = &Solver::new().grade(&boards, [Ok(&bytes[..])], given, &Options::default(), &()).unwrap()[0];

        let has_gap = numbering == 0 && (0..7).any(is_lost);
        for (nth, (grade, (.., expected))) in file.grades.iter().zip(&cases).enumerate() {
            let expected = if is_lost(nth) { (Mark::Missing, None, None) } else { *expected };
            let is_right = (grade.verdict, grade.length, grade.excess) == expected;
            // Beside a forgotten line, one that solves nothing may be in doubt, and that is said.
            let is_sure = matches!(expected, (Mark::Shortest | Mark::Longer, Some(1..), _));
            let is_told = grade.verdict == Mark::Unreadable || !file.notes.is_empty();
            prop_assert!(is_right || has_gap && !is_sure && is_told, "{nth}: {text}\n{file:#?}");
            prop_assert_eq!(grade.reason.is_some(), grade.verdict as usize >= Mark::Unfinished as usize);
        }
    }
}

/// The verdict on a `line` of letters for a board whose shortest solution is `best`, by a replay.
fn replayed((board, best): &(Board, Vec<Move>), line: &str) -> Mark {
    let mut board = board.clone();
    let way = |letter| Move::ALL.into_iter().find(|way| way.letter() == letter);
    match line.chars().map(way).collect::<Option<Vec<Move>>>() {
        _ if line.is_empty() => Mark::Missing,
        _ if line == "unsolvable" => Mark::Wrong,
        None => Mark::Unreadable,
        Some(moves) if moves.iter().any(|&way| board.slide(way).is_none()) => Mark::Illegal,
        _ if board.tiles() != [1, 2, 3, 4, 5, 0] => Mark::Unfinished,
        _ if line.len() > best.len() => Mark::Longer,
        _ => Mark::Shortest,
    }
}

#[test]
fn a_line_for_each_board_is_graded_line_by_line() {
    let all = all_solutions();
    let set = [3, 1, 20, 20, 9].map(|nth| all[nth].clone());
    let boards = set.clone().map(|it| it.0);
    let letters = |moves: &[Move]| String::from_iter(moves.iter().map(|way| way.letter()));
    // Each file has four spoilt lines, of every mix of the ways, and one good one.
    let files = Vec::from_iter((0..6usize.pow(4)).map(|mix| {
        let line = |nth: usize| {
            let best = &set[nth].1;
            let spoilt = (nth + 5 - mix % 5) % 5;
            match if spoilt == 4 { 6 } else { mix / 6usize.pow(spoilt as u32) % 6 } {
                0 => String::new(),
                1 => "I give up".into(),
                2 => "unsolvable".into(),
                3 => letters(best) + "ll",
                4 => letters(&Vec::from_iter(best.iter().map(|way| way.opposite()))),
                5 => letters(best) + "x",
                _ => letters(best),
            }
        };
        Vec::from_iter((0..5).map(line))
    }));
    // The boards' own answers, each a place too early.
    let rotated = Vec::from_iter((1..6).map(|nth| letters(&set[nth % 5].1)));
    for lines in files.iter().step_by(7).chain([&rotated]) {
        let file = graded(&boards, (lines.join("\n") + "\n").as_bytes(), &Options::default());
        let expected = set.iter().zip(lines).map(|(case, line)| replayed(case, line));
        assert!(file.grades.iter().map(|it| it.verdict).eq(expected), "{lines:?}\n{file:#?}");
        let is_noted = file.notes.iter().any(|it| it.to_string().contains("in whose place"));
        assert_eq!(is_noted, *lines == rotated, "{lines:?}");
    }
}

#[test]
fn directions_of_the_tiles_need_their_notation() {
    let boards = ["123046758".parse::<Board>().unwrap(), "123456708".parse().unwrap()];
    let grade = |notation| {
        let files = [Ok("LUL\nL".as_bytes())];
        Solver::new().grade(&boards, files, notation, &Options::default(), &()).unwrap().remove(0)
    };
    let (usual, chosen) = (grade(None), grade(Some(Notation::Tile)));
    assert!(usual.grades.iter().map(|it| it.verdict).eq([Mark::Illegal, Mark::Unfinished]));
    assert!(usual.notes[0].to_string().contains("would solve 2 boards"));
    assert!(chosen.notes.is_empty() && chosen.grades.iter().all(|it| it.verdict == Mark::Shortest));
}

fn verdicts(boards: &[&str], text: &str) -> String {
    let boards = Vec::from_iter(boards.iter().map(|board| board.parse().unwrap()));
    let file = graded(&boards, text.as_bytes(), &Options::default());
    Vec::from_iter(file.grades.iter().map(|grade| grade.verdict.to_string())).join(" ")
}

#[test]
fn a_program_may_say_much_beside_its_answer() {
    const START: &str = "1 2 3\n0 4 6\n7 5 8\n";
    const REST: &str = "\n1 2 3\n4 0 6\n7 5 8\n\n1 2 3\n4 5 6\n7 0 8\n\n";
    const GOAL: &str = "1 2 3\n4 5 6\n7 8 0\n";
    let sized =
        format!("Minimum number of moves = 3\n{START}{REST}{GOAL}").replace("1 2 3", "3\n1 2 3");
    for (text, verdict) in [
        (sized.as_str(), "shortest"),
        (&format!("Solving...\n{START}{REST}{GOAL}Nodes: 12\n"), "shortest"),
        (&format!("{START}{REST}"), "unfinished"),
        (&format!("{START}\n1 2 3\n4 0 6\n7 5 8\n\n{GOAL}"), "illegal"),
        (&format!("Start:\n{START}Goal:\n{GOAL}Moves: R D R\nTime: 0.5 s"), "shortest"),
        (&format!("{START}No solution possible\n"), "wrong"),
        ("Minimum number of moves = 3\n1. right\n2. down\n3. right\nNodes expanded: 4", "shortest"),
        ("Found it!\nStep 1: Right (g=1, h=2)\nStep 2: Down (g=2, h=1)\nStep 3: Right", "shortest"),
        ("1. right\n2. dwon\n3. down\n4. right", "unreadable"),
        (
            "path_to_goal: ['Right', 'Down', 'Right']\ncost_of_path: 3\nnodes_expanded: 10",
            "shortest",
        ),
        ("3\n4 5 8", "shortest"),
        ("Moves: 3\nSolution: 4 5 8", "shortest"),
        ("123046758 -> rdr", "shortest"),
        ("BFS: rdr\nDFS: rdr", "shortest"),
        ("BFS: rdr\nDFS: rlrdr", "unreadable"),
        ("unsolvable\nrdr", "unreadable"),
        ("Unsolvable: false\nrdr", "shortest"),
        ("LUL", "illegal"),
        ("Right, Down, Right (3)", "shortest"),
        ("r 3", "unreadable"),
        ("Minimum number of moves = 3", "unreadable"),
        ("", "missing"),
        ("\0\u{1}", "unreadable"),
    ] {
        assert_eq!(verdicts(&["123046758"], text), verdict, "{text}");
    }
    for text in ["", "\n", "already solved", "Minimum number of moves = 0", GOAL] {
        assert_eq!(verdicts(&["123456780"], text), "shortest", "{text}");
    }
}

#[test]
fn no_line_goes_to_another_board_unannounced() {
    let boards = ["123046758", "123456078", "213456780", "123405786"];
    for (text, expected) in [
        ("rr\nunsolvable\nrd", "missing shortest unsolvable shortest"),
        ("rdr\nr", "shortest unfinished missing missing"),
        ("rdr\n\nunsolvable\nrd", "shortest missing unsolvable shortest"),
        ("rdr\nr\nrd", "shortest unreadable unreadable shortest"),
        ("rdx\nrdr\nunsolvable\nr", "unreadable illegal unsolvable unfinished"),
        ("unsolvable\nrdr\nrr\nunsolvable", "wrong illegal illegal wrong"),
        ("Ruud\nrdr\nrr\nunsolvable", "shortest shortest unsolvable missing"),
        ("rdr\nunsolvable", "shortest wrong missing missing"),
        ("rd\n---\nunsolvable\nr", "unfinished missing unsolvable unfinished"),
        ("Homework\nrdr\nrr\nunsolvable", "shortest shortest unsolvable missing"),
        ("1. rdr\n1. rdr\n2. r\n2. r\n4. rd\n4. dr", "shortest unfinished missing unreadable"),
        (
            "Task 1\n1. rdr\n2. rr\n3. unsolvable\n4. rd\nTask 2",
            "shortest shortest unsolvable shortest",
        ),
        (
            "n,moves,length\n1,rdr,3\n2,\"r,r\",2\n3,unsolvable,\n4,rd,2",
            "shortest shortest unsolvable shortest",
        ),
        ("rdr 3 0.1\nr2 2 0.1\nunsolvable 0 0.1\nrd 3", "shortest shortest unsolvable unreadable"),
        (
            "| 1 | rdr |\n| 2 | rr |\n| 3 | unsolvable |\n| 4 | rd |",
            "shortest shortest unsolvable shortest",
        ),
        ("20231234\nrdr\nrr\nunsolvable", "shortest shortest unsolvable missing"),
        ("rr\nrdr\nunsolvable\nrd", "unfinished illegal unsolvable shortest"),
        ("rdr\nrr\nunsolvable\nrd\nuu", "shortest shortest unsolvable shortest"),
        ("4. rd\n1. rdr", "shortest missing missing shortest"),
        ("1. rdr\nrr\n3. unsolvable\n3. u", "shortest unreadable unreadable missing"),
        ("0: rdr\n1: rr\n2: unsolvable\n3: rd", "shortest shortest unsolvable shortest"),
        ("board,moves\n1,rdr\n2,rr\n3,unsolvable\n4,rd", "shortest shortest unsolvable shortest"),
        ("3 rdr\n2 rr\n-1\n2 rd", "shortest shortest unsolvable shortest"),
        (
            "1. r 2. d 3. r\n1. r 2. r\nimpossible\n1. r 2. d",
            "shortest shortest unsolvable shortest",
        ),
        ("Exercise 2\nrdr\nrr\nunsolvable\nrd", "shortest shortest unsolvable shortest"),
        ("Board 2: rdr", "missing illegal missing missing"),
        ("", "missing missing missing missing"),
    ] {
        assert_eq!(verdicts(&boards, text), expected, "{text}");
    }
}

#[test]
fn without_a_proof_moves_only_solve() {
    let boards = ["14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse::<Board>().unwrap()];
    let mut options = Options::default();
    (options.goal, options.method) =
        ("blank-first".parse().unwrap(), tilewise::Method::Constructive);
    let moves =
        Solver::new().solve(&boards[0], &options).unwrap().solution().unwrap().moves().to_string();
    (options.method, options.node_limit) = (tilewise::Method::Auto, Some(100));
    let grade = &graded(&boards, moves.as_bytes(), &options).grades[0];
    assert_eq!(
        (grade.verdict, grade.length, grade.excess),
        (Mark::Solves, Some(moves.len()), None)
    );
}
