//! Times and amounts of memory, written with their units. A spelling that is easily meant in
//! another way is refused. Each error is advice for the user.

use std::ops::RangeInclusive;
use std::time::Duration;

/// A bare number of bytes below this was probably meant in a larger unit.
const FEWEST_BARE_BYTES: u64 = 1 << 20;

/// A time such as `500ms`, or a sum of several such as `1m 30s`.
pub fn duration(text: &str) -> Result<Duration, String> {
    const ADVICE: &str = "write a time with its unit, such as 500ms, 10s or 2m";
    const TOO_LONG: &str = "it is too long: leave the time limit out to have none";
    let (mut total, mut rest) = (Duration::ZERO, text.trim());
    // The terms are added here, because `humantime` panics where their sum overflows.
    loop {
        let (number, tail) = split_while(rest, |it| it.is_ascii_digit() || it == '.');
        let (unit, tail) = split_while(tail.trim_start(), char::is_alphabetic);
        rest = tail.trim_start();
        if unit == "M" {
            return Err(format!("write {number}m for minutes, or {number}months"));
        } else if unit.is_empty() && rest.starts_with(char::is_numeric) {
            return Err("write each number with its unit, such as 1m 30s".into());
        }
        let term = humantime::parse_duration(&format!("{number}{unit}"));
        let is_huge = matches!(term, Err(humantime::DurationError::NumberOverflow))
            && number.split('.').next().is_some_and(|whole| whole.len() > 9);
        let term = term.map_err(|_| if is_huge { TOO_LONG } else { ADVICE })?;
        total = total.checked_add(term).ok_or(TOO_LONG)?;
        if rest.is_empty() {
            return Ok(total);
        }
    }
}

/// An amount of memory such as `512MiB`.
pub fn bytes(text: &str) -> Result<u64, String> {
    let (number, unit) = split_while(text.trim(), |it| it.is_ascii_digit() || it == '.');
    let unit = unit.trim_start();
    let is_unit = !unit.is_empty() && unit.chars().all(char::is_alphabetic);
    let amount = format!("{number}{unit}").parse::<bytesize::ByteSize>().ok().filter(|_| is_unit);
    let amount = amount.ok_or("write one amount with its unit, such as 512MiB or 4GiB")?;
    // `4gb` is only careless, but `4Gb` is how gigabits are written.
    match unit.strip_suffix('b').filter(|prefix| prefix.contains(char::is_uppercase)) {
        Some(prefix) => Err(format!("a small b means bits: write {number}{prefix}B for bytes")),
        None => Ok(amount.as_u64()),
    }
}

/// A number of bytes that a program gave without a unit. Zero is refused with the other options.
pub fn bare_bytes(count: u64) -> Result<u64, String> {
    match count {
        1..FEWEST_BARE_BYTES => Err(format!(
            "a bare number counts bytes: write the unit, as in '{count}MiB' or '{count}B'"
        )),
        _ => Ok(count),
    }
}

/// The longest start of `text` whose characters are all `accepted`, and the rest.
fn split_while(text: &str, accepted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|it| !accepted(it)).unwrap_or(text.len()))
}

/// A distance such as `12`, or a range of them such as `4-12`.
pub fn distances(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (nearest, farthest) = text.split_once(['-', '–']).unwrap_or((text, text));
    match (nearest.trim().parse(), farthest.trim().parse()) {
        (Ok(nearest), Ok(farthest)) => Ok(nearest..=farthest),
        _ => Err("write a whole number such as 12, or a range such as 4-12".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_required_and_counted() {
        let times = [("1.5s", 1500), ("2m", 120_000), ("1m 30s", 90_000), ("1h2m", 3_720_000)];
        for (text, millis) in times.into_iter().chain([("2 ms", 2), (" 3 min 1 sec ", 181_000)]) {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for (text, amount) in [("512MiB", 512 << 20), ("2 GB", 2_000_000_000), ("3kb", 3000)] {
            assert_eq!(bytes(text), Ok(amount));
        }
        for text in ["10", "", "s", "-1s", "1,5s", "1:30", "1m 30", "1.2.3s", "1e3s"] {
            assert!(duration(text).is_err(), "{text}");
        }
        for text in ["512", "", "-1GiB", "1 30MB", "1,5GB", "1GB 512MB", "1e3MB"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_doubtful_spelling_is_refused_with_the_one_to_use() {
        for (text, advice) in [("2M", "2m "), ("1h 3 M", "3months"), ("1 30s", "1m 30s")] {
            assert!(duration(text).unwrap_err().contains(advice), "{text}");
        }
        assert!(duration("2months").is_ok());
        assert!(bytes("8Mb").unwrap_err().contains("8MB"));
        assert!(bare_bytes(512).unwrap_err().contains("'512MiB'"));
        assert!(bare_bytes((1 << 20) - 1).is_err() && bare_bytes(1 << 20) == Ok(1 << 20));
    }

    #[test]
    fn no_sum_overflows() {
        let most = u64::MAX;
        assert_eq!(duration(&format!("{most}s")), Ok(Duration::from_secs(most)));
        for text in [format!("{most}s 1000ms"), format!("{most}s 1s"), format!("{most}h")] {
            assert!(duration(&text).unwrap_err().contains("too long"), "{text}");
        }
        for unit in ["ns", "us", "ms", "s", "m", "d", "years"] {
            for number in [format!("{most}.999999999"), format!("{most}9"), format!("0.{most}")] {
                let _ = duration(&format!("{number}{unit} {number}{unit}"));
            }
        }
    }
}
