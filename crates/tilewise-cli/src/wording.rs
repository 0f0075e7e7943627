//! How the library's messages name an option: as a flag, or for a player, who has no options.

use tilewise::internal::{Message, Setting};

/// `--time-limit`, `--goal snail`.
pub fn flags(message: &Message) -> String {
    message.worded(|Setting { name, value }| {
        let flag = format!("--{}", name.replace('_', "-"));
        value.iter().fold(flag, |flag, value| format!("{flag} {value}"))
    })
}

/// Without advice, and in words where an option itself is at fault: `the seed`.
#[cfg(feature = "serve")]
pub fn plain(message: &Message) -> String {
    message.without_advice().worded(|Setting { name, value }| {
        let words = format!("the {}", name.replace('_', " "));
        value.iter().fold(words, |words, value| format!("{words} {value}"))
    })
}
