//! How the library's messages name an option: as a flag.

use tilewise::internal::{Message, Setting};

/// `--time-limit`, `--goal snail`.
pub fn flags(message: &Message) -> String {
    message.worded(|Setting { name, value }| {
        let flag = format!("--{}", name.replace('_', "-"));
        value.iter().fold(flag, |flag, value| format!("{flag} {value}"))
    })
}
