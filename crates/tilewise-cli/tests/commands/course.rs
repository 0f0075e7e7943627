//! A teacher's commands: homework, its keys, and a class's grades.

use std::collections::HashSet;
use std::fs;

use crate::program::{Sandbox, run};

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn the_commands_of_the_course_page_set_and_grade_homework() {
    let (sandbox, page) = (Sandbox::new(), include_str!("../../../../docs/course.md"));
    let command = |name: &str| {
        let line =
            page.lines().find(|line| line.starts_with(&format!("tilewise {name} "))).unwrap();
        line["tilewise ".len()..].split(" >").next().unwrap().replace('\'', "")
    };
    let homework = sandbox.run(&words(&command("scramble")), "").out;
    assert_eq!(HashSet::<&str>::from_iter(homework.lines()).len(), 30);
    fs::write(sandbox.path("homework.txt"), homework).unwrap();

    let key = sandbox.run(&words(&command("solve")), "");
    assert!(key.lines().iter().map(|moves| moves.len()).eq((4..=13).flat_map(|it| [it; 3])));
    for (number, moves) in (1..).zip(key.lines()) {
        let page = fs::read_to_string(sandbox.path(&format!("key-{number}.html"))).unwrap();
        assert!(page.contains(&format!("Answer: {moves} (")) && !page.contains("left out"));
    }

    // Each student has one more answer than the last that is two moves too long.
    fs::create_dir(sandbox.path("class")).unwrap();
    let names = Vec::from_iter((0..10).map(|student| format!("class/{student}.txt")));
    for (student, name) in names.iter().enumerate() {
        let line = |(nth, moves): (usize, &str)| {
            format!("{moves}{}\n", if nth < student { "ud" } else { "" })
        };
        fs::write(sandbox.path(name), String::from_iter(key.out.lines().enumerate().map(line)))
            .unwrap();
    }
    let table = sandbox.run(&words(&command("grade").replace("class/*.txt", &names.join(" "))), "");
    assert_eq!((table.code, table.lines().len(), &*table.err), (0, 11, ""));
    for (student, row) in table.lines()[1..].iter().enumerate() {
        let expected = [names[student].clone(), (30 - student).to_string(), student.to_string()];
        assert!(row.split_whitespace().take(3).eq(&expected), "{row}");
    }
}

#[test]
fn each_board_of_a_batch_gets_the_files_that_it_would_get_alone() {
    let sandbox = Sandbox::new();
    for (options, files) in [
        ("--method astar", "--steps N.md --tree N.dot --picture N.svg"),
        ("--method bfs", "--trace N.jsonl --steps N.csv"),
        ("--method genetic --preset classic --seed 1", "--history N.csv --plot N.svg"),
    ] {
        let solve = |boards, name| {
            sandbox
                .run(&words(&format!("solve {boards} {options} {}", files.replace('N', name))), "")
        };
        assert_eq!(solve("123046758 113046758 413726058", "{n}").lines()[1], "invalid");
        assert_eq!(solve("413726058", "alone").code, 0);
        for name in files.split(' ').filter(|word| word.starts_with('N')) {
            let read = |stem| fs::read(sandbox.path(&name.replace('N', stem))).ok();
            assert!(read("1").is_some() && read("2").is_none(), "{name}");
            assert!(read("3") == read("alone") && read("3") != read("1"), "{name}");
        }
    }
    fs::write(sandbox.path("b2.txt"), "1203\n0213\n1203\n").unwrap();
    let ran = sandbox.run(&words("solve b2.txt --method bfs --trace b{n}.txt"), "");
    assert!(ran.code == 2 && ran.out == "r\ndr\nr\n" && ran.err.contains("named twice"), "{ran:?}");
    assert_eq!(fs::read(sandbox.path("b2.txt")).unwrap(), b"1203\n0213\n1203\n");
}

#[test]
fn a_bad_file_loses_no_other_and_stays_text() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("=1+1.txt"), "rdr").unwrap();
    fs::write(sandbox.path("binary"), [0x50, 0x4b, 3, 4, 0]).unwrap();
    fs::write(sandbox.path("odd"), "a;=SUM(A1)\x1b]0;x").unwrap();
    let grade =
        |form| sandbox.run(&words(&format!("grade 123046758 gone binary odd =1+1.txt{form}")), "");
    let verdicts =
        Vec::from_iter(grade(" --json").json().into_iter().map(|row| row["verdict"].clone()));
    assert_eq!(verdicts, ["missing", "unreadable", "unreadable", "shortest"]);
    let (csv, table) = (grade(" --csv"), grade(""));
    assert!(csv.code == 2 && csv.lines()[4].starts_with("'=1+1.txt,1,shortest,3,"), "{csv:?}");
    assert!(csv.out.contains(";'=SUM") && !(csv.out + &table.out).contains('\x1b'));
}

#[test]
fn a_bad_board_keeps_its_number_and_loses_no_other() {
    let sandbox = Sandbox::new();
    fs::write(
        sandbox.path("set"),
        "1 2 3/0 4 6/7 5 8\n1 1 3/0 4 6/7 5 8\nSecond part\n1 2 3/4 0 5/7 8 6\n",
    )
    .unwrap();
    for answers in ["rdr\nrdr\nrd", "1. rdr\n3. rd", "rdr\nrd"] {
        let ran = sandbox.run(&words("grade set - --json"), answers);
        let verdicts = Vec::from_iter(ran.json().into_iter().map(|row| row["verdict"].clone()));
        assert_eq!(verdicts, ["shortest", "unreadable", "shortest"], "{answers}");
        assert!(ran.code == 2 && ran.err.contains("line 2: tile 1") && ran.err.contains("line 3"));
    }
}

#[test]
fn the_file_of_the_goal_is_not_written_over() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("1.csv"), "1,2\n3,0\n").unwrap();
    let ran = sandbox.run(&words("solve 1203 --method bfs --goal 1.csv --steps {n}.csv"), "");
    assert!(ran.code == 2 && ran.err.contains("named twice"), "{ran:?}");
    assert_eq!(fs::read(sandbox.path("1.csv")).unwrap(), b"1,2\n3,0\n");
}

#[test]
fn senseless_requests_are_refused_and_repeats_are_noted() {
    for (command, code, said) in [
        ("solve 1203 --steps key.md", 2, "--steps does not apply"),
        ("solve 1203 --undo-moves", 2, "--undo-moves does not apply"),
        ("solve 1203 --method bfs --steps key.pdf", 2, ".md, .csv or .html"),
        ("solve 1203 --method bfs --metric multi --steps key.md", 2, "ordinary"),
        ("solve 1203 0213 --method bfs --steps key.md", 2, "write {n} in its name"),
        ("scramble --distance 5-3", 2, "write 3-5"),
        ("scramble --distance 3-", 2, "4-12"),
        ("scramble --size 3x3 --distance 30-32", 2, "the farthest is 31"),
        ("scramble --size 3x3 --distance 1-2 --count 3", 0, "repeat at distance 1, where only 2"),
        ("grade 1203 - -", 2, "standard input"),
        ("grade 113046758 -", 2, "tile 1"),
    ] {
        let ran = run(&words(command), "");
        assert!(ran.code == code && ran.err.contains(said), "{command}: {ran:?}");
        assert!(code == 0 || matches!(&*ran.out, "" | "invalid\n"), "{command}: {ran:?}");
    }
}
