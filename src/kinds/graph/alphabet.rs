//! Alphabetical order: numbers first, by value, and then names, whatever their letter case.

/// Names that differ only in letter case have the same place.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum PlaceInAlphabet {
    /// The longer number is the greater.
    Number {
        digits: usize,
        value: String,
    },
    Name(String),
}

impl PlaceInAlphabet {
    pub fn of(name: &str) -> Self {
        if !name.bytes().all(|byte| byte.is_ascii_digit()) {
            return Self::Name(name.to_lowercase());
        }
        let value = name.trim_start_matches('0');
        Self::Number { digits: value.len(), value: value.into() }
    }
}
