//! Boards and moves of blocks and cars.

use proptest::prelude::*;
use tilewise::Pieces::{Blocks, Cars, Tiles};
use tilewise::{Arrangement, Notation, Pieces, ReadOptions, Reader};

const KLOTSKI: &str = "blocks A B B C/A B B C/D E E F/D G H F/I . . J";
const RUSH: &str = "cars . . B . . ./. . B . . =/A A B . . ./. . . . . ./. . . C C ./. . . . . .";

/// Each entry as its kind and its start, perhaps with `> goal`, or as its code and its cause.
fn read(text: &str, pieces: Option<Pieces>) -> Vec<String> {
    let hints = ReadOptions { pieces, ..ReadOptions::default() };
    let entries = Reader::puzzles(text.as_bytes(), &hints).map(|entry| match entry.board {
        Ok(start) => {
            let start = format!("{} {start}", start.kind_of_pieces());
            entry.goal.iter().fold(start, |text, goal| format!("{text} > {goal}"))
        }
        Err(failure) => format!("{}: {failure}", failure.code.word()),
    });
    entries.collect()
}

#[test]
fn klotski_and_foglemans_line_need_no_option() {
    let klotskis = [
        "ABBC/ABBC/DEEF/DGHF/I..J",
        "A B B C / A B B C / D E E F / D G H F / I _ _ J",
        "ABBC\nABBC\nDEEF\nDGHF\nI00J\n",
        "Klotski\r\n\r\nA,B,B,C\r\nA,B,B,C\r\nD,E,E,F\r\nD,G,H,F\r\nI,.,.,J\r\n",
        "```\nABBC\nABBC\nDEEF\nDGHF\nI..J\n```",
        "sep=,\n\nA,B,B,C\nA,B,B,C\nD,E,E,F\nD,G,H,F\nI,.,.,J\n",
        "# classic\nStart:\nABBC\nABBC\nDEEF\nDGHF\nI..J",
        r#"["ABBC", "ABBC", "DEEF", "DGHF", "I..J"]"#,
        "ABBC/ABBC/DEEF/DGHF/I..J\t81",
        "L2,ABBC/ABBC/DEEF/DGHF/I..J,81",
        "LEVEL 2\nABBC\nABBC\nDEEF\nDGHF\nI..J",
        "ABBC\nABBC\n\nDEEF\nDGHF\nI..J",
        "ABBC\n\nABBC\n\nDEEF\n\nDGHF\n\nI..J\n\n",
        "+----+\n|ABBC|\n|ABBC|\n|DEEF|\n|DGHF|\n|I..J|\n+-  -+",
    ];
    let lines =
        ["04 ooBoooooBooxAABooooooooooooCCooooooo 12", "..B.....B..xAAB............CC......."];
    for (texts, pieces, board) in [(&klotskis[..], Blocks, KLOTSKI), (&lines, Cars, RUSH)] {
        for text in texts {
            assert_eq!(read(text, None), [board], "{text}");
            assert_eq!(read(text, Some(pieces)), [board], "{text}");
            assert!(read(text, Some(Tiles)).iter().all(|entry| entry.contains(": ")), "{text}");
        }
    }
    let mixed = format!("{}\n1 2 3/4 5 6/7 0 8\n{}\n", lines[0], klotskis[0]);
    assert_eq!(read(&mixed, None), [RUSH, "tiles 1 2 3/4 5 6/7 0 8", KLOTSKI]);
}

#[test]
fn what_is_nearly_klotski_is_not_taken_for_it() {
    let texts = [
        "ABBC/ABBC/DEEF/DEEF/I..J",
        "ABBC/ABBC/DEEF/DGEF/I..J",
        "KKLL\nABBC\nABBC\nDEEF\nDGHF\nI..J",
        "ABBC\nABBC\nDEEF\nDGHF\nI..J\nKKLL",
        "ABBC/ABBC/DEEF/DGHF/I..J\t????/????/????/BB??/BB??",
        "ABBC/ABBC/DEEF/DGHF/I..J -> ????/????/????/BB??/BB??",
        "Start:\nABBC\nABBC\nDEEF\nDGHF\nI..J\nGoal:\n????\n????\n????\nBB??\nBB??",
        "ABBC\nABBC\nDEEF\nDGHF\nI..J\n\n????\n????\n????\nBB??\nBB??",
        "ABBC\nABBC\nDEEF\nDGHF\nI..J\n\n....\n....\n....\nBB..\nBB..",
        "ABBC/ABBC/DEEF/DGHF/I..J\n..../..../..../BB../BB..",
    ];
    for text in texts {
        assert!(!read(text, None).iter().any(|it| it.starts_with("blocks")), "{text}");
    }
}

#[test]
fn an_empty_line_parts_two_boards_but_not_one() {
    let rows = ["AA...O", "P..Q.O", "PXXQ.O", "P..Q..", "B...CC", "B.RRR."];
    let (clean, grid) = (read(&rows.join("/"), Some(Cars)), rows.join("\n"));
    for cut in 1..rows.len() {
        let text = format!("{}\n\n{}\n", rows[..cut].join("\n"), rows[cut..].join("\n"));
        assert_eq!(read(&text, Some(Cars)), clean, "{text}");
        assert_eq!(read(&[&text[..]; 3].join("\n"), Some(Cars)), [&clean[0][..]; 3], "{text}");
    }
    let levels = format!("Level 1\n{grid}\n\nLEVEL 2\n{grid}");
    assert_eq!(read(&levels, Some(Cars)), [&clean[0][..]; 2]);
    let unlike = read("AA\n..\n\n..\nXX\n", Some(Cars));
    assert_eq!(unlike, ["cars A A/. .", "cars . ./X X"]);
    assert!(read("...\nAA.\n\nAA.\n...", Some(Cars))[0].starts_with("unclear-pair"));
}

#[test]
fn a_row_with_small_letters_is_no_title() {
    for first in ["..aa", "aa..", "aabb"] {
        let board = read(&format!("{first}/XXC./..C./...."), Some(Cars));
        assert_eq!(read(&format!("{first}\nXXC.\n..C.\n...."), Some(Cars)), board);
    }
}

#[test]
fn tiles_that_look_like_cars_are_told_of_the_option() {
    let advice = |text| read(text, None)[0].contains("Rush Hour");
    assert!(advice("AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR.") && !advice("1 2 3/4 0 6/7 0 8"));
}

#[test]
fn a_start_gets_its_goal() {
    let texts = [
        "AAB/..B\t???/AA?\t1",
        "AAB/..B -> ???/AA?",
        "start,goal\n\"AAB/..B\",\"???/AA?\"",
        "Start: A A B/. . B Goal: ? ? ?/A A ?",
        "AAB\n..B\n\n???\nAA?\n",
        "Goal\n???\nAA?\nStart\nAAB\n..B\n",
        "3x2\nAAB\n\n..B\n->\n???\nAA?",
        r#"[["A", "A", "B"], [".", ".", "B"]] -> [["?", "?", "?"], ["A", "A", "?"]]"#,
    ];
    for text in texts {
        assert_eq!(read(text, Some(Blocks)), ["blocks A A B/. . B > ? ? ?/A A ?"], "{text}");
    }
    assert_eq!(read("Aa1/.a1 > .../A..", Some(Blocks)), ["blocks A a 1/. a 1 > 0 0 0/A 0 0"]);
}

#[test]
fn a_fault_is_named() {
    let large = format!("{}/{0}", "A.".repeat(33));
    let cases = [
        (&large[..], Blocks, "too-large: a board of blocks or cars has up to 128 cells"),
        (&"AAAA\n".repeat(100_000), Blocks, "too-large"),
        ("AAB/..B > A??/A??", Blocks, "goal-mismatch: block A has another shape in the goal"),
        (
            "AAB/=.B > ???/AA?",
            Blocks,
            "goal-mismatch: block A does not fit its goal: row 2, column 1",
        ),
        ("AAB/..B > ???/ZZ?", Blocks, "goal-mismatch: piece Z is in the goal but not on the board"),
        ("AAB/..B", Blocks, "goal-mismatch: this 3x2 board has no single 2x2 block"),
        ("AAB/..B\n.../AA.", Blocks, "unclear-pair"),
        ("AAB/.B", Blocks, "wrong-size: the rows differ in length"),
        ("#AA.\n#AA.\n#...", Blocks, "not-a-tile: \"#\" is no cell"),
        ("A,A,,B\nA,A,,B\n", Blocks, "not-a-tile: column 3 is empty"),
        ("AAB..B", Blocks, "unclear-shape"),
        ("AA./.A.", Cars, "not-a-tile: car A is not a straight line"),
        ("AA=/...", Cars, "goal-mismatch: car A does not fit its goal"),
        ("X../X..", Cars, "goal-mismatch: car X is upright"),
        ("", Cars, "no-board"),
        ("2113/2113/4556/4786/9..0", Blocks, "not-a-tile: 0 could be a piece"),
        ("ABBC/ABBC/DEEF/DGHF/IooJ", Blocks, "not-a-tile: no cell is empty"),
        ("AA..B/....B/xx..B/...../.....", Cars, "not-a-tile: xx could be a car"),
        ("XXB--\n--B--", Cars, "not-a-tile: \"-\" is no cell"),
        ("VCCV/VCCV/VHHV/VSSV/S..S", Blocks, "goal-mismatch: the cells labelled S do not touch"),
        (
            "EASY\nABBC\nABBC\nDEEF\nDGHF\nI..J",
            Blocks,
            "goal-mismatch: the cells labelled A do not",
        ),
    ];
    for (text, pieces, cause) in cases {
        let entries = read(text, Some(pieces));
        assert!(entries.len() == 1 && entries[0].starts_with(cause), "{entries:?} for {cause}");
    }
}

#[test]
fn moves_are_read_as_people_write_them() {
    let start: Arrangement = "D D . ./. . U ./. . . .".parse().unwrap();
    let start = start.made_of(Blocks).unwrap();
    let read = |text| match Notation::Pieces.parse(&start, text) {
        Ok(slides) => Notation::Pieces.display(&start, &slides).to_string(),
        Err(error) => error.to_string(),
    };
    let texts = [
        "D:ddr U:u",
        "d:D2R, u:U",
        "D:d D:d D:r\nU:u\n",
        "Moves: D:↓↓→ U up # done",
        "1. D:ddr\n2. U:u",
        "Dddr Uu",
    ];
    texts.into_iter().for_each(|text| assert_eq!(read(text), "D:ddr U:u", "{text}"));
    assert_eq!(read("D:dr"), "move 2 is illegal: block D cannot go right: block U is in the way");
    assert_eq!(read("D:l"), "move 1 is illegal: block D cannot go left: it is at the edge");
    assert_eq!(read("Z:l"), "move 1 is illegal: there is no block Z");
    for text in ["D:dx", "D", "5-4", "D:d0"] {
        assert!(read(text).starts_with("character"), "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000, 35))]

    #[test]
    fn any_text_gets_an_answer_and_its_boards_read_back(
        text in r#"((AA|BB|X|a|o|x|1|12|0|\.|\.\.|=|\?|#|é){1,4}(/|/|\n|\n| |,|\t|\n\n|>|:|\],\[|"|Goal: |2x2:|--)){0,12}"#,
        pieces in prop::sample::select(vec![Blocks, Cars]),
    ) {
        let hints = ReadOptions { pieces: Some(pieces), ..ReadOptions::default() };
        prop_assert!(!read(&text, None).is_empty() && !read(&text, Some(pieces)).is_empty());
        for start in Reader::puzzles(text.as_bytes(), &hints).any_pieces().flat_map(|it| it.board) {
            let written = start.one_line().to_string();
            let again = Reader::puzzles(written.as_bytes(), &hints).any_pieces().single();
            let is_same = again.is_ok_and(|it| it.0.0.pieces().eq(start.pieces()));
            prop_assert!(is_same || start.size().cells() < 2, "{written}");
            let _ = Notation::Pieces.parse(&start, &text);
        }
    }
}
