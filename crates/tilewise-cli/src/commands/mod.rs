//! One module a command.

pub mod analyse;
pub mod compare;
pub mod grade;
pub mod judge;
pub mod manual;
pub mod scan;
pub mod scramble;
#[cfg(feature = "serve")]
pub mod serve;
pub mod shorten;
pub mod solve;
pub mod tables;
pub mod verify;
