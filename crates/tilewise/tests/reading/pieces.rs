//! Letters, walls, repeats and `?`, as the command line and Python read them.

use proptest::prelude::*;
use proptest::sample::select;
use tilewise::{
    Arrangement, Board, Goal, Notation, Options, Piece, ReadOptions, Reader, Reading, Size,
};

/// Each entry as its start, as `start > goal`, or as its code.
fn read(text: &str, goal: Option<&str>, ways: &[Reading]) -> Vec<String> {
    let hints = ReadOptions {
        goal: goal.map(|it| it.parse().unwrap()),
        ways: ways.into(),
        ..ReadOptions::default()
    };
    let reader = Reader::puzzles(text.as_bytes(), &hints);
    let entries = reader.map(|entry| match entry.board {
        Ok(start) => {
            entry.goal.iter().fold(start.to_string(), |text, goal| format!("{text} > {goal}"))
        }
        Err(cause) => cause.code.word().into(),
    });
    entries.collect()
}

/// The entries of each text, with `; ` between them.
fn check(goal: Option<&str>, ways: &[Reading], cases: &[(&str, &str)]) {
    let found =
        cases.iter().map(|(text, wanted)| (text, read(text, goal, ways).join("; "), wanted));
    let wrong = Vec::from_iter(found.filter(|(_, found, wanted)| found != *wanted));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn letters() {
    let board = "A B C/D 0 F/G E H";
    let texts = [
        "A B C/D _ F/G E H",
        "A B C D X F G E H",
        "My puzzle\nA B C\nD 0 F\nG E H",
        "3\nA B C\nD _ F\nG E H",
        "A,B,C\nD,,F\nG,E,H",
        "A,B,C\nD,_,F\n,,\nG,E,H",
        "A B C\n\nD _ F\n\nG E H",
        "ABC/D_F/GEH",
        "ABC\nD_F\nGEH",
        "ABCD_FGEH",
        "| A | B | C |\n|---|---|---|\n| D | _ | F |\n| G | E | H |",
        "board = [['A', 'B', 'C'], ['D', None, 'F'], ['G', 'E', 'H']]",
        r#"{"board": [["A", "B", "C"], ["D", 0, "F"], ["G", "E", "H"]], "name": "one"}"#,
        "easy\tA B C/D _ F/G E H\t2",
    ];
    check(None, &[], &texts.map(|text| (text, board)));
    let large = "A B C D E/F G H I J/K L M O N/P Q R S T/U V W X 0";
    check(
        None,
        &[],
        &[
            (large, large),
            ("a b c d x f g e h", "a b c/d 0 f/g e h"),
            ("bdcae.ghf", "b d c/a e 0/g h f"),
            ("A B\nC _\nB A\n_ C", "unclear-pair"),
            ("A B C/D _ F/G F H", "repeated-tile"),
            ("A B C/D _ F/G I H", "tile-out-of-range"),
            ("A B C/D _/G E H\nA B/C _", "wrong-size; A B/C 0"),
            ("A B/C D", "not-a-tile"),
        ],
    );
}

#[test]
fn walls() {
    check(
        None,
        &[],
        &[
            (
                "3,3,40=215=86\t21\n3,2,12=0 5\n4,3,123456789A0B\t1",
                "4 0 =/2 1 5/= 8 6; wrong-size; 1 2 3 4/5 6 7 8/9 A 0 B",
            ),
            ("1 2 3\n4 = 6\n7 0 8\n1 2 3\n4 5 6\n7 0 8", "1 2 3/4 = 6/7 0 8; 1 2 3/4 5 6/7 0 8"),
            ("1 2 3\n4 5 0\n= = 6", "1 2 3/4 5 0/= = 6"),
            (
                "1 2 3 4 5 6 7 0 8\n1 2 3 4 = 6 7 0 8\n123456708",
                "1 2 3/4 5 6/7 0 8; 1 2 3/4 = 6/7 0 8; 1 2 3/4 5 6/7 0 8",
            ),
            ("3\n1 2 3\n4 = 5\n6 b 7", "1 2 3/4 = 5/6 0 7"),
            ("4\n1 2 3\n4 = 5\n6 0 7", "wrong-size"),
            ("1,=,2\n3,=,4\n5,=,0", "1 = 2/3 = 4/5 = 0"),
            ("1 2 3/= = =/4 0 5", "1 2 3/= = =/4 0 5"),
            ("1 2 3\n= = =\n4 0 5", "unclear-shape"),
            ("= = =\n1 2 3\n=====\n4 0 5\n= = =", "1 2 3/4 0 5"),
            ("[[1, 2, \"=\"],\n [3, 0, 4]]", "1 2 =/3 0 4"),
            ("12=/304", "1 2 =/3 0 4"),
            ("1 2 3 4/5 = 7 8/9 a b c/d e f 0", "1 2 3 4/5 = 7 8/9 a b c/d e f 0"),
            ("A,B,C\n1,2,3\n4,=,6\n7,0,8", "1 2 3/4 = 6/7 0 8"),
            ("1 2 2/3 = 0", "repeated-tile"),
            ("Start: 1 = 2/3 0 4\nGoal: 1 = 2/0 3 4", "1 = 2/3 0 4 > 1 = 2/0 3 4"),
            ("Start: 1 = 2/3 0 4\nGoal: 1 2 =/0 3 4", "goal-mismatch"),
            ("1 2 =    1 2 =\n3 0 = => 0 3 =", "1 2 =/3 0 = > 1 2 =/0 3 ="),
        ],
    );
    check(None, &[Reading::Columns], &[("1 3/= 0/2 4", "1 = 2/3 0 4")]);
}

#[test]
fn repeats_need_a_written_goal() {
    let start = "0 R B B/R R B B/R R B B/R R B B";
    let grid = start.replace('/', "\n") + "\n";
    check(
        Some("0 B R B/B R B R/R B R B/B R B R"),
        &[],
        &[
            (start, start),
            (&start.replace('/', " "), start),
            (&grid.repeat(2), "unclear-pair"),
            ("0 R R B/R R B B/R R B B/R R B B", "goal-mismatch"),
        ],
    );
    check(
        Some("1 1/2 2/0 0"),
        &[],
        &[("1 1\n0 2\n0 2\n2 2\n1 1\n0 0\n1 1/2 2/0 0", "1 1/0 2/0 2; 2 2/1 1/0 0; 1 1/2 2/0 0")],
    );
    check(Some("B E/E _"), &[], &[("E _/E B", "E 0/E B")]);
    check(Some("X ?/? ?"), &[], &[("O X/_ X", "O X/0 X")]);
    check(Some("1 2 3/? ? ?"), &[], &[("1 2 3/4 0 5\n1 2 3/q 0 5", "1 2 3/4 0 5; not-a-tile")]);
    let pair = "1 1 2/2 0 0 > 1 1 0/2 2 0";
    check(
        None,
        &[],
        &[
            ("0 R B/R B B", "repeated-tile"),
            ("Start:\n1 1 2\n2 0 0\nGoal:\n1 1 0\n2 2 0", pair),
            ("Goal: 1 1 0/2 2 0\n1 1 2\n2 0 0", pair),
            (r#"{"start": [[1, 1, 2], [2, 0, 0]], "goal": [[1, 1, 0], [2, 2, 0]]}"#, pair),
            ("Start  Goal\nR B    R R\nR _    B _", "R B/R 0 > R R/B 0"),
            ("Start: 1 2/0 3\nGoal: 1 2/? ?", "1 2/0 3 > 1 2/? ?"),
            ("Start: 1 2/0 3\nGoal: rows", "1 2/0 3 > rows"),
        ],
    );
    check(
        None,
        &[Reading::Pairs],
        &[("1 1 2\n2 0 0\n1 1 0\n2 2 0", pair), ("1 1 2/2 0 0\n1 1 0/2 2 0", pair)],
    );
    check(Some("R R/B 0"), &[Reading::Moves], &[("ul", "0 R/B R")]);
}

#[test]
fn a_top_row_is_told_from_a_size() {
    check(
        None,
        &[],
        &[
            ("Start:\n2 2\n1 0\n2 1\nGoal:\n2 2\n1 2\n0 1", "unclear-shape"),
            ("Start:\n2x2\n1 0\n2 1\nGoal:\n2 2\n1 2\n0 1", "1 0/2 1 > 1 2/0 1"),
            ("Start:\n1 2\n2 0\n2 1\nGoal:\n2 2\n1 2\n0 1", "1 2/2 0/2 1 > 2 2/1 2/0 1"),
            ("Start:\n1 0\n= 2\nGoal:\n1 2\n= ?", "1 0/= 2 > 1 2/= ?"),
            ("1 2\n3 =\n4 0", "1 2/3 =/4 0"),
            ("3 2\nA E B\nD 0 C", "A E B/D 0 C"),
            ("2 3\n_ B\nA D\nC E", "0 B/A D/C E"),
            ("2 4\n1 = 2 3\n4 = 0 5", "1 = 2 3/4 = 0 5"),
            ("Start:\n3 2\n1 1 2\n2 0 2\nGoal: 1 1 2/2 2 0", "1 1 2/2 0 2 > 1 1 2/2 2 0"),
            ("2 3\n1 =\n2 3\n4 0", "1 =/2 3/4 0"),
        ],
    );
    check(Some("1 =/2 3/0 4"), &[], &[("2 3\n1 =\n2 0\n3 4", "1 =/2 0/3 4")]);
    check(Some("G G/E E/0 G"), &[], &[("2x3\nG G\n0 E\nE G", "G G/0 E/E G")]);
}

#[test]
fn a_later_goal_has_a_size_of_its_own() {
    let first = ("1 1/2 0", "1 1/0 2");
    for later in [
        ("1 =/2 3/4 0", "1 =/2 3/0 4"),
        ("1 1/2 0/4 4", "1 1/0 2/4 4"),
        ("1 1 2 0/2 2 1 1", "1 1 0 2/2 2 1 1"),
    ] {
        let text = [first, later].map(|(goal, start)| format!("Goal:/{goal}/Start:/{start}/"));
        let pairs = [first, later].map(|(goal, start)| format!("{start} > {goal}"));
        assert_eq!(read(&text.concat().replace('/', "\n"), None, &[]), pairs);
    }
}

#[test]
fn few_kinds_of_tile_do_not_end_or_join_boards() {
    for (start, goal) in [
        ("0 3/= 3", "3 ?/= 3"),
        ("4 0 4 3/2 3 2 2", "? ? 3 ?/2 3 2 2"),
        ("1 1/0 2/1 1/1 1", "? 1/? ?/? ?/? ?"),
        ("4 1 0/4 = 1/4 1 4", "4 4 1/4 = 1/0 1 4"),
    ] {
        let text = format!("{start}//{goal}").replace('/', "\n");
        assert_eq!(read(&text, None, &[Reading::Pairs]), [format!("{start} > {goal}")]);
    }
    let sides = "Start    Goal\n0 3 3    3 3 3\n3 3 3    3 3 0";
    check(None, &[], &[(sides, "0 3 3/3 3 3 > 3 3 3/3 3 0")]);
    check(Some("__4/44_"), &[], &[("_4_/4_4", "0 4 0/4 0 4")]);
    check(Some("_3/33/_3"), &[], &[("3_/33/3_", "3 0/3 3/3 0")]);
}

#[test]
fn a_slash_between_short_rows_parts_no_pair() {
    let text = "1 2 3 0/2 1 3 0\n2 1 3 0/1 2 3 0\n";
    check(None, &[Reading::Pairs], &[(text, "1 2 3 0/2 1 3 0 > 2 1 3 0/1 2 3 0")]);
}

#[test]
fn the_devquiz_form_survives_a_spreadsheet() {
    let texts = ["3;3;40=215=86", "3\t3\t40=215=86\t21", r#""3","3","40=215=86","21""#];
    check(None, &[], &texts.map(|text| (text, "4 0 =/2 1 5/= 8 6")));
}

#[test]
fn a_permutation_keeps_its_meaning_and_its_faults() {
    let (board, typo) = ("1 2 3/4 5 6/7 0 8", "1 2 3\n4 5 5\n7 0 8\n");
    let grid = board.replace('/', "\n") + "\n";
    for goal in [None, Some(board)] {
        check(
            goal,
            &[],
            &[
                (&format!("A B C\n{grid}"), board),
                (&format!("n = 3\n{grid}"), board),
                (&format!("=====\n{grid}====="), board),
                ("b = 1 2 3/4 5 6/7 e 8", board),
                ("1,9,123456708", board),
                (&format!("{typo}{grid}"), &format!("repeated-tile; {board}")),
                (&format!("Start:\n{typo}Goal:\n{grid}"), "repeated-tile"),
                (&format!("Start:\n{grid}Goal:\n{typo}"), "repeated-tile"),
                ("Start: 1 2 3/4 5 6/7 0 9", "tile-out-of-range"),
                ("1 2 3\n4 q 6\n7 0 8\n\n1 2 3\n4 ? 6\n7 0 8", "not-a-tile; not-a-tile"),
            ],
        );
        let pairs = format!("{typo}{grid}{grid}{grid}");
        check(goal, &[Reading::Pairs], &[(&pairs, &format!("repeated-tile; {board} > {board}"))]);
    }
    assert!("A B/C _".parse::<Board>().is_err());
}

#[test]
fn moves_say_which_tile_slides() {
    let verdict = |start: &str, goal: &str, notation, moves: &str| {
        let mut options = Options::default();
        (options.goal, options.pieces) = (goal.parse().unwrap(), Some(tilewise::Pieces::Tiles));
        let verdict =
            start.parse::<Arrangement>().unwrap().verify(&options, notation, moves.as_bytes());
        verdict.map_or_else(|error| error.to_string(), |verdict| verdict.to_string())
    };
    for (moves, expected) in [
        ("1-2, 4 -> 5", "solved in 2 moves"),
        ("1-2", "the board is 0 A =/A 0 B"),
        ("1-5", "cells 1 and 5 are not neighbours"),
        ("6-3", "cell 3 is a wall"),
        ("2-5", "cell 2 has no tile"),
        ("1-4", "cell 4 is not blank"),
        ("4-7", "there is no cell 7"),
        ("ll", "5-4"),
    ] {
        let found = verdict("A 0 =/A 0 B", "0 A =/0 A B", None, moves);
        assert!(found.contains(expected), "{moves}: {found}");
    }
    assert!(verdict("A 0/A 0", "0 A/0 A", Some(Notation::Tile), "R").contains("several blanks"));
    assert!(verdict("1 1/0 2", "1 1/2 0", None, "2").contains("identical tiles"));
    assert_eq!(verdict("_ B/A C", "standard", None, "A C"), "solved in 2 moves");
    assert_eq!(verdict("2 1/0 3", "rows", None, "4-3"), "solved in 1 move");
}

fn cells(pieces: &Arrangement) -> Vec<Vec<String>> {
    pieces.to_string().split('/').map(|row| row.split(' ').map(String::from).collect()).collect()
}

fn write(pieces: &Arrangement, layout: u8) -> String {
    let rows = |separator| Vec::from_iter(cells(pieces).iter().map(|row| row.join(separator)));
    match layout {
        0 => pieces.to_string(),
        1 => format!("{pieces:#}"),
        2 => rows(",").join("\n"),
        3 => rows("\t").join("\n"),
        _ => serde_json::to_string(&cells(pieces)).unwrap(),
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000, 16))]

    #[test]
    fn written_arrangements_are_read_back(
        (width, height, is_lettered) in (2..7usize, 2..7usize, any::<bool>()),
        draws in prop::collection::vec((0..8u8, 0..1000u32, any::<u32>()), 36),
        labels in select(&[2, 5, 26][..]),
        (layout, pairing, is_partial) in (0..5u8, 0..3u8, any::<bool>()),
    ) {
        let size = Size::new(width, height).unwrap();
        let piece = |cell: usize| match (cell, draws[cell]) {
            (0, _) | (3.., (0, ..)) => Piece::Blank,
            (1 | 2, _) => Piece::Tile(1),
            (_, (1, ..)) if !cell.is_multiple_of(width) => Piece::Wall,
            (_, (_, label, _)) => Piece::Tile(1 + label % labels),
        };
        let mut open = Vec::from_iter((0..size.cells()).filter(|&cell| piece(cell) != Piece::Wall));
        open.sort_by_key(|&cell| draws[cell].2);
        let mut shuffled = open.into_iter().map(piece);
        let start = (0..size.cells()).map(|cell| if piece(cell) == Piece::Wall { Piece::Wall } else { shuffled.next().unwrap() });
        let is_hidden = |cell: usize| is_partial && cell > 2 && draws[cell].0 > 4;
        let goal = (0..size.cells()).map(|cell| if is_hidden(cell) { Piece::Any } else { piece(cell) });
        let [start, goal] = [Vec::from_iter(start), goal.collect()].map(|pieces| {
            let pieces = Arrangement::new(size, pieces).unwrap();
            if is_lettered { pieces.in_letters() } else { pieces }
        });
        // Above a board of that size, `2 2` is a size line.
        let is_size = |it: &Arrangement| it.to_string().starts_with("2 2/") && height == 3;
        prop_assume!(!is_size(&start) && !is_size(&goal));
        prop_assert_eq!(goal.to_string().parse(), Ok(Goal::from(goal.clone())));
        let (above, below, pair) = (write(&start, layout), write(&goal, layout), format!("{start} > {goal}"));
        let (text, given, expected) = match pairing {
            0 => (format!("{above}\n{above}\n"), Some(goal.to_string()), start.to_string()),
            1 => (format!("Start:\n{above}\nGoal:\n{below}\n").repeat(2), None, pair),
            _ => (format!("Goal:\n{below}\n\n{above}\n\n{above}"), None, pair),
        };
        prop_assert_eq!(read(&text, given.as_deref(), &[Reading::List][..usize::from(pairing == 0)]), vec![expected; 2], "{}", text);
    }
}

#[test]
fn a_goal_may_have_many_rows_without_a_tile() {
    for side in [9, 10] {
        let is_free = |cell| (side..side * (side - 2)).contains(&cell);
        let name = |cell: usize| ((cell + 1) % (side * side)).to_string();
        let cells = Vec::from_iter(
            (0..side * side).map(|it| if is_free(it) { "?".into() } else { name(it) }),
        );
        let rows = Vec::from_iter(cells.chunks(side).map(|row| row.join(" ")));
        assert_eq!(rows.join("\n").parse::<Goal>().unwrap().to_string(), rows.join("/"));
    }
}
