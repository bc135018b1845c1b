//! The other names of directions, with north at the top.

const LONGEST_NAME: usize = "north - east".len();

/// The language's name for each direction, its initials, its compass word and that word's initials.
const NAMES: [[&str; 4]; 8] = [
    ["right", "r", "east", "e"],
    ["down", "d", "south", "s"],
    ["left", "l", "west", "w"],
    ["up", "u", "north", "n"],
    ["down_right", "dr", "southeast", "se"],
    ["down_left", "dl", "southwest", "sw"],
    ["up_left", "ul", "northwest", "nw"],
    ["up_right", "ur", "northeast", "ne"],
];

/// The language's name for the direction that is meant: `up_right` for `North-East`.
pub fn direction_meant(typed: &str) -> Option<&'static str> {
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let plain = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
    // A dash at either end may be a minus sign.
    if typed.trim_matches(['-', '_']) != typed {
        return None;
    }
    let word = plain(typed);
    NAMES.iter().find(|names| names.iter().any(|name| plain(name) == word)).map(|names| names[0])
}

/// Whether a word is a move a letter, as `RRDD` is. `NE` is a diagonal even where there are none.
pub fn is_run(word: &str) -> bool {
    let is_spelled_from = |letters: &str| word.chars().all(|c| letters.contains(c.to_ascii_lowercase()));
    is_spelled_from("rdlu")
        || is_spelled_from("→↓←↑↘↙↖↗")
        || (is_spelled_from("eswn") && direction_meant(word).is_none())
}
