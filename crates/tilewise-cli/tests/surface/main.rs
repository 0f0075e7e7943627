//! The command line's public surface, against its record. Users' scripts rely on every line of the
//! two text files here: add lines for what is new, and change one only with an upgrade step in the changelog.

#[path = "../program/mod.rs"]
mod program;

use std::cmp::Ordering::{Equal, Greater};
use std::collections::BTreeSet;

use program::transcript::{covers, steps};
use program::{Ran, Sandbox, run};

/// A line for `command`, and for each of its options, their choices and defaults, and subcommands.
fn describe(command: &[&str], lines: &mut BTreeSet<String>) {
    let (help, name) = (run(&[&command[1..], &["-h"]].concat(), "").out, command.join(" "));
    lines.insert(name.clone());
    let mut entries = Vec::<(&str, String)>::new();
    for section in help.split("\n\n").filter(|section| !section.starts_with("Examples")) {
        let (title, body) = section.split_once('\n').unwrap_or_default();
        for line in body.lines() {
            match entries.last_mut() {
                Some((_, entry)) if line.starts_with("       ") => {
                    *entry += &line[line.len() - line.trim_start().len() - 1..]
                }
                _ => entries.push((title, line.trim().to_owned())),
            }
        }
    }
    for (title, entry) in &entries {
        let first = entry.split(' ').next().unwrap();
        if *title == "Commands:" && first != "help" {
            describe(&[command, &[first]].concat(), lines);
        } else if first.starts_with("--") {
            let listed = |label| Some(entry.split_once(label)?.1.split_once(']')?.0);
            let value = if entry[first.len()..].starts_with(" <") { " VALUE" } else { "" };
            lines.insert(format!("{name} {first}{value}"));
            for choice in listed("[possible values: ").into_iter().flat_map(|all| all.split(", ")) {
                lines.insert(format!("{name} {first} {choice}"));
            }
            if let Some(default) = listed("[default: ").filter(|words| !words.contains(' ')) {
                lines.insert(format!("{name} {first} defaults to {default}"));
            }
        }
    }
}

#[test]
#[cfg(feature = "serve")]
fn commands_and_options_are_the_recorded_ones() {
    let mut found = BTreeSet::new();
    describe(&["tilewise"], &mut found);
    let judges = run(&["judge"], "").out;
    found.extend(
        judges.lines().map(|line| format!("tilewise judge {}", line.split(' ').next().unwrap())),
    );
    let recorded: BTreeSet<_> = include_str!("options.txt").lines().map(String::from).collect();
    let missing =
        |of: &BTreeSet<String>, from| of.difference(from).cloned().collect::<Vec<_>>().join("\n");
    assert!(recorded.is_subset(&found), "these are gone:\n{}", missing(&recorded, &found));
    assert!(found == recorded, "add these to options.txt:\n{}", missing(&found, &recorded));
}

fn fits(found: &str, recorded: &str) -> bool {
    if recorded.starts_with('{') {
        let recorded = serde_json::from_str(recorded).unwrap();
        return serde_json::from_str(found).is_ok_and(|found| covers(&found, &recorded));
    }
    let Some((start, rest)) = recorded.split_once('*') else { return found == recorded };
    found.strip_prefix(start).is_some_and(|found| {
        (0..=found.len()).any(|skipped| found.get(skipped..).is_some_and(|tail| fits(tail, rest)))
    })
}

#[test]
fn recorded_commands_give_their_output_and_exit_code() {
    let (sandbox, steps) = (Sandbox::new(), steps(include_str!("commands.txt")));
    assert!(steps.len() > 30);
    for mut step in steps {
        let ran = match step.words[..] {
            ["tilewise", ..] => sandbox.run(&step.words[1..], &step.input),
            ["cat", name] => {
                let bytes = std::fs::read(sandbox.path(name)).unwrap();
                Ran { code: 0, out: String::from_utf8_lossy(&bytes).into(), err: String::new() }
            }
            ["write", name] => {
                std::fs::write(sandbox.path(name), &step.input).unwrap();
                continue;
            }
            _ => panic!("unknown command {:?}", step.words),
        };
        let code = step.output.pop_if(|last| last.starts_with("exit ")).unwrap_or("exit 0");
        let (is_whole, found) = (step.output.pop_if(|last| *last == "...").is_none(), ran.lines());
        assert!(
            code == format!("exit {}", ran.code)
                && found.len().cmp(&step.output.len()) == if is_whole { Equal } else { Greater }
                && found.iter().zip(&step.output).all(|(found, recorded)| fits(found, recorded)),
            "{:?}: {ran:?}",
            step.words
        );
    }
}
