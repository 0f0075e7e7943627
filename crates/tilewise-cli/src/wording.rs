//! How the library's messages name an option: as a flag.

use tilewise::{Message, Setting};

/// `--time-limit`, `--goal snail`.
pub fn flags(message: &Message) -> String {
    message.worded(|Setting { name, value }| {
        let (space, value) = value.as_deref().map_or(("", ""), |value| (" ", value));
        ["--", &name.replace('_', "-"), space, value].concat()
    })
}
