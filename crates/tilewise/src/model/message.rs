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

/// [`Setting::named`], for the library's own messages.
pub(crate) fn setting(name: &'static str) -> Setting {
    Setting::named(name)
}

impl Setting {
    /// The option called `name`, with no value.
    pub fn named(name: &'static str) -> Self {
        Self { name, value: None }
    }

    /// The option with this value.
    #[must_use]
    pub fn to(self, value: impl fmt::Display) -> Self {
        Self { value: Some(value.to_string()), ..self }
    }
}

/// A stretch of a message's text.
#[derive(Clone, PartialEq, Eq)]
struct Part {
    bytes: usize,
    /// The option that the stretch names, if it is not plain text.
    setting: Option<Setting>,
    /// Advice says how to get further by means of options. The sentence is whole without it.
    is_advice: bool,
}

/// Text and [`Setting`]s, joined with `+`. It displays as a Rust programmer should read it.
///
/// ```
/// use tilewise::{Message, Setting};
///
/// let advice = ": give " + Setting::named("size").to("3x2");
/// let message = Message::from("the shape is unclear").advice(advice);
/// assert_eq!(message.to_string(), "the shape is unclear: give `size` 3x2");
/// assert_eq!(message.worded(|option| format!("--{}", option.name)), "the shape is unclear: give --size");
/// assert_eq!(message.without_advice().to_string(), "the shape is unclear");
/// ```
#[derive(Clone, Default, PartialEq, Eq, derive_more::Debug, derive_more::Display)]
#[debug("{text:?}")]
#[display("{text}")]
pub struct Message {
    text: String,
    /// The stretches of `text`, in order and without gaps.
    parts: Vec<Part>,
}

impl Message {
    fn of_one_part(text: String, setting: Option<Setting>) -> Self {
        Self { parts: vec![Part { bytes: text.len(), setting, is_advice: false }], text }
    }

    fn stretches(&self) -> impl Iterator<Item = (&str, &Part)> {
        self.parts.iter().scan(self.as_str(), |rest, part| {
            let text;
            (text, *rest) = rest.split_at(part.bytes);
            Some((text, part))
        })
    }

    /// The text as it displays.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Adds what the user could do about it with options, led by its own punctuation.
    #[must_use]
    pub fn advice(self, advice: impl Into<Self>) -> Self {
        let mut advice = advice.into();
        advice.parts.iter_mut().for_each(|part| part.is_advice = true);
        self + advice
    }

    /// The same without its advice, for a reader who cannot set options.
    #[must_use]
    pub fn without_advice(&self) -> Self {
        let kept = self.stretches().filter(|(_, part)| !part.is_advice);
        let (text, parts) = kept.map(|(text, part)| (text, part.clone())).unzip();
        Self { text, parts }
    }

    /// The text, with each option as `spell` writes it.
    pub fn worded(&self, spell: fn(&Setting) -> String) -> String {
        let mut words = String::with_capacity(self.text.len());
        for (text, part) in self.stretches() {
            words += part.setting.as_ref().map(spell).as_deref().unwrap_or(text);
        }
        words
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::of_one_part(text, None)
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        let text = match &setting.value {
            Some(value) => format!("`{}` {value}", setting.name),
            None => format!("`{}`", setting.name),
        };
        Self::of_one_part(text, Some(setting))
    }
}

impl<T: Into<Self>> Add<T> for Message {
    type Output = Self;

    fn add(mut self, rest: T) -> Self {
        let mut rest = rest.into();
        self.text += &rest.text;
        self.parts.append(&mut rest.parts);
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
