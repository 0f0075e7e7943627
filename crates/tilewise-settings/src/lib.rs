//! Settings as users give them: the cache folder, times and amounts of memory.
//!
//! The command line and the Python package must agree on these, and the library reads no
//! environment. Both require this exact version, so anything here may change in any release.

use std::path::PathBuf;
use std::time::Duration;

use etcetera::BaseStrategy;
use tilewise::Solver;

/// The folder for tables, unless the user has no home.
pub fn cache_folder() -> Option<PathBuf> {
    let named = std::env::var_os("TILEWISE_CACHE").filter(|folder| !folder.is_empty());
    let native = || etcetera::base_strategy::choose_native_strategy().ok();
    named.map(PathBuf::from).or_else(|| Some(native()?.cache_dir().join("tilewise")))
}

/// A solver that stores its tables in that folder.
pub fn solver() -> Solver {
    cache_folder().map_or_else(Solver::new, Solver::with_cache)
}

/// A time with its unit. The error is advice for the user.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    humantime::parse_duration(text)
        .map_err(|_| "write a time with its unit, such as 500ms, 10s or 2m")
}

/// An amount of memory with its unit. The error is advice for the user.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    match text.parse::<bytesize::ByteSize>() {
        Ok(amount) if text.ends_with(char::is_alphabetic) => Ok(amount.as_u64()),
        _ => Err("write an amount with its unit, such as 512MiB or 4GiB"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_required_and_counted() {
        assert_eq!(duration("1.5s"), Ok(Duration::from_millis(1500)));
        assert_eq!(duration("2m"), Ok(Duration::from_secs(120)));
        assert_eq!(bytes("512MiB"), Ok(512 << 20));
        assert_eq!(bytes("2GB"), Ok(2_000_000_000));
        assert!(duration("10").is_err() && bytes("512").is_err() && bytes("-1GiB").is_err());
    }
}
