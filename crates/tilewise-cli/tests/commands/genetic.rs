//! The genetic method's options, and `--history`.

use std::fs;

use crate::program::{Ran, Sandbox};

const BOARD: &str = "2 3 4/1 5 0/7 6 8";

fn genetic(sandbox: &Sandbox, options: &str) -> Ran {
    genetic_on(BOARD, sandbox, options)
}

fn genetic_on(board: &str, sandbox: &Sandbox, options: &str) -> Ran {
    let command = ["solve", board, "--method", "genetic", "--json"];
    sandbox.run(&command.into_iter().chain(options.split_whitespace()).collect::<Vec<_>>(), "")
}

#[test]
fn senseless_parameters_are_refused_by_name() {
    let sandbox = Sandbox::new();
    for (options, message) in [
        ("--population 1", "--population must be from 2"),
        ("--crossover-rate 2", "--crossover-rate must be from 0 to 1, not 2"),
        ("--mutation-rate -0.1", "--mutation-rate must be from 0 to 1"),
        ("--mutation-rate NaN", "--mutation-rate must be from 0 to 1"),
        ("--generations 0", "--generations must be at least 1"),
        ("--genome-length 0", "--genome-length must be from 1"),
        ("--islands 0", "--islands must be from 1"),
        ("--population 1000000 --memory-limit 10MiB", "beyond the memory limit"),
        ("--islands 1024 --memory-limit 1MiB", "of 1.0 MiB: lower --islands"),
        ("--elite 3", "--elite does not apply to the preset tuned"),
        ("--fitness placed", "only to --preset classic"),
        ("--without cancelling", "only to --preset classic"),
        ("--preset classic --islands 2", "--islands does not apply to the preset classic"),
        ("--preset classic --without clearing", "only to --preset tuned"),
        ("--preset classic --elite 150", "must be from 0 to 149"),
        ("--preset classic --crossover one-point --segment-bits 4", "needs --crossover segment"),
    ] {
        let ran = genetic(&sandbox, options);
        assert!(ran.code == 2 && ran.err.contains(message), "{options}: {ran:?}");
    }
}

#[test]
fn every_option_changes_the_run() {
    let sandbox = Sandbox::new();
    let both = "population 20,generations 2,genome-length 14,fitness manhattan,crossover-rate 0,mutation-rate 1";
    let classic = "selection roulette,selection tournament,crossover one-point,segment-bits 99,mutation-bits 50,mutation-growth 99,elite 1,without cancelling";
    let tuned = "islands 1,without clearing,without reversal,without inheritance";
    // On an easy board, `tuned` finds only one solution, and has nothing to cross it with.
    let hard = "8 6 7/2 5 4/3 0 1";
    for (preset, own, board) in [("classic", classic, BOARD), ("tuned", tuned, hard)] {
        let history = |options: String| {
            genetic_on(board, &sandbox, &format!("--seed 2 --history h.csv {options}"));
            fs::read_to_string(sandbox.path("h.csv")).unwrap()
        };
        let usual = history(format!("--preset {preset}"));
        assert_eq!(history(format!("--preset {preset}")), usual);
        for option in both.split(',').chain(own.split(',')) {
            assert_ne!(history(format!("--preset {preset} --{option}")), usual, "{option}");
        }
    }
}

#[test]
fn the_history_has_a_row_for_each_generation() {
    let sandbox = Sandbox::new();
    let report = &genetic(&sandbox, "--preset classic --seed 2 --history h.csv").json()[0];
    let text = fs::read_to_string(sandbox.path("h.csv")).unwrap();
    let rows: Vec<_> = text.lines().collect();
    assert_eq!(rows[0], "generation,best_fitness,mean_fitness,diversity,best_length");
    assert_eq!(report["generations"], rows.len() - 2);
    assert!(rows[1].starts_with("0,") && rows[1].ends_with(','));
    let last: Vec<f64> =
        rows[rows.len() - 1].split(',').map(|cell| cell.parse().unwrap()).collect();
    assert_eq!((last[1], Some(last[4])), (440.0, report["length"].as_f64()));
}

#[test]
fn a_history_that_cannot_be_written_is_an_error_and_a_refused_run_keeps_the_old_one() {
    let sandbox = Sandbox::new();
    for path in ["missing/h.csv", "."] {
        assert_eq!(genetic(&sandbox, &format!("--history {path}")).code, 4);
    }
    fs::write(sandbox.path("h.csv"), "old").unwrap();
    assert_eq!(sandbox.run(&["solve", BOARD, "--history", "h.csv"], "").code, 2);
    assert_eq!(
        genetic(&sandbox, "--history h.csv --population 9999999 --memory-limit 1MiB").code,
        2
    );
    assert_eq!(fs::read_to_string(sandbox.path("h.csv")).unwrap(), "old");
}
