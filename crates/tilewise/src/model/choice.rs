//! Enums whose values are chosen by name.

use crate::{Code, Error};

/// Defines an enum whose variants display as, and parse from, the given names. A name after `|`
/// parses too.
macro_rules! choice {
    ($(#[$about:meta])* $kind:ident, $what:literal:
     $($(#[$doc:meta])* $variant:ident = $name:literal $(| $alias:literal)?,)+) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $kind {
            $($(#[$doc])* $variant,)+
        }

        impl $kind {
            /// The names that it displays and parses as.
            pub const NAMES: &[&str] = &[$($name),+];
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(Self::NAMES[*self as usize])
            }
        }

        impl std::str::FromStr for $kind {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<Self, $crate::Error> {
                $($(if name.eq_ignore_ascii_case($alias) {
                    return Ok(Self::$variant);
                })?)+
                Ok([$(Self::$variant),+][$crate::model::choice::position($what, Self::NAMES, name)?])
            }
        }
    };
}

pub(crate) use choice;

/// Where `name`, in any letter case, stands among `names`. `what` is their kind: "method".
pub(crate) fn position(what: &str, names: &[&str], name: &str) -> Result<usize, Error> {
    let cause = || format!("unknown {what} {name:?}: choose from {}", names.join(", "));
    let position = names.iter().position(|known| known.eq_ignore_ascii_case(name));
    position.ok_or_else(|| Error::new(Code::BadOption, cause()))
}
