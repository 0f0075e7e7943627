//! Comments, phrases and names that suggest a start or a goal without being sure labels.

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
fn a_suggested_goal_without_a_labelled_start_is_certain_or_refused() {
    const MENTION: &str = "line 2: the text speaks of a goal";
    for (text, boards) in [
        ("@S\n# Goal\n@G", &[PAIR][..]),
        ("# Goal\n@G\n@S", &["line 2: the second board"]),
        ("name,board\ngoal,@G\neasy,@S", &[GOAL, START]),
        ("Some goal boards\n@G\n@S\n@O", &[MENTION, MENTION]),
        ("@S\n@O # goal\n@G", &[START, MENTION, GOAL]),
    ] {
        check(&[], &[(&written(text, " "), boards)]);
    }
}

#[test]
fn names_headers_and_remarks_give_no_goals() {
    const UNCLEAR: &[&str] = &["line 2: the second board"];
    for (text, rows, boards) in [
        ("solved,283164705,5\nunsolved,134862705,3", "", &[START, OTHER][..]),
        ("solved: @G 0\nhard: @S 5", " ", &[GOAL, START]),
        ("Distance to goal\n@S 25\n@O 26", " ", &[START, OTHER]),
        ("# start\n@S\n# goal: blank last\n@O", "\n", UNCLEAR),
        ("# start\n@S\n# goal 1 2 3 8 0 4 7 6 5\n@O", " ", UNCLEAR),
        ("# start\n@S\n# end\n\n@O", "\n", UNCLEAR),
        ("\nstart_here: @S\nnear_goal: @O", " ", UNCLEAR),
        ("Start:\n@S\nStep 1:\n@O\nFinal:\n@G", "\n", &[START, OTHER, GOAL]),
        ("BEGIN\n@S\nEND\nBEGIN\n@O", "\n", &[START, OTHER]),
        ("goal = [@G]", " ", &[GOAL]),
        ("Goal:\n@G", "\n", &[GOAL]),
        ("Final state\n@S", "\n", &[START]),
        ("Target 1\n@S", "\n", &[START]),
    ] {
        check(&[], &[(&written(text, rows), boards)]);
    }
}

#[test]
fn a_hash_is_the_blank_where_a_board_needs_it() {
    check(
        &[],
        &[
            ("1 2 3\n4 5 6\n# 7 8", &["1 2 3/4 5 6/0 7 8"]),
            ("1 2 3 4 # 5 6 7 8", &["1 2 3/4 0 5/6 7 8"]),
            ("# 1\n1 2 3\n4 6 5", &["1 2 3/4 0 5"]),
            ("1#6524378", &["1 0 6/5 2 4/3 7 8"]),
            ("4132#5776", &["line 1: tile 7 appears twice"]),
            ("1 2\n3 0\n# 4", &["line 1: a line of signs or a #"]),
            ("# 1 2 3\n2 8 3\n1 6 4\n7 0 5 # 5\n# 1 3 4 8 6 2 7 0 5", &[START]),
        ],
    );
}
