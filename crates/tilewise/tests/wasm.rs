//! The library where there are no threads, no mapped memory and no clock but JavaScript's.

#![cfg(target_family = "wasm")]

use std::sync::Mutex;
use std::time::Duration;

use tilewise::{Board, Event, Goal, Limit, Method, Observer, Options, Scrambler, Solver};
use wasm_bindgen_test::wasm_bindgen_test;

/// Keeps the names of the tables that were built, and the notes.
#[derive(Default)]
struct Log(Mutex<(Vec<String>, Vec<String>)>);

impl Observer for Log {
    fn event(&self, event: &Event<'_>) {
        let (tables, notes) = &mut *self.0.lock().unwrap();
        match event {
            Event::Building { name, .. } => tables.push((*name).to_owned()),
            Event::Note(note) => notes.push((*note).to_owned()),
            _ => {}
        }
    }
}

#[wasm_bindgen_test]
fn a_4x4_board_is_proven_with_pattern_tables() {
    // The first of Korf's boards (1985), for which Manhattan distance needs 276 million nodes.
    let board: Board = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse().unwrap();
    let (mut options, log) = (Options::default(), Log::default());
    (options.goal, options.threads) = (Goal::BlankFirst, Some(2));
    let report = Solver::new().solve_observed(&board, &options, &log).unwrap();
    let solution = report.solution().unwrap();
    assert_eq!((solution.length(), solution.is_optimal()), (57, true));
    assert!(report.generated < 3_000_000 && report.time > Duration::ZERO, "{report:?}");
    let (tables, notes) = log.0.into_inner().unwrap();
    assert!(tables.iter().any(|name| name.starts_with("4x4 table")) && notes.is_empty());
}

#[wasm_bindgen_test]
fn a_time_limit_stops_a_search() {
    let board = Scrambler::new("5x5".parse().unwrap(), &Goal::Standard, Some(1)).unwrap().board();
    let mut options = Options::default();
    (options.method, options.time_limit) = (Method::Ida, Some(Duration::from_millis(20)));
    assert_eq!(Solver::new().solve(&board, &options).unwrap().limit, Some(Limit::Time));
}
