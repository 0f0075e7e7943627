//! Commands written down with their input and output.

use serde_json::Value;

pub struct Step<'a> {
    pub words: Vec<&'a str>,
    pub input: String,
    pub output: Vec<&'a str>,
}

/// `$` starts a command, and `>` a line of its input. The other lines are its output.
pub fn steps(text: &str) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    for line in text.lines() {
        if let Some(command) = line.strip_prefix("$ ") {
            let words = command.split('\'').enumerate().flat_map(|(index, part)| match index % 2 {
                0 => part.split_whitespace().collect(),
                _ => vec![part],
            });
            steps.push(Step { words: words.collect(), input: String::new(), output: Vec::new() });
        } else if let Some(step) = steps.last_mut() {
            match line.strip_prefix('>') {
                Some(input) => step.input += &format!("{input}\n"),
                None => step.output.push(line),
            }
        }
    }
    steps
}

/// Whether `found` has all that was `recorded`, where "#" stands for a number and "*" for a string.
/// An object may have more fields, and an array more items.
pub fn covers(found: &Value, recorded: &Value) -> bool {
    match (found, recorded) {
        (Value::Object(found), Value::Object(recorded)) => recorded
            .iter()
            .all(|(name, value)| found.get(name).is_some_and(|found| covers(found, value))),
        (Value::Array(found), Value::Array(recorded)) => {
            found.len() >= recorded.len() && found.iter().zip(recorded).all(|(a, b)| covers(a, b))
        }
        (Value::Number(_), _) if recorded == "#" => true,
        (Value::String(_), _) if recorded == "*" => true,
        _ => found == recorded,
    }
}
