//! Comments, phrases and names that suggest a start or a goal without being sure labels.

use tilewise::Reader;

use crate::pairs::{GOAL, OTHER, OTHER_PAIR, PAIR, START, check};

/// `text` with the start, the other start and the goal in place of `@S`, `@O` and `@G`.
fn written(text: &str, between_rows: &str) -> String {
    let boards = [("@S", START), ("@O", OTHER), ("@G", GOAL)];
    boards.iter().fold(text.into(), |text, (mark, board)| {
        text.replace(mark, &board.replace('/', between_rows))
    })
}

#[test]
fn a_start_and_a_goal_that_are_both_suggested_are_joined() {
    let above = [
        ("# Start", "# Goal"),
        ("## Initial state\n", "## Final state\n"),
        ("// start", "// goal"),
        ("Start:", "# Goal"),
        ("# Start", "Goal:"),
        ("(a) Start state", "(b) Goal state"),
        ("Q1. Initial state (0 is the blank):", "Goal state:"),
        ("Initial conﬁguration:", "Final conﬁguration:"),
        ("初期状態", "目標状態"),
        ("=== START ===", "=== GOAL ==="),
        ("Enter the initial state row by row:", "Enter the goal state row by row:"),
        ("请输入八数码问题的初始状态：", "请输入八数码问题的目标状态："),
    ];
    let above = above.iter().flat_map(|(start, goal)| {
        [" ", "\n"].map(|rows| (format!("{start}\n@S\n"), format!("{goal}\n@G\n"), rows))
    });
    let beside = [
        ("@S # start\n", "@G # goal\n"),
        ("@S (start)\n", "@G (goal)\n"),
        ("start <- c(@S)\n", "goal <- c(@G)\n"),
        ("(setq start '(@S))\n", "(setq goal '(@G))\n"),
        ("Enter values for start: @S\n", "Enter values for goal: @G\n"),
        ("start_tuple = (@S)\n", "goal_tuple = (@G)\n"),
        ("初始序列：@S\n", "目标序列：@G\n"),
    ];
    let beside = beside.map(|(start, goal)| (start.into(), goal.into(), " "));
    for (start, goal, rows) in above.chain(beside) {
        let other = start.replace("@S", "@O");
        for text in [[&*start, &goal, &other, &goal].concat(), [&*goal, &start, &other].concat()] {
            check(&[], &[(&written(&text, rows), &[PAIR, OTHER_PAIR])]);
        }
    }
    check(&[], &[(&written("3\n# Start\n@S\n# Goal\n@G", "\n"), &[PAIR])]);
}

#[test]
fn a_suggested_goal_without_a_labelled_start_is_a_board_with_a_note() {
    for (text, boards) in [
        ("@S\n# Goal\n@G", [START, GOAL]),
        ("# Goal\n@G\n@S", [GOAL, START]),
        ("name,board\ngoal,@G\neasy,@S", [GOAL, START]),
        ("Some goal boards\n@G\n@S", [GOAL, START]),
    ] {
        let text = written(text, " ");
        check(&[], &[(&text, &boards)]);
        let mut notes = Reader::new(text.as_bytes()).join_goals(None).flat_map(|entry| entry.notes);
        assert!(notes.any(|note| note.contains("no start beside it is labelled")), "{text}");
    }
}

#[test]
fn names_headers_and_remarks_give_no_goals() {
    for (text, rows, boards) in [
        ("solved,283164705,5\nunsolved,134862705,3", "", &[START, OTHER][..]),
        ("solved: @G 0\nhard: @S 5", " ", &[GOAL, START]),
        ("Distance to goal\n@S 25\n@O 26", " ", &[START, OTHER]),
        ("# start\n@S\n# goal: blank last\n@O", "\n", &[START, OTHER]),
        ("# start\n@S\n# goal 1 2 3 8 0 4 7 6 5\n@O", " ", &[START, OTHER]),
        ("@S # start\n@G # solved", " ", &[START, GOAL]),
        ("# start\n@S\n# end\n\n@O", "\n", &[START, OTHER]),
        ("start_here: @S\nnear_goal: @O", " ", &[START, OTHER]),
        ("Start:\n@S\nStep 1:\n@O\nFinal:\n@G", "\n", &[START, OTHER, GOAL]),
        ("BEGIN\n@S\nEND\nBEGIN\n@O", "\n", &[START, "line 5", OTHER]),
        ("goal = [@G]", " ", &[GOAL]),
        ("Goal:\n@G", "\n", &[GOAL]),
        ("Final state\n@S", "\n", &[START]),
        ("Target 1\n@S", "\n", &[START]),
    ] {
        check(&[], &[(&written(text, rows), boards)]);
    }
}

fn has_note(text: &str, rows: &str, note: &str) -> bool {
    let text = written(text, rows);
    let mut notes = Reader::new(text.as_bytes()).join_goals(None).flat_map(|entry| entry.notes);
    notes.any(|it| it.contains(note))
}

#[test]
fn two_boards_that_may_be_a_pair_have_a_note() {
    const NOTE: &str = "if it is the goal of the first";
    for (text, rows) in [
        ("@S\n\n@O", "\n"),
        ("@S\n->\n@O\n\n", "\n"),
        ("Anfang:\n@S\nZiel:\n@O", "\n"),
        ("S0: @S\nSg: @O", " "),
        ("Input: @S\nOutput: @O", " "),
        ("@S\n@G", " "),
    ] {
        assert!(has_note(text, rows, NOTE), "{text}");
    }
    for (text, rows) in [("@S\n@O", " "), ("@S\n\n@O\n\n@G", "\n"), ("Start: @S\nGoal: @G", " ")] {
        assert!(!has_note(text, rows, NOTE), "{text}");
    }
}

#[test]
fn a_goal_after_several_starts_has_a_note() {
    assert!(has_note("Start: @S\nStart: @O\nGoal: @G", " ", "line 2: only this start"));
    assert!(!has_note("Start: @S\nGoal: @G\nStart: @O\nGoal: @G", " ", "only this start"));
    assert!(!has_note("Goal: @G\nStart: @S\nStart: @O", " ", "only this start"));
}

#[test]
fn a_hash_for_the_blank_or_a_count_of_one_cuts_no_board_short() {
    const CUT: &[&str] = &["line 1: # starts a comment"];
    check(
        &[],
        &[
            ("1 2 3\n4 5 6\n# 7 8", CUT),
            ("1 2 3 4 # 5 6 7 8", CUT),
            ("# 1\n1 2 3\n4 6 5", &["1 2 3/4 0 5"]),
            (&written("1\n@S", "\n"), &["line 1: a size, 1x1", START]),
        ],
    );
}
