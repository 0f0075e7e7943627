//! Exit codes, and the errors that end a command.

use std::fmt::Display;
use std::io;

use tilewise::{Code, Error, Failure};

use crate::wording::flags;

/// How a command ended, from best to worst: a batch exits with the greatest that applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Answered,
    NotSolved,
    Stopped,
    BadInput,
    System,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::NotSolved => 1,
            Self::BadInput => 2,
            Self::Stopped => 3,
            Self::System => 4,
        }
    }
}

/// A message for the user, and the exit code that goes with it.
#[derive(Clone, Debug)]
pub struct Fatal {
    pub exit: Exit,
    pub message: String,
}

impl Fatal {
    pub fn usage(message: impl Into<String>) -> Self {
        Self { exit: Exit::BadInput, message: message.into() }
    }

    /// For a command that takes no memory limit: the system's limit stops it, and is no bad usage.
    pub fn stopped_by_memory(error: Error) -> Self {
        match error.failure().code {
            Code::MemoryLimit => Self { exit: Exit::Stopped, ..error.into() },
            _ => error.into(),
        }
    }

    /// `action` is what failed: "cannot write out.svg".
    pub fn system(action: impl Display, cause: &io::Error) -> Self {
        Self { exit: Exit::System, message: format!("{action}: {cause}") }
    }
}

impl From<Error> for Fatal {
    fn from(error: Error) -> Self {
        Failure::from(error).into()
    }
}

impl From<Failure> for Fatal {
    fn from(failure: Failure) -> Self {
        let error = failure.worded(flags);
        let exit = match error {
            Error::Input(_) | Error::Options(_) => Exit::BadInput,
            _ => Exit::System,
        };
        Self { exit, message: error.to_string() }
    }
}
