//! Ctrl-C, SIGTERM and SIGHUP: what is printed and saved, and how the program ends.

#![cfg(unix)]
// The standard library has no signals and no terminals.
#![allow(unsafe_code)]

mod program;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::ptr::null_mut;
use std::time::Duration;

use libc::{SIGHUP, SIGINT, SIGTERM, c_int};
use program::{PROGRAM, Sandbox};
use serde_json::Value;
use tilewise::Board;

/// No search proves this one within a test's time.
const HARD_5X5: &str = "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0";
const PROVE: &str = "--optimal --checkpoint proof --json --threads 1 --memory-limit 40MiB";

#[derive(Debug, PartialEq)]
enum End {
    Code(i32),
    Signal(c_int),
}

impl From<ExitStatus> for End {
    fn from(status: ExitStatus) -> Self {
        status.code().map_or_else(|| Self::Signal(status.signal().unwrap()), Self::Code)
    }
}

/// Each signal, and the end that it gives without a terminal.
const ENDS: [(c_int, End); 3] =
    [(SIGINT, End::Code(130)), (SIGTERM, End::Signal(SIGTERM)), (SIGHUP, End::Signal(SIGHUP))];

/// Starts `command` with only these signals ignored, whatever the tests have inherited, and with no
/// controlling terminal but this one.
fn start(mut command: Command, ignored: &'static [c_int], terminal: Option<&File>) -> Child {
    let terminal = terminal.map(File::as_raw_fd);
    // SAFETY: between fork and exec it makes nothing but system calls, on a descriptor that is open.
    unsafe {
        command.pre_exec(move || {
            for (signal, _) in ENDS {
                let action = if ignored.contains(&signal) { libc::SIG_IGN } else { libc::SIG_DFL };
                libc::signal(signal, action);
            }
            libc::setsid();
            terminal.map(|terminal| libc::ioctl(terminal, libc::TIOCSCTTY as _, 0));
            Ok(())
        });
    }
    command.spawn().unwrap()
}

/// The side that a person types into, and the side that programs get.
fn terminal() -> (File, File) {
    let (mut keyboard, mut screen) = (0, 0);
    // SAFETY: the call fills in two new descriptors, which nothing else owns.
    unsafe {
        assert_eq!(
            libc::openpty(&mut keyboard, &mut screen, null_mut(), null_mut(), null_mut()),
            0
        );
        (File::from_raw_fd(keyboard), File::from_raw_fd(screen))
    }
}

fn send(child: &Child, signal: c_int) {
    // SAFETY: it takes only numbers.
    assert_eq!(unsafe { libc::kill(child.id() as _, signal) }, 0);
}

/// How it ends, and its lines of JSON.
fn outcome(child: Child) -> (End, Vec<Value>) {
    let output = child.wait_with_output().unwrap();
    let lines = output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
    (output.status.into(), lines.collect())
}

fn next_line(child: &mut Child) -> String {
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

/// Shows that `solve` is under way, with its handlers in place.
fn converse(child: &mut Child) {
    writeln!(child.stdin.as_mut().unwrap(), "1 2/0 3").unwrap();
    assert_eq!(next_line(child), "r");
}

fn wait_until(child: &mut Child, condition: impl Fn() -> bool) {
    while !condition() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn proving(sandbox: &Sandbox) -> Command {
    let mut command = sandbox.command(&["solve", HARD_5X5]);
    command.args(PROVE.split(' '));
    command
}

fn saved(sandbox: &Sandbox, field: &str) -> Vec<String> {
    let text = fs::read_to_string(sandbox.path("proof")).unwrap_or_default();
    text.lines().filter_map(|line| line.strip_prefix(field)).map(String::from).collect()
}

#[test]
fn a_signal_ends_a_wait_for_input() {
    for (signal, end) in ENDS {
        let sandbox = Sandbox::new();
        let mut child = start(sandbox.command(&["solve"]), &[], None);
        converse(&mut child);
        let _open = child.stdin.take();
        send(&child, signal);
        assert_eq!(outcome(child), (end, vec![]));
    }
}

#[test]
fn a_proof_survives_a_kill_and_a_signal_prints_and_saves_the_best_answer() {
    let sandbox = Sandbox::new();
    let mut child = start(proving(&sandbox), &[], None);
    wait_until(&mut child, || {
        !saved(&sandbox, "best ").is_empty() && saved(&sandbox, "open ").len() > 1
    });
    child.kill().unwrap();
    child.wait().unwrap();

    for (signal, end) in ENDS {
        let last = |field| saved(&sandbox, field).pop().unwrap();
        let (bound, best) = (last("bound "), last("best "));
        // The proof is saved again within a second, which shows that the handler is in place.
        let modified = || sandbox.path("proof").metadata().unwrap().modified().unwrap();
        let (before, mut child) = (modified(), start(proving(&sandbox), &[], None));
        wait_until(&mut child, || modified() != before);
        fs::remove_file(sandbox.path("proof")).unwrap();
        send(&child, signal);
        let (ended, answers) = outcome(child);
        assert_eq!(ended, end);
        let moves = answers[0]["moves"].as_str().unwrap();
        let reached = HARD_5X5.parse::<Board>().unwrap().replay(&moves.parse().unwrap()).unwrap();
        assert!(reached.tiles().iter().copied().eq((1..25).chain([0])));
        assert!(answers[0]["lower_bound"].as_u64() >= bound.parse().ok());
        assert!(moves.len() <= best.len());
        assert_eq!(
            (last("best ").as_str(), &answers[0]["stopped_by"]),
            (moves, &"interrupted".into())
        );
    }
}

/// What the program draws on a terminal, until `is_enough` says so or the program ends.
fn shown(mut command: Command, is_enough: impl Fn(&str) -> bool) -> (Child, String) {
    let (mut keyboard, screen) = terminal();
    command.stderr(screen).env("TERM", "xterm");
    let (child, mut text, mut bytes) = (start(command, &[], None), String::new(), [0; 4096]);
    while !is_enough(&text)
        && let Ok(count @ 1..) = keyboard.read(&mut bytes)
    {
        text += &String::from_utf8_lossy(&bytes[..count]);
    }
    std::thread::spawn(move || std::io::copy(&mut keyboard, &mut std::io::sink()));
    (child, text)
}

#[test]
fn long_work_shows_a_sign_of_life() {
    let sandbox = Sandbox::new();
    let command = "scramble --size 4x4 --metric heavy --distance 600 --time-limit 1m";
    let command = sandbox.command(&Vec::from_iter(command.split(' ')));
    let (mut child, text) = shown(command, |text| text.contains("searching for"));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(text.contains("searching for"), "{text}");
}

#[test]
fn an_answer_that_a_signal_cut_short_says_so_and_is_not_kept() {
    for method in ["auto", "beam", "genetic", "auto --metric multi", "auto --goal rows"] {
        let sandbox = Sandbox::new();
        let board = sandbox.run(&["scramble", "--size", "6x6", "--seed", "1"], "").out;
        let options = format!("--json --effort 1000 --checkpoint proof --method {method}");
        let mut command = sandbox.command(&["solve", board.trim()]);
        command.args(options.split(' '));
        let (child, _) = shown(command, |text| text.contains("bound"));
        send(&child, SIGTERM);
        let answer = outcome(child).1.remove(0);
        let field = if answer["status"] == "solved" { "stopped_by" } else { "code" };
        assert_eq!(answer[field], "interrupted", "{method}: {answer}");
        assert_eq!(saved(&sandbox, "answer "), [""; 0]);
    }
}

#[test]
fn an_inherited_ignore_is_respected() {
    let sandbox = Sandbox::new();
    let mut child = start(sandbox.command(&["solve"]), &[SIGINT, SIGHUP], None);
    for signal in [SIGINT, SIGHUP] {
        converse(&mut child);
        send(&child, signal);
    }
    converse(&mut child);
    assert_eq!(outcome(child).0, End::Code(0));
}

#[test]
fn ctrl_c_kills_a_program_that_shows_on_a_terminal() {
    let (sandbox, (_keyboard, screen)) = (Sandbox::new(), terminal());
    let mut command = sandbox.command(&["solve"]);
    command.stderr(screen);
    let mut child = start(command, &[], None);
    converse(&mut child);
    let _open = child.stdin.take();
    send(&child, SIGINT);
    assert_eq!(outcome(child).0, End::Signal(SIGINT));
}

/// Every stream is redirected, so only the signal shows that there is a terminal.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_answer_and_ends_a_shell_loop() {
    let (sandbox, (mut keyboard, screen)) = (Sandbox::new(), terminal());
    let script =
        format!("for board in '{HARD_5X5}' 1023; do \"$0\" solve \"$board\" {PROVE}; done");
    let mut shell = Command::new("bash");
    shell.args(["-c", &script, PROGRAM]);
    let mut child = start(sandbox.prepare(shell, &[]), &[], Some(&screen));
    wait_until(&mut child, || !saved(&sandbox, "bound ").is_empty());
    keyboard.write_all(b"\x03").unwrap();
    let (end, answers) = outcome(child);
    assert_eq!((end, answers.len()), (End::Signal(SIGINT), 1));
}

/// A program that waits to write a line to a full pipe.
fn stalled(sandbox: &Sandbox) -> Child {
    let mut child = start(sandbox.command(&["scramble", "--size", "1000x1000"]), &[], None);
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

#[test]
fn sigterm_does_not_wait_for_ever_for_a_reader() {
    let mut child = stalled(&Sandbox::new());
    send(&child, SIGTERM);
    assert_eq!(End::from(child.wait().unwrap()), End::Signal(SIGTERM));
}

#[test]
fn a_second_ctrl_c_ends_at_once_but_an_echo_does_not() {
    let mut child = stalled(&Sandbox::new());
    send(&child, SIGINT);
    send(&child, SIGHUP);
    std::thread::sleep(Duration::from_secs(2));
    assert_eq!(child.try_wait().unwrap(), None);
    send(&child, SIGINT);
    assert_eq!(End::from(child.wait().unwrap()), End::Code(130));
}

#[test]
fn compare_prints_its_rows_while_it_waits_for_more_input() {
    let sandbox = Sandbox::new();
    let mut child = start(sandbox.command(&["compare", "--json", "--method", "bfs"]), &[], None);
    let mut input = child.stdin.take().unwrap();
    // When the last line is refused, those well before it have been compared.
    writeln!(input, "{}1 2/3 3", "1 2/0 3\n".repeat(3000)).unwrap();
    let mut errors = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(errors.next().unwrap().unwrap().contains("line 3001"));
    send(&child, SIGTERM);
    let (end, rows) = outcome(child);
    assert_eq!((end, rows[0]["length"].as_f64()), (End::Signal(SIGTERM), Some(1.0)));
}

#[cfg(feature = "serve")]
#[test]
fn a_signal_ends_the_server() {
    for (signal, end) in ENDS {
        let sandbox = Sandbox::new();
        let mut child = start(sandbox.command(&["serve", "--port", "0"]), &[], None);
        assert!(next_line(&mut child).starts_with("http://"));
        send(&child, signal);
        assert_eq!(outcome(child).0, end);
    }
}
