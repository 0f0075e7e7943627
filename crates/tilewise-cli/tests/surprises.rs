//! Units and names of files that are taken otherwise than a user may expect get a note.

mod program;

use program::Sandbox;

const EASY: &str = "1 2 3/0 4 6/7 5 8";

/// Standard error of a command that succeeds.
fn notes(sandbox: &Sandbox, command: &str) -> String {
    let ran = sandbox.run(&command.split(' ').collect::<Vec<_>>(), EASY);
    assert_eq!(ran.code, 0, "{command}: {ran:?}");
    ran.err
}

#[test]
fn every_command_says_once_how_it_read_a_surprising_unit() {
    let sandbox = Sandbox::new();
    for command in ["solve", "compare", "scramble --size 3x3 --distance 2"] {
        let said = notes(&sandbox, &format!("{command} --time-limit 2M --memory-limit 1Gb"));
        assert_eq!(said.matches("2M is read as 2months").count(), 1, "{said}");
        assert_eq!(said.matches("1Gb is read as 1000000000 bytes").count(), 1, "{said}");
        assert_eq!(notes(&sandbox, &format!("{command} --time-limit 2m --memory-limit 1GB")), "");
    }
}

#[test]
fn a_file_keeps_its_format_and_a_name_that_promises_another_gets_a_note() {
    let trace = "solve --method astar --trace";
    let history = "solve --method genetic --seed 1 --history";
    let checkpoint = "solve --optimal --checkpoint";
    for (command, format, start, misleading, plain) in [
        (trace, "JSON lines", "{\"id\"", ["tree.svg", "t.PNG", "t.json"], ["t.jsonl", "t", "t.1"]),
        (history, "CSV", "generation,", ["h.svg", "h.xlsx", "h.csv.gz"], ["h.CSV", "h", "h.txt"]),
        (
            checkpoint,
            "a checkpoint",
            "tilewise",
            ["p.json", "p.zip", "p.csv"],
            ["p.proof", "p", ".p"],
        ),
    ] {
        let sandbox = Sandbox::new();
        for name in misleading.into_iter().chain(plain) {
            let said = notes(&sandbox, &format!("{command} {name}"));
            let is_noted = said.contains(&format!("note: {name} will hold {format}"));
            assert_eq!(is_noted, misleading.contains(&name), "{name}: {said}");
            assert!(std::fs::read_to_string(sandbox.path(name)).unwrap().starts_with(start));
        }
    }
    assert_eq!(notes(&Sandbox::new(), &format!("{trace} tree.dot")), "");
}
