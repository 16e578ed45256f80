//! Reads a JSON value as a Java value. `None`: it is not one.

use jiff::{
    Timestamp,
    civil::{Date, DateTime, Time},
};
use serde_json::Value;

/// Any value can be text: what is not a string stands as its JSON.
pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The digits as a whole number, and how many of them follow the point.
pub fn decimal(value: &Value) -> Option<(i128, i32)> {
    let text = text(value);
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    if digits.is_empty() || !is_digits(digits) || !is_digits(fraction) || text.ends_with('.') {
        return None;
    }
    Some((format!("{whole}{fraction}").parse().ok()?, fraction.len() as i32))
}

/// The text, if it starts as the pattern does, where `0` is any digit. The parsers alone would take `2024` for a time.
fn shaped<'a>(value: &'a Value, pattern: &str) -> Option<&'a str> {
    let fits = |(byte, wanted): (u8, u8)| if wanted == b'0' { byte.is_ascii_digit() } else { byte == wanted };
    value.as_str().filter(|text| text.len() >= pattern.len() && text.bytes().zip(pattern.bytes()).all(fits))
}

fn has_no_offset(time: &str) -> bool {
    time.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b':' | b'.'))
}

pub fn date(value: &Value) -> Option<Date> {
    shaped(value, "0000-00-00").filter(|text| text.len() == 10)?.parse().ok()
}

pub fn time(value: &Value) -> Option<Time> {
    shaped(value, "00:00").filter(|text| has_no_offset(text))?.parse().ok()
}

pub fn date_time(value: &Value) -> Option<DateTime> {
    shaped(value, "0000-00-00").filter(|text| text.get(11..).is_some_and(has_no_offset))?.parse().ok()
}

/// A time with an offset, or milliseconds since the epoch.
pub fn instant(value: &Value) -> Option<Timestamp> {
    match value.as_i64() {
        Some(time_ms) => Timestamp::from_millisecond(time_ms).ok(),
        None => shaped(value, "0000-00-00")?.parse().ok(),
    }
}
