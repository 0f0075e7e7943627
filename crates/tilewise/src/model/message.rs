//! A sentence for the user, in which each front end spells the options its own way.

use std::fmt;
use std::ops::Add;

/// An option that a message names, perhaps with a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// As in [`Options`](crate::Options): `time_limit`.
    pub name: &'static str,
    /// As the command line takes it: `snail`.
    pub value: Option<String>,
}

/// The option called `name`, for a message.
pub fn setting(name: &'static str) -> Setting {
    Setting { name, value: None }
}

impl Setting {
    /// The option with this value.
    #[must_use]
    pub fn to(self, value: impl fmt::Display) -> Self {
        Self { value: Some(value.to_string()), ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Setting(Setting),
    /// How to get further by means of options. The sentence is whole without it.
    Advice(Message),
}

/// Text and [`Setting`]s, joined with `+`. It displays as a Rust programmer should read it.
///
/// ```
/// use tilewise::internal::{Message, setting};
///
/// let message = Message::from("the shape is unclear").advice(": give " + setting("size").to("3x2"));
/// assert_eq!(message.to_string(), "the shape is unclear: give `size` 3x2");
/// assert_eq!(message.worded(|option| format!("--{}", option.name)), "the shape is unclear: give --size");
/// assert_eq!(message.without_advice().to_string(), "the shape is unclear");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

impl Message {
    /// Adds what the user could do about it with options, led by its own punctuation.
    #[must_use]
    pub fn advice(mut self, advice: impl Into<Self>) -> Self {
        self.0.push(Part::Advice(advice.into()));
        self
    }

    /// For a reader who cannot set options.
    #[must_use]
    pub fn without_advice(&self) -> Self {
        Self(self.0.iter().filter(|part| !matches!(part, Part::Advice(_))).cloned().collect())
    }

    /// The text, with each option as `spell` writes it.
    pub fn worded(&self, spell: fn(&Setting) -> String) -> String {
        let length = |part: &Part| if let Part::Text(text) = part { text.len() } else { 32 };
        let mut words = String::with_capacity(self.0.iter().map(length).sum());
        for part in &self.0 {
            match part {
                Part::Text(text) => words += text,
                Part::Setting(setting) => words += &spell(setting),
                Part::Advice(advice) => words += &advice.worded(spell),
            }
        }
        words
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|Setting { name, value }| match value {
            Some(value) => format!("`{name}` {value}"),
            None => format!("`{name}`"),
        }))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting)])
    }
}

impl<T: Into<Self>> Add<T> for Message {
    type Output = Self;

    fn add(mut self, rest: T) -> Self {
        self.0.append(&mut rest.into().0);
        self
    }
}

impl<T: Into<Message>> Add<T> for Setting {
    type Output = Message;

    fn add(self, rest: T) -> Message {
        Message::from(self) + rest
    }
}

impl Add<Setting> for &str {
    type Output = Message;

    fn add(self, setting: Setting) -> Message {
        Message::from(self) + setting
    }
}
