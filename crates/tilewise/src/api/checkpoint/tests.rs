use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use super::*;
use crate::engine::genetic::Preset;
use crate::engine::ida::Iteration;
use crate::{Goal, Method, Metric, Move, Scrambler, Solver};

fn task(board: &str) -> Task {
    board.parse::<crate::Arrangement>().unwrap().into()
}

fn scrambles(size: &str, count: usize) -> Vec<Task> {
    let boards = Scrambler::new(size.parse().unwrap(), &Goal::Standard, Some(1)).unwrap();
    boards.take(count).map(Task::from).collect()
}

fn saving(file: &Path, change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options { checkpoint: Some(file.into()), ..Options::default() };
    change(&mut options);
    options
}

fn solve(tasks: &[Task], options: &Options) -> Result<Vec<Report>, Failure> {
    let (tasks, mut reports) = (tasks.iter().map(|task| ((), Ok(task.clone()))), Vec::new());
    Solver::new().solve_many(tasks, options, &(), |(), report| {
        reports.push(report.unwrap());
        ControlFlow::Continue(())
    })?;
    Ok(reports)
}

/// Reports hold their time in nanoseconds, so two are equal only if the second was read back.
#[test]
fn every_kind_of_answer_comes_back_as_it_was() {
    let written = |start, goal: &str| task(start).with_goal(goal.parse::<Goal>().unwrap());
    let mut tasks = scrambles("3x3", 2);
    tasks.extend(["1 2/3 0", "2 1/3 0", "1 2 3 4/5 6 7 8/9 10 0 11"].map(task));
    let changes: [fn(&mut Options); _] = [
        |_| {},
        |it| it.optimal = true,
        |it| it.metric = Some(Metric::Multi),
        |it| it.method = Method::HillClimbing,
        |it| (it.method, it.node_limit) = (Method::Astar, Some(50)),
        |it| (it.method, it.memory_limit) = (Method::Bfs, Some(1 << 20)),
        |it| (it.method, it.genetic.preset) = (Method::Genetic, Some(Preset::Classic)),
        |it| (it.method, it.genetic.genome_length) = (Method::Genetic, Some(2)),
    ];
    let variants = [written("1 0 3/0 2 4", "1 2 3/0 4 0"), written("0 R B/R B B", "R R B/B B 0")];
    let mut runs = Vec::from_iter(changes.map(|change| (&tasks[..], change)));
    let huge = scrambles("30x30", 1);
    runs.extend([(&variants[..], changes[0]), (&huge, |it| it.method = Method::Constructive)]);
    for (tasks, change) in runs {
        let folder = tempfile::tempdir().unwrap();
        let options = saving(&folder.path().join("file"), change);
        let first = solve(tasks, &options).unwrap();
        let again = solve(tasks, &options).unwrap();
        for ((first, again), task) in first.iter().zip(&again).zip(tasks) {
            let sent = Checkpoint::answer_of_text(&Checkpoint::answer_text(first), task, &options)
                .unwrap();
            let words = |report: &Report| {
                report.stop.as_ref().map(|it| it.failure.message.worded(|it| it.name.into()))
            };
            let bare = |report: &Report| {
                (words(report), report.lower_bound(), Report { stop: None, ..report.clone() })
            };
            assert_eq!([bare(again), bare(&sent)], [bare(first), bare(first)], "{options:?}");
        }
    }
}

#[test]
fn a_write_that_is_cut_at_any_byte_loses_only_its_own_entry() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    let (tasks, options) = (scrambles("3x2", 3), saving(&file, |it| it.threads = Some(1)));
    solve(&tasks[..1], &options).unwrap();
    let synced = fs::read(&file).unwrap();
    let (whole, bytes) = (solve(&tasks, &options).unwrap(), fs::read(&file).unwrap());
    for end in synced.len()..=bytes.len() {
        let tail = &bytes[synced.len()..end];
        fs::write(&file, [&synced, tail].concat()).unwrap();
        let entries = tail.split_inclusive(|&byte| byte == b'\n');
        let entries = entries.filter(|it| it.starts_with(b"checksum") && it.ends_with(b"\n"));
        let (kept, resumed) = (1 + entries.count() / 2, solve(&tasks, &options).unwrap());
        assert_eq!(resumed[..kept], whole[..kept], "byte {end}");
        assert!(resumed.iter().zip(&whole).all(|(a, b)| a.outcome == b.outcome));
        assert_eq!(solve(&tasks, &options).unwrap(), resumed);
    }
}

#[test]
fn a_changed_or_shortened_file_is_refused_and_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    let proving = saving(&file, |it| it.optimal = true);
    let (old, board) = ("4x4.checkpoint", task("3 9 14 4/15 12 6 11/13 0 8 7/1 2 10 5"));
    let format_1 = fs::read(Path::new("tests/format-1").join(old)).unwrap();
    solve(&scrambles("3x2", 2), &proving).unwrap();
    for (bytes, tasks) in [(fs::read(&file).unwrap(), scrambles("3x2", 2)), (format_1, vec![board])]
    {
        for at in 1..bytes.len() {
            let mut flipped = bytes.clone();
            flipped[at] ^= 0x40;
            for damaged in [&flipped, &bytes[..at]] {
                fs::write(&file, damaged).unwrap();
                assert_eq!(solve(&tasks, &proving).unwrap_err().code, Code::BadOption, "byte {at}");
                assert_eq!(fs::read(&file).unwrap(), damaged);
            }
        }
    }
}

#[test]
fn other_boards_and_other_options_are_refused_and_more_boards_are_not() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    let (tasks, options) = (scrambles("3x3", 4), saving(&file, |_| {}));
    let first = solve(&tasks[..2], &options).unwrap();
    let before = fs::read(&file).unwrap();
    let refusal = |tasks: &[Task], change: fn(&mut Options)| {
        let cause = solve(tasks, &saving(&file, change)).unwrap_err().to_string();
        assert_eq!(fs::read(&file).unwrap(), before);
        cause
    };
    assert!(refusal(&tasks[1..], |_| {}).contains("another board"));
    assert!(refusal(&[&tasks[..1], &tasks[2..]].concat(), |_| {}).contains("at board 2"));
    assert!(refusal(&tasks, |it| it.goal = Goal::BlankFirst).contains("goal"));
    assert!(refusal(&tasks, |it| it.metric = Some(Metric::Heavy)).contains("metric"));
    assert!(refusal(&tasks, |it| it.method = Method::Astar).contains("`method`"));
    assert!(refusal(&tasks, |it| it.node_limit = Some(9)).contains("`node_limit`"));
    let open = Checkpoint::open(&options).unwrap();
    assert!(refusal(&tasks, |_| {}).contains("in use"));
    drop(open);
    assert_eq!(solve(&tasks, &saving(&file, |it| it.threads = Some(1))).unwrap()[..2], first);
}

#[test]
fn answers_that_were_finished_in_any_order_are_found_and_old_proofs_do_not_pile_up() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    let (tasks, options) = (scrambles("3x2", 3000), saving(&file, |it| it.optimal = true));
    let reports = solve(&tasks, &Options { checkpoint: None, ..options.clone() }).unwrap();
    let proof = |index: usize| SavedProof {
        bound: reports[index].lower_bound().unwrap(),
        nodes: [3, 2, 1],
        best: reports[index].solution().map(|it| it.moves().clone()),
        open: vec!["ul".parse().unwrap(); 40],
    };
    for round in 0..4 {
        let checkpoint = Checkpoint::open(&options).unwrap().unwrap();
        for (index, (task, report)) in tasks.iter().zip(&reports).enumerate() {
            checkpoint.begin(index, task, &()).unwrap();
            let was_finished = index % 3 < round;
            assert_eq!(checkpoint.answer(index, task), Ok(was_finished.then(|| report.clone())));
            let expected = (round > 0 && !was_finished).then(|| proof(index));
            assert_eq!(checkpoint.proof(index, task), Ok(expected));
            if !was_finished {
                checkpoint.save_proof(index, &proof(index), &());
            }
            checkpoint.finish(index, Some(report).filter(|_| index % 3 == round), &());
        }
    }
    // Each board has had one to three proofs saved, and those take most of the bytes.
    assert!(fs::read_to_string(&file).unwrap().matches("\nproof ").count() < 1500);
}

#[test]
fn a_saved_proof_keeps_an_unsettled_solution_open() {
    let solution = vec![Move::Up, Move::Left];
    let iteration = Iteration { solution: Some(solution.clone()), ..Iteration::new(1000) };
    let resumed = SavedProof::new(&iteration, None).iteration();
    assert_eq!((resumed.bound, resumed.open), (1000, [Vec::new(), solution].into()));
}
