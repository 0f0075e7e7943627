//! `compare --by`, `--vary` and `--runs`, against what `solve` gives.

use serde_json::Value;

use crate::program::{Ran, Sandbox, run};

fn tilewise(command: &str, input: &str) -> Ran {
    run(&Vec::from_iter(command.split(' ')), input)
}

fn mean(answers: &[Value], field: &str) -> f64 {
    answers.iter().map(|it| it[field].as_f64().unwrap()).sum::<f64>() / answers.len() as f64
}

fn is_near(figure: &Value, to: f64) -> bool {
    figure.as_f64().is_some_and(|figure| (figure - to).abs() < 1e-4 * to.abs())
}

#[test]
fn the_studies_of_the_course_page_give_their_tables_and_plots() {
    let page = include_str!("../../../../docs/course.md").replace("|\n  tilewise", "| tilewise");
    let pipes =
        page.lines().filter_map(|line| line.strip_prefix("tilewise ")?.split_once(" | tilewise "));
    let expected = [
        (3 * 15, ["depth.svg", "Nodes generated (log scale)", "Effective branching factor"]),
        (4, ["mutation.svg", "2,000", "95% confidence intervals"]),
    ];
    assert_eq!(pipes.clone().count(), expected.len());
    for ((scramble, compare), (rows, [file, labels @ ..])) in pipes.zip(expected) {
        let sandbox = Sandbox::new();
        let ran = sandbox.run(&Vec::from_iter(compare.split(' ')), tilewise(scramble, "").out);
        assert_eq!((ran.code, ran.lines().len()), (0, 1 + rows), "{ran:?}");
        let plot = std::fs::read_to_string(sandbox.path(file)).unwrap();
        assert!(labels.iter().all(|label| plot.contains(label)));
    }
}

#[test]
fn each_row_has_the_means_of_its_own_boards_and_setting() {
    let boards = tilewise("scramble --size 3x3 --distance 8-10 --count 4 --seed 1", "").out;
    let rows =
        tilewise("compare --method greedy,ida --by distance --vary weight=3,2 --json", &boards)
            .json();
    let variants = [
        ("greedy", None),
        ("ida --weight 3", Some("weight=3")),
        ("ida --weight 2", Some("weight=2")),
    ];
    assert_eq!(rows.len(), 9);
    for (rows, (method, setting)) in rows.chunks(3).zip(variants) {
        let answers = tilewise(&format!("solve --json --method {method}"), &boards).json();
        for ((row, answers), distance) in rows.iter().zip(answers.chunks(4)).zip(8..) {
            assert!(row["distance"] == distance && row["setting"].as_str() == setting, "{row}");
            assert!(is_near(&row["generated"], mean(answers, "generated")), "{row}");
            assert!(is_near(&row["length_ratio"], mean(answers, "length") / f64::from(distance)));
        }
    }
    // A board that no method solves has its distance too.
    let stuck =
        tilewise("compare 867254301 --method hill-climbing --by distance --json", "").json();
    assert!(stuck[0]["distance"] == 31 && stuck[0]["solved"] == 0, "{stuck:?}");
}

#[test]
fn intervals_are_over_the_boards_or_over_the_runs_of_one() {
    let boards = ["413726058", "234150768", "867254301"];
    let solve = |seed: usize| {
        let board = boards[(seed - 5) / 3];
        tilewise(
            &format!("solve {board} --method annealing --node-limit 5000 --seed {seed} --json"),
            "",
        )
        .json()
    };
    let answers = Vec::from_iter((5..14).flat_map(solve));
    for (count, runs_in_a_unit) in [(1, 1), (3, 3)] {
        let command = "compare --method annealing --node-limit 5000 --seed 5 --runs 3 --json";
        let row =
            tilewise(&format!("{command} {}", boards[..count].join(" ")), "").json().remove(0);
        let answers = &answers[..3 * count];
        let units = Vec::from_iter(answers.chunks(runs_in_a_unit).map(|it| mean(it, "generated")));
        let centre = mean(answers, "generated");
        let variance = units.iter().map(|unit| (unit - centre).powi(2)).sum::<f64>() / 2.0;
        assert!(variance > 0.0 && is_near(&row["generated"], centre), "{row}");
        assert!(
            is_near(&row["generated_high"], centre + 4.30265 * (variance / 3.0).sqrt()),
            "{row}"
        );
        assert!(row["boards"] == count && row["attempts"] == 3 * count, "{row}");
    }
}

#[test]
fn a_bad_study_is_refused_before_any_board_is_read() {
    for (options, said) in [
        ("--vary weight", "as in mutation-rate=0,0.05,0.2"),
        ("--vary wait=1", "choose from heuristic, weight"),
        ("--vary goal=snail", "does not take \"goal\""),
        ("--vary weight=1,x", "invalid value \"x\" for weight"),
        ("--vary weight=1,", "invalid value \"\" for weight"),
        ("--vary weight=2,0.5", "--weight must be from 1"),
        ("--vary time-limit=1,2", "with its unit"),
        ("--vary weight=2,2", "weight=2 twice"),
        ("--vary ties=oldest,last", "unknown"),
        ("--vary elite=1,2", "elite applies to none"),
        ("--vary elite=1,2 --method genetic", "only to --preset classic"),
        ("--vary heuristic=pattern", "would replace the heuristic of astar:misplaced"),
        ("--vary node-limit=5,6 --node-limit 7", "--node-limit cannot be given"),
        ("--runs 2", "--runs above 1 applies only to genetic and annealing"),
        ("--runs 0 --method genetic", "--runs must be from 1"),
        ("--by depth", "distance"),
    ] {
        let ran = tilewise(&format!("compare {options}"), "1 1/0 3\n");
        assert!(
            ran.code == 2 && ran.err.contains(said) && !ran.err.contains("tile 1"),
            "{options}: {ran:?}"
        );
    }
}
