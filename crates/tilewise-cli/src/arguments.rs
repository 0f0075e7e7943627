//! Arguments that start with `-` and are boards, such as `-13425786`.
//!
//! Told to take such values, clap would take every later option for a board too. So each is hidden
//! from it behind a space, which is taken off again.

use std::ffi::OsString;

use clap::builder::{OsStringValueParser, TypedValueParser};

use crate::input::is_board;

/// The program's arguments for `command`, with a space before each board that looks like an option.
pub fn shielded(
    mut arguments: Vec<OsString>,
    command: impl Fn() -> clap::Command,
) -> Vec<OsString> {
    let takes_value = |name: &str| {
        let command = command();
        let mut options = command.get_subcommands().flat_map(clap::Command::get_arguments);
        options.any(|option| option.get_long() == Some(name) && option.get_action().takes_values())
    };
    for index in 2..arguments.iter().take_while(|&argument| argument != "--").count() {
        let Some(text) = arguments[index].to_str().filter(|it| it.starts_with('-')) else {
            continue;
        };
        let next = text.trim_start_matches('-').chars().next();
        let before = arguments[index - 1].to_str().and_then(|before| before.strip_prefix("--"));
        if (next.is_some_and(|next| !next.is_ascii_alphabetic())
            || next.is_some() && !text.starts_with("--") && is_board(text.as_ref()))
            && !before.is_some_and(takes_value)
        {
            arguments[index] = format!(" {text}").into();
        }
    }
    arguments
}

/// Parses an argument that may be [`shielded`], and need not be UTF-8.
pub fn source() -> impl TypedValueParser<Value = OsString> {
    OsStringValueParser::new().map(|argument| match argument.to_str() {
        Some(text) if text.starts_with(" -") && text.len() > 2 => text[1..].into(),
        _ => argument,
    })
}
