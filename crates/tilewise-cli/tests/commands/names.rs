//! Moves, boards and messages name the tiles as the board's writer did.

use crate::program::Sandbox;

/// A board that is two moves from its goal, the tiles to push, and the board at the goal.
const BOARDS: [[&str; 3]; 9] = [
    ["0 1 2/3 4 5/-1 6 7", "6 7", "0 1 2/3 4 5/6 7 -1"],
    ["-1 0/2 1", "0 1", "0 1/2 -1"],
    ["0 1 2/3 = 5/-1 6 7", "6 7", "0 1 2/3 = 5/6 7 -1"],
    ["1 2 3/4 5 6/-1 7 8", "7 8", "1 2 3/4 5 6/7 8 0"],
    ["1 2 3/4 5 6/9 7 8", "7 8", "1 2 3/4 5 6/7 8 0"],
    ["A B C/D E F/_ G H", "G H", "A B C/D E F/G H 0"],
    ["a b c/d e f/_ g h", "g h", "a b c/d e f/g h 0"],
    ["123456789abcd0ef", "e f", "1 2 3 4/5 6 7 8/9 a b c/d e f 0"],
    ["4,3,12345=7890AB", "A B", "1 2 3 4/5 = 7 8/9 A B 0"],
];

#[test]
fn every_command_takes_and_gives_the_writers_names() {
    let sandbox = Sandbox::new();
    for [board, moves, end] in BOARDS {
        let run = |words: &[&str]| sandbox.run(&[words, &["--notation", "numbers"]].concat(), "");
        let (first, last) = moves.split_once(' ').unwrap();
        assert_eq!(run(&["solve", board]).out.trim(), moves, "{board}");
        assert_eq!(run(&["verify", board, moves]).code, 0, "{board}");
        assert_eq!(run(&["solve", end]).out.trim(), "", "{end}");
        let roundabout = format!("{first} {first} {moves}");
        assert_eq!(run(&["shorten", board, &roundabout]).out.trim(), moves, "{board}");

        let analysis = run(&["analyse", board, "--json", "--moves", &roundabout]).json().remove(0);
        assert_eq!(
            (&analysis["best_moves"], &analysis["better_moves"][0]),
            (&first.into(), &last.into())
        );

        let shown = run(&["solve", board, "--show"]).out;
        let (_, grid) =
            shown.split_once(&format!("move 2: {last} (tile {last} goes ")).expect(&shown);
        let cells: Vec<_> = grid.split_whitespace().skip(1).collect();
        assert_eq!(cells.join(" "), end.replace('/', " "));

        let refused = run(&["verify", board, last]);
        let said = refused.out + &refused.err;
        assert!(said.contains(&format!("tile {last} is not next to the blank")), "{said}");
    }
}

#[test]
fn an_unsolvable_board_is_explained_in_its_own_names() {
    let sandbox = Sandbox::new();
    for (board, swap) in [("1 0/2 -1", "tiles 0 and 1"), ("B A/C _", "tiles A and B")] {
        let answer = sandbox.run(&["solve", board, "--json"], "").json().remove(0);
        assert!(answer["reason"].as_str().unwrap().contains(swap), "{answer}");
    }
}

#[test]
fn a_goal_that_could_count_either_way_is_refused() {
    let solve = |goal| {
        let words = ["solve", "0 1 2/3 4 5/-1 6 7", "--json", "--goal", goal];
        Sandbox::new().run(&words, "").json().remove(0)
    };
    assert_eq!(solve("? ? ?/? ? ?/6 7 ?")["code"], "goal-mismatch");
    assert_eq!(solve("0 ? ?/? ? ?/6 7 -1")["moves"], "rr");
}

#[test]
fn trees_and_traces_have_the_writers_names() {
    let sandbox = Sandbox::new();
    for (board, end) in [("A B/_ C", "A B/C 0"), ("0 1/-1 2", "0 1/2 -1")] {
        for (option, name) in
            ["--tree", "--trace"].into_iter().flat_map(|it| [(it, "t.jsonl"), (it, "t.dot")])
        {
            assert_eq!(sandbox.run(&["solve", board, "--method=astar", option, name], "").code, 0);
            let text = std::fs::read_to_string(sandbox.path(name)).unwrap().replace("\\n", "/");
            assert!(text.replace(' ', "").contains(&end.replace(' ', "")), "{option}: {text}");
        }
    }
}
