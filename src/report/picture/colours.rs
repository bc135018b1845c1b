//! The colours of a picture that stands alone, which are those of a page's light theme.

pub const PAPER: &str = "#ffffff";
pub const INK: &str = "#1c232b";
pub const FAINT: &str = "#5b6570";
pub const LINE: &str = "#56616e";
pub const GOOD: &str = "#187a45";
pub const GOOD_FILL: &str = "#e2f6e9";
pub const BAD: &str = "#b3261e";
pub const WALL: &str = "#39434f";
pub const START: &str = "#2563c9";
pub const ICE: &str = "#d9f3fb";
pub const ROUGH: &str = "#c9a36b";
pub const VISITED: &str = "#a9cdf5";
pub const FRONTIER: &str = "#ffd54a";
pub const DISCARDED: &str = "#c3c8ce";
pub const PATH: &str = "#e2531b";

/// From pale yellow at 0 to deep orange at 1.
pub fn of_distance(share: f64) -> String {
    let [red, green, blue] =
        [(255.0, 214.0), (244.0, 80.0), (190.0, 20.0)].map(|(near, far)| (near + share * (far - near)) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
