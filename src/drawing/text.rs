//! What is written in a cell.

use unicode_normalization::UnicodeNormalization;

/// A symbol as it is compared: composed, and without the selector that asks for an emoji.
pub fn normal(symbol: &str) -> String {
    if symbol.trim().is_empty() && symbol != "\t" {
        " ".into()
    } else {
        symbol.nfc().filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}')).collect()
    }
}

pub fn is_number(symbol: &str) -> bool {
    symbol.parse::<i64>().is_ok()
}
