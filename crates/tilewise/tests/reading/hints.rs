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
        ("Goal:\n@G", "\n", &["line 2: a goal without"]),
    ] {
        check(&[], &[(&written(text, rows), boards)]);
    }
}
