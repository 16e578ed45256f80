//! Numbers as files spell them: with a decimal point or comma, grouped digits, a currency or a percent sign.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::text::plain_typing;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum DecimalMark {
    #[default]
    Point,
    Comma,
}

const GROUPING: [char; 6] = [' ', '\u{A0}', '\u{202F}', '\u{2009}', '\'', '’'];
const SYMBOLS: [char; 8] = ['$', '€', '£', '¥', '￥', '%', ' ', '\u{A0}'];

/// Whether a cell says that there is nothing in it.
pub fn is_missing(text: &str) -> bool {
    ["", "-", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// The number as Rust reads it: no grouping, and a point.
pub fn plain(text: &str, mark: DecimalMark) -> Option<String> {
    let (decimal, grouping) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let text = plain_typing(text);
    let text = text.trim_matches(SYMBOLS);
    // Accountants write a negative number in brackets, or with the sign last.
    let negated =
        text.strip_prefix('-').or(text.strip_suffix('-')).or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
    let size = negated.or(text.strip_prefix('+')).unwrap_or(text).trim_matches(SYMBOLS);
    let (whole, rest) = size.split_at(size.find([decimal, 'e', 'E']).unwrap_or(size.len()));
    let groups: Vec<&str> = whole.split(|character| character == grouping || GROUPING.contains(&character)).collect();
    let is_well_grouped = match &groups[..] {
        // India groups by two above the thousands.
        [first, middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|group| matches!(group.len(), 2 | 3))
                && last.len() == 3
                && (groups.len() != 4 || grouping != '.' || middle.iter().all(|group| group.len() == 3))
        }
        _ => true,
    };
    let sign = if negated.is_some() { "-" } else { "" };
    let plain = format!("{sign}{}{}", groups.concat(), rest.replacen(decimal, ".", 1));
    let is_number = is_well_grouped && !size.starts_with(['-', '+']) && !rest.contains(grouping);
    (is_number && plain.parse().is_ok_and(f64::is_finite)).then_some(plain)
}

/// From 8 to 16 bare digits, as nearly every epoch time is. They are taken eight at a time.
#[inline]
pub fn short_integer(text: &str) -> Option<i64> {
    const ZEROS: u64 = 0x3030_3030_3030_3030;
    const HIGH_HALVES: u64 = 0xF0F0_F0F0_F0F0_F0F0;
    let (head, tail) = (text.as_bytes().first_chunk::<8>()?, text.as_bytes().last_chunk::<8>()?);
    let shared_bits = 8 * 16_usize.checked_sub(text.len())? as u32;
    let eight = |bytes: u64| {
        let are_digits =
            bytes & HIGH_HALVES == ZEROS && bytes.wrapping_add(0x0606_0606_0606_0606) & HIGH_HALVES == ZEROS;
        let twos = (bytes & !HIGH_HALVES).wrapping_mul((10 << 8) + 1) >> 8 & 0x00FF_00FF_00FF_00FF;
        let fours = twos.wrapping_mul((100 << 16) + 1) >> 16 & 0x0000_FFFF_0000_FFFF;
        are_digits.then_some((fours.wrapping_mul((10_000 << 32) + 1) >> 32) as i64)
    };
    // The digits that the head shares with the tail are shifted out of it, and zeros in.
    let own = u64::from_le_bytes(*head).unbounded_shl(shared_bits);
    let high = eight(own | ZEROS.unbounded_shr(64 - shared_bits))?;
    Some(high * 100_000_000 + eight(u64::from_le_bytes(*tail))?)
}

#[inline]
pub fn parse(text: &str, mark: DecimalMark) -> Option<f64> {
    if (1..8).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(text.bytes().fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0')).into());
    }
    let direct = text.parse().ok().filter(|number: &f64| number.is_finite());
    direct.filter(|_| mark == DecimalMark::Point || !text.contains('.')).or_else(|| plain(text, mark)?.parse().ok())
}

/// Its value under whichever mark reads it, for judging what a column holds.
pub fn parse_loosely(text: &str) -> Option<f64> {
    parse(text, DecimalMark::Point).or_else(|| parse(text, DecimalMark::Comma))
}

/// What one cell says of its column's decimal mark.
#[derive(Clone, Copy, PartialEq)]
pub enum Evidence {
    None,
    Proves(DecimalMark),
    /// Like `1,234`: this mark, or a group of thousands.
    Either(DecimalMark),
}

pub fn evidence(text: &str) -> Evidence {
    if !text.contains(['.', ',']) {
        return Evidence::None;
    }
    match (parse(text, DecimalMark::Point), parse(text, DecimalMark::Comma)) {
        (Some(_), None) => Evidence::Proves(DecimalMark::Point),
        (None, Some(_)) => Evidence::Proves(DecimalMark::Comma),
        (Some(_), Some(_)) if text.contains(',') => Evidence::Either(DecimalMark::Comma),
        (Some(_), Some(_)) => Evidence::Either(DecimalMark::Point),
        (None, None) => Evidence::None,
    }
}

/// `floor(number × 10^shift)`, worked out on the digits: a float cannot hold an epoch in nanoseconds.
pub fn scaled(plain: &str, shift: i32) -> Option<i64> {
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((plain, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let power = exponent.parse::<i32>().ok()?.checked_add(shift - fraction.len() as i32)?;
    let factor = 10_i128.checked_pow(power.unsigned_abs())?;
    (if power < 0 { digits.div_euclid(factor) } else { digits.checked_mul(factor)? }).try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::{DecimalMark::*, *};

    #[test]
    fn reads_the_spellings_of_numbers() {
        for (text, mark, expected) in [
            ("1,234.5", Point, Some(1234.5)),
            ("1.234,5", Comma, Some(1234.5)),
            ("1\u{A0}234,5 €", Comma, Some(1234.5)),
            ("-$3.50", Point, Some(-3.5)),
            ("(3.5)", Point, Some(-3.5)),
            ("−３.５", Point, Some(-3.5)),
            ("1,5E+3", Comma, Some(1500.0)),
            ("12%", Point, Some(12.0)),
            ("3,5", Point, None),
            ("3.5", Comma, None),
            ("0,125", Point, None),
            ("inf", Point, None),
            ("--1", Point, None),
        ] {
            assert_eq!(parse(text, mark), expected, "{text}");
        }
    }

    #[test]
    fn short_integers_are_those_that_the_standard_library_reads() {
        for text in [
            "1773536401987",
            "00000000",
            "9999999999999999",
            "17735364:1000",
            "1773536401.00",
            "1/73536401000",
            "17735364é00",
        ] {
            assert_eq!(short_integer(text), text.parse().ok(), "{text}");
        }
    }

    #[test]
    fn scaling_is_exact() {
        assert_eq!(scaled("1773536401.001", 3), Some(1_773_536_401_001));
        assert_eq!(scaled("1773536401999999999", -6), Some(1_773_536_401_999));
        assert_eq!(scaled("1.773536401E+12", 0), Some(1_773_536_401_000));
        assert_eq!(scaled("-0.0005", 3), Some(-1));
        assert_eq!(scaled("1e300", 0), None);
    }
}
