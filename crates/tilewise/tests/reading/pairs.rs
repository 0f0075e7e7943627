//! Starts with their goals, and the ways to read that a text cannot show.

use tilewise::{Board, Goal, Notation, Reader, Reading, Size};

use crate::{expect, read};

pub const START: &str = "2 8 3/1 6 4/7 0 5";
pub const OTHER: &str = "1 3 4/8 6 2/7 0 5";
pub const GOAL: &str = "1 2 3/8 0 4/7 6 5";
pub const PAIR: &str = "2 8 3/1 6 4/7 0 5 > 1 2 3/8 0 4/7 6 5";
pub const OTHER_PAIR: &str = "1 3 4/8 6 2/7 0 5 > 1 2 3/8 0 4/7 6 5";

pub fn check(ways: &[Reading], cases: &[(&str, &[&str])]) {
    expect(|text| Reader::new(text).join_goals(None).read(ways, None), cases);
}

#[test]
fn labels_in_each_form_and_order() {
    let labels = [
        ("Start", "Goal"),
        ("INITIAL STATE", "GOAL STATE"),
        ("Initial configuration", "Final configuration"),
        ("source", "target"),
        ("start_state", "endState"),
        ("From", "To"),
        ("Before", "After"),
        ("Enter the initial board", "Enter the goal board"),
        ("初始状态", "目标状态"),
        ("起始", "目標"),
    ];
    let forms = [
        "L: F",
        "L：F",
        "L F",
        "L,F",
        "L\tF",
        "L = [F]",
        "L: C",
        "L:\nG",
        "L\n\nG\n",
        "L 1:\nG",
        "**L:**\nG",
        "--- L ---\nG",
        "L (3x3):\n3\nG",
        "L: G",
        "L = [\nG\n]",
    ];
    for (form, (start, goal)) in forms.into_iter().flat_map(|form| labels.map(|it| (form, it))) {
        let write = |label: &str, board: &str| {
            let text =
                form.replace('F', &board.replace('/', " ")).replace('G', &board.replace('/', "\n"));
            text.replace('C', &board.replace(['/', ' '], "")).replace('L', label) + "\n"
        };
        let (first, other, goal) = (write(start, START), write(start, OTHER), write(goal, GOAL));
        let both: &[&str] = &[PAIR, OTHER_PAIR];
        check(
            &[],
            &[
                (&[&*first, &goal, &other, &goal].concat(), both),
                (&[&*goal, &first, &other].concat(), both),
            ],
        );
    }
}

#[test]
fn source_code_json_and_boards_side_by_side() {
    for text in [
        "int start[3][3] = {{2,8,3},{1,6,4},{7,0,5}};\nint goal[3][3] = {{1,2,3},{8,0,4},{7,6,5}};",
        "static final int[] start = {2,8,3,1,6,4,7,0,5};\nstatic final int[] goal = {1,2,3,8,0,4,7,6,5};",
        "let goal: [u8; 9] = [1,2,3,8,0,4,7,6,5];\nlet start: [u8; 9] = [2,8,3,1,6,4,7,0,5];",
        "puzzle = np.array([[2,8,3],\n  [1,6,4],\n  [7,0,5]])\n\ngoal = np.array([[1,2,3],\n  [8,0,4],\n  [7,6,5]])",
        "Board:\n2 8 3\n1 6 4\n7 0 5\nGoal:\n1 2 3\n8 0 4\n7 6 5",
        "Start: 283164705 Goal: 123804765",
        "initial([2,8,3,1,6,4,7,0,5]).\ngoal([1,2,3,8,0,4,7,6,5]).",
        "Grid start {{2,8,3},{1,6,4},{7,0,5}};\nGrid goal {{1,2,3},{8,0,4},{7,6,5}};",
        "start_3x3 = [2,8,3,1,6,4,7,0,5]\ngoal_arr = [1,2,3,8,0,4,7,6,5]",
        "初始状态S0：\n2 8 3\n1 6 4\n7 0 5\n目标状态Sg：\n1 2 3\n8 0 4\n7 6 5",
        "start = \"283164705\"\ngoal = \"123804765\"",
        "{'start': [2,8,3,1,6,4,7,0,5], 'goal': [1,2,3,8,0,4,7,6,5]}",
        "{'start': [2,8,3,1,6,4,7,0,5],\n 'goal': [1,2,3,8,0,4,7,6,5]}",
        r#"{"goal": "123804765", "n": 3, "initial_state": [[2,8,3],[1,6,4],[7,null,5]]}"#,
        r#"{"puzzle": {"board": "2 8 3\n1 6 4\n7 0 5", "target": {"tiles": [1,2,3,8,0,4,7,6,5]}}}"#,
        "{\n  \"初始状态\": [2,8,3,1,6,4,7,0,5],\n  \"目标状态\": [1,2,3,8,0,4,7,6,5],\n}",
        "My homework\n3\nStart:\n2 8 3\n1 6 4\n7 0 5\n\nand then\nGoal: 1 2 3 8 0 4 7 6 5",
        "Start:\n2 8 3\n1 6 4\n7 0 5\nThis is what the goal looks like:\n1 2 3\n8 0 4\n7 6 5",
        "283164705 -> 123804765",
        "[[2,8,3],[1,6,4],[7,0,5]] => [[1,2,3],[8,0,4],[7,6,5]]",
        "start(2,8,3,1,6,4,7,0,5).\ngoal(1,2,3,8,0,4,7,6,5).",
        "初始状态为283164705，目标状态为123804765",
        "start:\n  - [2,8,3]\n  - [1,6,4]\n  - [7,0,5]\ngoal:\n  - [1,2,3]\n  - [8,0,4]\n  - [7,6,5]",
        "2 8 3 1 6 4 7 0 5=>1 2 3 8 0 4 7 6 5",
        "2 8 3/1 6 4/7 0 5 → 1 2 3/8 0 4/7 6 5",
        "2 8 3 --> 1 2 3\n1 6 4     8 0 4\n7 0 5     7 6 5",
        "2 8 3 1 2 3\n1 6 4 8 0 4\n7 0 5->7 6 5",
        "283    123\n164 ⇒ 804\n705    765",
        "Start    Goal\n2 8 3    1 2 3\n1 6 4    8 _ 4\n7 _ 5    7 6 5",
        "Goal state\tInitial state\n1 2 3\t2 8 3\n8 0 4\t1 6 4\n7 6 5\t7 0 5",
        "初始状态：  目标状态：\n2 8 3    1 2 3\n1 6 4    8 0 4\n7 0 5    7 6 5",
        "| 2 | 8 | 3 |    | 1 | 2 | 3 |\n| 1 | 6 | 4 | -> | 8 | 0 | 4 |\n| 7 | 0 | 5 |    | 7 | 6 | 5 |",
        "start,goal\n283164705,123804765",
        "start,goal\n\"2 8 3 1 6 4 7 0 5\",\"1 2 3 8 0 4 7 6 5\"",
    ] {
        check(&[], &[(text, &[PAIR]), (&format!("{text}\n\n{text}\n"), &[PAIR, PAIR])]);
    }
}

#[test]
fn which_goal_a_start_gets() {
    let (start, other, goal) = ("Start: 283164705\n", "Start: 134862705\n", "Goal: 123804765\n");
    check(
        &[],
        &[
            (
                &[start, other, goal, start].concat(),
                &["line 1: a goal after several boards", OTHER_PAIR, START],
            ),
            (
                &[goal, start, "Goal: 134862705\n", start].concat(),
                &[PAIR, &format!("{START} > {OTHER}")],
            ),
            (&[goal, "283164705\n134862705"].concat(), &[PAIR, OTHER_PAIR]),
            (&["283164705\n", goal].concat(), &[PAIR]),
            (&[start, goal, goal].concat(), &[PAIR, "line 3: a goal without"]),
            (
                &[goal, goal, start, goal].concat(),
                &["line 1: a goal without", PAIR, "line 4: a goal without"],
            ),
            (
                &[start, "Goal: 123804766\n", other, goal].concat(),
                &["line 2: the goal: tile 6", OTHER_PAIR],
            ),
            (&["Start: 283164755\n", goal, other, goal].concat(), &["line 1: tile 5", OTHER_PAIR]),
            (
                &["Goal: 123804766\n", start, other].concat(),
                &["line 1: the goal", "line 1: the goal"],
            ),
            (&[start, "Goal: 1 2 3 0"].concat(), &["line 1: the board is 3x3 but the goal is 2x2"]),
            (&[start, "Goal:\n", other, goal].concat(), &["line 2: the goal: found", OTHER_PAIR]),
            (&[start, "Goal: snail\n", other, goal].concat(), &[PAIR, OTHER_PAIR]),
            (r#"{"start": "283164705", "goal": "snail"}"#, &[PAIR]),
            (r#"{"start": "283164705", "goal": "spiral"}"#, &["line 1: the goal"]),
            ("Start: 1 2 3/4 0 5\nGoal: 1 2 3 4 5 0", &["1 2 3/4 0 5 > 1 2 3/4 5 0"]),
            ("283164705 -> 123804765\n134862705 -> 123804765", &[PAIR, OTHER_PAIR]),
            (r#"{"boards": ["283164705", "134862705"], "goal": "123804765"}"#, &[PAIR, OTHER_PAIR]),
            // These give no goals.
            ("283164705\n134862705", &[START, OTHER]),
            ("solved: 1 2 3 8 0 4 7 6 5\nhard: 2 8 3 1 6 4 7 0 5", &["line 1: the second board"]),
            ("Target: 31 moves\nstate,target\n283164705", &[START]),
            ("Target: IDA\nGoals\n\n283164705\n134862705", &[START, OTHER]),
            ("283164705 -> 5\n123804765 -> 0", &[START, GOAL]),
            (r#"{"start": "283164705", "target": 5, "solved": true}"#, &[START]),
        ],
    );
}

#[test]
fn a_goal_that_is_given_too_must_agree() {
    let text = "Start: 283164705\nGoal: 123804765\nStart: 134862705";
    expect(|text| Reader::new(text).join_goals(Some(Goal::Snail)), &[(text, &[PAIR, OTHER])]);
    let differs = "line 1: the goal in the text differs from `goal`";
    expect(|text| Reader::new(text).join_goals(Some(Goal::Standard)), &[(text, &[differs, OTHER])]);
}

#[test]
fn a_reader_joins_only_when_asked_to() {
    assert_eq!(read("Start: 2 8 3 1 6 4 7 0 5\nGoal: 1 2 3 8 0 4 7 6 5"), [START, GOAL]);
    let grids = read("Start:\n2 8 3\n1 6 4\n7 0 5\nGoal:\n1 2 3\n8 0 4\n7 6 5");
    assert_eq!(grids, [START, GOAL]);
    assert!("283164705 -> 123804765".parse::<Board>().is_err());
    assert_eq!("Goal:\n1 2 3\n8 0 4\n7 6 5".parse::<Board>().unwrap().to_string(), GOAL);
}

#[test]
fn pairs_columns_and_strict() {
    use Reading::{Columns, Pairs, Strict};
    check(
        &[Pairs],
        &[
            ("283164705\n123804765\n134862705\n123804765", &[PAIR, OTHER_PAIR]),
            ("3\n2 8 3\n1 6 4\n7 0 5\n1 2 3\n8 0 4\n7 6 5", &[PAIR]),
            ("283164755\n123804765\n134862705\n123804765", &["line 1: tile 5", OTHER_PAIR]),
            ("283164705\n123804765\n134862705", &[PAIR, "line 3: this start has no goal"]),
            ("Goal: 123804765\nStart: 283164705", &[PAIR]),
            ("2\n283164705\n123804765\n134862705\n123804765", &[PAIR, OTHER_PAIR]),
            ("283164705 123804765\n134862705 123804765", &[PAIR, OTHER_PAIR]),
            ("2 8 3 1 6 4 7 0 5 1 2 3 8 0 4 7 6 5", &[PAIR]),
            ("2 8 3  1 2 3\n1 6 4  8 0 4\n7 0 5  7 6 5", &[PAIR]),
            ("1 283164705\n10 123804765", &[PAIR]),
            ("1 2 0 3\n1 2 3 0", &["1 2/0 3 > 1 2/3 0"]),
            ("1 2 3 4\n5 6 0 7\n\n1 2 3 4\n5 6 7 0", &["1 2 3 4/5 6 0 7 > 1 2 3 4/5 6 7 0"]),
        ],
    );
    check(
        &[Columns],
        &[
            ("2 1 7 8 6 0 3 4 5", &[START]),
            ("1 4\n2 0\n3 5", &["1 2 3/4 0 5"]),
            ("3x2\n1 4 2 0 3 5", &["1 2 3/4 0 5"]),
            ("Start: 217860345\nGoal: 187206345", &[PAIR]),
        ],
    );
    let size = Size::new(3, 2).ok();
    expect(
        |text| Reader::new(text).size(size).read(&[Columns], None),
        &[("1 4 2 0 3 5", &["1 2 3/4 0 5"])],
    );
    check(&[Pairs, Columns, Strict], &[("2 1 7 8 6 0 3 4 5\n1 8 7/2 0 6/3 4 5", &[PAIR])]);
    for line in [
        "",
        "title",
        "# note",
        "283164705",
        "1 2 3 x",
        "1 2 3 4",
        "1,2,3,0",
        "7 1 2 3 0",
        "1 2/3 0 4",
    ] {
        check(
            &[Strict],
            &[(&format!("{START}\n{line}\n1 2 3 8 0 4 7 6 5\n"), &[START, "line 2", GOAL])],
        );
    }
}

#[test]
fn scrambles() {
    let scrambles = |goal: &str, size: Option<&str>, notation, cases| {
        let (goal, size) = (goal.parse().ok(), size.map(|size| size.parse().unwrap()));
        expect(
            |text| {
                Reader::new(text)
                    .size(size)
                    .join_goals(goal.clone())
                    .read(&[Reading::Moves], notation)
            },
            cases,
        );
    };
    let one = "1 2 3/4 0 6/7 5 8";
    let lines = [one, one, one, "line 6: move 1 is illegal", "line 7: character 2"];
    let cases = [("# three ways\nlu\n\nLeft, Up # words\n8 5\nr\nlq\n", &lines[..])];
    scrambles("standard", Some("3x3"), None, &cases);
    scrambles("standard", Some("2x3"), Some(Notation::Tile), &[("D2 R", &["0 1/3 2/5 4"])]);
    scrambles(GOAL, None, None, &[("u", &["1 0 3/8 2 4/7 6 5"])]);
    scrambles("snail", None, None, &[("u", &["line 1: `read` moves needs `size`"])]);
}

#[test]
fn a_table_has_its_starts_and_goals_among_other_columns() {
    check(
        &[],
        &[
            ("id,start,goal\n1,283164705,123804765\n2,134862705,snail", &[PAIR, OTHER_PAIR]),
            ("Goal;Name;Initial state\n123804765;easy;2 8 3/1 6 4/7 0 5", &[PAIR]),
            ("board,goal,ok\n\"2,8,3,1,6,4,7,0,5\",[[1,2,3],[8,0,4],[7,6,5]],yes", &[PAIR]),
            ("id\tstart\tgoal\n1\t283164705\t12345678\n2\t283164705\t123804765", &["line 2", PAIR]),
            ("name,board,target\neasy,283164705,5", &[START]),
        ],
    );
}
