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
pub const PATH: &str = "#e2531b";
