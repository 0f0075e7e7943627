//! Times and amounts of memory, written with their units.

use std::time::Duration;

/// What a text was taken for.
#[derive(Clone, Debug)]
pub struct Understood<T> {
    pub value: T,
    /// For the user, who may well have meant something else.
    pub note: Option<String>,
}

/// A time with its unit. The error is advice for the user.
pub fn duration(text: &str) -> Result<Understood<Duration>, &'static str> {
    let value = humantime::parse_duration(text)
        .map_err(|_| "write a time with its unit, such as 500ms, 10s or 2m")?;
    let is_digit = |character: char| character.is_ascii_digit();
    let words: Vec<_> = text.split_whitespace().collect();
    let cause = if text.contains('M') {
        Some("M is months, and m is minutes")
    } else if words.windows(2).any(|two| two[0].ends_with(is_digit) && two[1].starts_with(is_digit))
    {
        Some("a space does not end a number")
    } else {
        None
    };
    let shown = humantime::format_duration(value);
    let note = cause.map(|cause| format!("the time {text} is read as {shown}: {cause}"));
    Ok(Understood { value, note })
}

/// An amount of memory with its unit. The error is advice for the user.
pub fn bytes(text: &str) -> Result<Understood<u64>, &'static str> {
    let value = match text.parse::<bytesize::ByteSize>() {
        Ok(amount) if text.ends_with(char::is_alphabetic) => amount.as_u64(),
        _ => return Err("write an amount with its unit, such as 512MiB or 4GiB"),
    };
    // `4gb` is only lazy, but `4Gb` is how gigabits are written.
    let looks_like_bits = text.ends_with('b') && text.contains(char::is_uppercase);
    let note = looks_like_bits
        .then(|| format!("the amount {text} is read as {value} bytes: b is bytes, not bits"));
    Ok(Understood { value, note })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_required_and_counted() {
        for (text, millis) in [("1.5s", 1500), ("2m", 120_000), ("1m 30s", 90_000), ("2 ms", 2)] {
            let Understood { value, note } = duration(text).unwrap();
            assert_eq!((value, note), (Duration::from_millis(millis), None));
        }
        for (text, amount) in [("512MiB", 512 << 20), ("2GB", 2_000_000_000), ("3kb", 3000)] {
            let Understood { value, note } = bytes(text).unwrap();
            assert_eq!((value, note), (amount, None));
        }
        assert!(duration("10").is_err() && bytes("512").is_err() && bytes("-1GiB").is_err());
    }

    #[test]
    fn a_surprising_reading_has_a_note() {
        for (text, reading) in [("2M", "2months"), ("1h 3M", "3months 1h"), ("1 30s", "2m 10s")] {
            let note = duration(text).unwrap().note.unwrap();
            assert!(note.contains(&format!("read as {reading}:")), "{note}");
        }
        assert!(bytes("8Mb").unwrap().note.unwrap().contains("8000000 bytes"));
    }
}
