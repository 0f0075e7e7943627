//! The three notations, out and in.

use proptest::prelude::*;
use tilewise::{Board, Goal, Move, Moves, Notation, Scrambler, Size};

fn verdict(notation: Option<Notation>, moves: &str) -> String {
    let board: Board = "1 2 3/0 4 6/7 5 8".parse().unwrap();
    match board.verify(&Goal::Standard, notation, moves.as_bytes()) {
        Ok(verdict) => verdict.to_string(),
        Err(error) => format!("error: {error}"),
    }
}

#[test]
fn verdicts() {
    for moves in ["rdr", "RDR", "r, d, r\r\n", "4 5 8", "[4, 5, 8]", "４，５，８", "\u{feff}r1dr"]
    {
        assert_eq!(verdict(None, moves), "solved in 3 moves");
    }
    assert_eq!(verdict(Some(Notation::Tile), "LUL"), "solved in 3 moves");
    assert_eq!(verdict(None, "r2"), "not solved: after 2 moves the board is 1 2 3/4 6 0/7 5 8");
    assert_eq!(
        verdict(None, "r3"),
        "not solved: move 3 is illegal: the blank is already at the right edge"
    );
    assert_eq!(
        verdict(None, "4 8"),
        "not solved: move 2 is illegal: tile 8 is not next to the blank"
    );
    assert_eq!(verdict(None, "0"), "not solved: move 1 is illegal: there is no tile 0");
    assert!(verdict(None, "rdrl").starts_with("not solved: after 4 moves"));
    assert!(verdict(None, "LUL").ends_with("`notation` tile"));
    assert!(verdict(Some(Notation::Tile), "rdr").ends_with("`notation` blank"));
    for moves in ["rdq", "4 5 r", "r 5", "r0", "r1000000000000000000"] {
        assert!(verdict(None, moves).starts_with("error: character "), "{moves}");
    }
}

#[test]
fn moves_beside_a_copy_of_the_start_are_followed() {
    const GRID: &str = "1 2 3\n0 4 6\n7 5 8\n";
    for (before, after) in [
        ("", "Moves: RDR"),
        ("Start\n", "\n1. right\n2. down\n3. right\nNodes expanded: 4\n"),
        ("Start:\n", "Goal:\n1 2 3\n4 5 6\n7 8 0\nSolution: 4 5 8\n"),
        ("rdr\n\n", ""),
    ] {
        assert_eq!(
            verdict(None, &format!("{before}{GRID}{after}")),
            "solved in 3 moves",
            "{after}"
        );
    }
    assert_eq!(verdict(None, "1 2 3/0 4 6/7 5 8\nrdr"), "solved in 3 moves");
    assert_eq!(
        verdict(None, &format!("{GRID}\n{}rdr", "rl\n".repeat(30_000))),
        "solved in 60003 moves"
    );
    assert!(verdict(None, &format!("{GRID}Moves: RD")).starts_with("not solved: after 2 moves"));
    assert!(verdict(None, &format!("{GRID}Moves: RDX")).starts_with("error: character 28 "));
    assert!(verdict(None, &format!("{GRID}Moves: 0")).starts_with("not solved: after 0 moves"));
}

#[test]
fn words_arrows_and_counts() {
    for moves in [
        "Right, Down, Right",
        "['RIGHT', 'DOWN', 'RIGHT']",
        "rightdownright",
        "Right -> Down → Right.",
        "→↓→",
        "➡\u{fe0f} ⬇\u{fe0f} ➡\u{fe0f}",
        "右、下、右",
        "3\nright\ndown\nright\n",
        "3 rdr",
        "3: → ↓ →",
    ] {
        assert_eq!(verdict(None, moves), "solved in 3 moves", "{moves}");
    }
    assert_eq!(verdict(Some(Notation::Tile), "3\nleft up left"), "solved in 3 moves");
    assert!(verdict(None, "4").starts_with("not solved: after 1 move "));
    assert!(verdict(None, "3 4 5 8").contains("tile 3 is not next to the blank"));
    assert!(verdict(None, "4 rdr").ends_with("the count is 4, but 3 moves follow"));
    for moves in ["2 rdr", "rig", "right dawn", "3 3 rdr"] {
        assert!(!verdict(None, moves).starts_with("solved"), "{moves}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(256, 15))]

    #[test]
    fn every_notation_reads_what_it_writes(
        (width, height, seed) in (1..14usize, 1..14usize, any::<u64>()),
        runs in prop::collection::vec((0..4usize, 1..13usize), 0..30),
    ) {
        let size = Size::new(width, height).unwrap();
        let start = Scrambler::new(size, &Goal::Standard, Some(seed)).unwrap().board();
        let mut end = start.clone();
        let steps = runs.iter().flat_map(|&(way, count)| std::iter::repeat_n(Move::ALL[way], count));
        let moves: Moves = steps.filter(|&step| end.slide(step).is_some()).collect();
        for name in Notation::NAMES.iter().filter(|&&name| name != "pieces") {
            let notation: Notation = name.parse().unwrap();
            let text = notation.display(&start, &moves).to_string();
            prop_assert_eq!(&notation.parse(&start, &text).unwrap(), &moves);
            let verdict = start.verify(&end.clone().into(), Some(notation), text.as_bytes()).unwrap();
            prop_assert!(verdict.solved && verdict.length == moves.len());
        }
    }
}

#[test]
fn an_arrow_is_a_move_only_where_no_letter_came_before() {
    let board: Board = "1 2 3/0 4 6/7 5 8".parse().unwrap();
    for text in ["r → d → r", "R->D->R", "右→下→右", ">v>", "{R|D/R}", "向右 向下 右移", "rdr."]
    {
        assert_eq!(Notation::Blank.parse(&board, text).unwrap().to_string(), "rdr", "{text}");
    }
}

#[test]
fn remarks_numbers_tiles_and_boards() {
    for moves in [
        "r # first\nd // second\nr",
        "# a solution\nrdr",
        "Solution: rdr",
        "Lösung (3 Züge): r d r",
        "path_to_goal: ['Right', 'Down', 'Right']",
        "moves = [4, 5, 8]",
        "1. right\n2. down\n3. right",
        "1) r 2) d 3) r",
        "1. 4\n2. 5\n3. 8",
        "1 right\n2 down\n3 right",
        "Step 1: Right\nStep 2: Down\nStep 3: Right",
        "Move #1: R\nMove #2: D\nMove #3: R",
        "- right\n- down\n- right",
        "4L 5U 8L",
        "4L5U8L",
        "4 left, 5 up, 8 left",
        "[(4, 'L'), (5, 'U'), (8, 'L')]",
        "1. Move tile 4 left\n2. Move tile 5 up\n3. Move tile 8 left",
        "4← 5↑ 8←",
        "123046758\n123406758\n123456708\n123456780",
        "123406758 -> 123456708 -> 123456780",
        "Goal:\n1 2 3\n4 5 6\n7 8 0\nStep 0\n1 2 3\n0 4 6\n7 5 8\n\nStep 1: right\n1 2 3\n4 0 6\n7 5 8\n |\n v\n1 2 3\n4 5 6\n7 0 8\n\n3\n1 2 3\n4 5 6\n7 8 0\nNodes: 12\n0.5 s",
    ] {
        assert_eq!(verdict(None, moves), "solved in 3 moves", "{moves}");
    }
    assert!(verdict(None, "4R 5U").ends_with("move 1 is illegal: tile 4 cannot go right"));
    let jump = verdict(None, "123046758\n123406758\n123456780");
    assert!(
        jump.ends_with("move 2 is illegal: no single move leads to the board on line 3"),
        "{jump}"
    );
    assert!(verdict(None, &"→←".repeat(40_000)).starts_with("not solved: after 80000 moves"));
}
