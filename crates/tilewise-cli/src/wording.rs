//! How the library's messages name an option: as a flag, or for a player, who has no options.

use tilewise::internal::{Message, Setting};

/// `--time-limit`, `--goal snail`.
pub fn flags(message: &Message) -> String {
    message.worded(|Setting { name, value }| {
        let flag = format!("--{}", name.replace('_', "-"));
        value.iter().fold(flag, |flag, value| format!("{flag} {value}"))
    })
}

/// Without advice, and in words where an option itself is named: `the seed`, `the snail goal`.
#[cfg(feature = "serve")]
pub fn plain(message: &Message) -> String {
    message.without_advice().worded(|Setting { name, value }| {
        let name = name.replace('_', " ");
        value.as_ref().map_or(format!("the {name}"), |value| format!("the {value} {name}"))
    })
}
