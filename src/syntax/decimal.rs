//! Decimals, as whole numbers of their last place.

use crate::diagnostic::words::quoted;

pub const DECIMAL_PLACES: usize = 18;

/// `-2.5`, or `2.5e-01` as programs print it, and whether no digit was lost.
pub fn rounded_decimal(written: &str) -> Option<(i128, bool)> {
    let (mantissa, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
    let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
    let (whole, places) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = whole.bytes().chain(places.bytes());
    if whole.len() + places.len() == 0 || !digits.clone().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let kept = (whole.len() + DECIMAL_PLACES) as i64 + i64::from(exponent.parse::<i16>().ok()?);
    let mut value = 0_i128;
    let mut is_exact = true;
    for (place, digit) in (0..).zip(digits.map(|digit| digit - b'0')) {
        if place < kept {
            value = value.checked_mul(10)?.checked_add(digit.into())?;
        } else {
            value = value.checked_add((place == kept && digit >= 5).into())?;
            is_exact &= digit == 0;
        }
    }
    let zeros = (kept - (whole.len() + places.len()) as i64).max(0) as u32;
    let value = value.checked_mul(10_i128.checked_pow(zeros)?)?;
    Some((if mantissa.starts_with('-') { -value } else { value }, is_exact))
}

/// As a person writes one.
pub fn exact_decimal(written: &str) -> Result<i128, String> {
    match rounded_decimal(&written.replace('_', "")) {
        Some((value, true)) => Ok(value),
        Some((_, false)) => Err(format!("a number here has at most {DECIMAL_PLACES} decimal places")),
        None => Err(format!("`{}` is not a number that fits in 64 bits", quoted(written))),
    }
}

pub fn written_decimal(parts: i128) -> String {
    let digits = format!("{:01$}", parts.abs(), DECIMAL_PLACES + 1);
    let (whole, places) = digits.split_at(digits.len() - DECIMAL_PLACES);
    let sign = if parts < 0 { "-" } else { "" };
    format!("{sign}{whole}.{places}").trim_end_matches('0').trim_end_matches('.').into()
}
