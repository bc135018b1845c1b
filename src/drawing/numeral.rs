//! Numbers as programs and spreadsheets write them.

/// The length of the number that a text starts with, or 0: `-1`, `0.`, `.5`, `1.0e+00`.
fn length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let digits_from =
        |start: usize| bytes.iter().skip(start).take_while(|byte| byte.is_ascii_digit()).count();
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let mut digits = digits_from(sign);
    let mut end = sign + digits;
    if bytes.get(end) == Some(&b'.') {
        let fraction = digits_from(end + 1);
        digits += fraction;
        end += 1 + fraction;
    }
    if digits == 0 {
        return 0;
    }
    if let Some(b'e' | b'E') = bytes.get(end) {
        let exponent = end + 1 + usize::from(matches!(bytes.get(end + 1), Some(b'+' | b'-')));
        if digits_from(exponent) > 0 {
            end = exponent + digits_from(exponent);
        }
    }
    end
}

/// Also `1,5`, as much of the world writes it, C's `1.5f`, and `true` and `false`, which are 1 and 0.
pub fn is_numeral(item: &str) -> bool {
    let has_decimal_comma = || {
        let is_digit = |c: char| c.is_ascii_digit();
        item.contains(',') && item.ends_with(is_digit) && length(&item.replace(',', ".")) == item.len()
    };
    let is_float = || item.contains('.') && item.ends_with('f') && length(item) + 1 == item.len();
    !item.is_empty()
        && (length(item) == item.len()
            || item.len() > 2 && is_float()
            || truth(item).is_some()
            || has_decimal_comma())
}

/// Whether a point or a signed exponent follows a numeral's first digit. `.1` may well be two cells.
pub fn is_decimal(numeral: &str) -> bool {
    numeral.bytes().skip(1).any(|byte| b".,+-".contains(&byte))
}

fn truth(item: &str) -> Option<&'static str> {
    match item {
        "true" | "True" | "TRUE" => Some("1"),
        "false" | "False" | "FALSE" => Some("0"),
        _ => None,
    }
}

/// One spelling for each value: `1.0` and `1e0` are `1`. An integer stays as it is written.
pub fn shortest(item: &str) -> Option<String> {
    if let Some(digit) = truth(item) {
        return Some(digit.into());
    }
    if !is_numeral(item) || !item.contains(['.', ',', 'e', 'E']) {
        return None;
    }
    let value: f64 = item.trim_end_matches('f').replace(',', ".").parse().ok()?;
    // Adding zero makes 0 of -0.
    Some((value + 0.0).to_string())
}
