//! The other names of directions, with north at the top.

const LONGEST_NAME: usize = "north - east".len();

/// The language's name for each direction, and then its initials, its compass word, that word's initials
/// and its arrows.
const NAMES: [&[&str]; 8] = [
    &["right", "r", "east", "e", "→", ">", "➡"],
    &["down", "d", "south", "s", "↓", "v", "⬇"],
    &["left", "l", "west", "w", "←", "<", "⬅"],
    &["up", "u", "north", "n", "↑", "^", "⬆"],
    &["down_right", "dr", "southeast", "se", "↘"],
    &["down_left", "dl", "southwest", "sw", "↙"],
    &["up_left", "ul", "northwest", "nw", "↖"],
    &["up_right", "ur", "northeast", "ne", "↗"],
];

/// The language's name for the direction that is meant: `up_right` for `North-East`.
pub fn direction_meant(typed: &str) -> Option<&'static str> {
    let letters = |name: &'static str| name.chars().filter(|&c| c != '_');
    // A dash at either end may be a minus sign, and `D R` is two moves.
    let is_parted = typed.trim_matches(['-', '_']) != typed || typed.len() <= 5 && typed.contains([' ', '-']);
    if typed.len() > LONGEST_NAME || is_parted {
        return None;
    }
    let word = typed.chars().filter(|c| !" -_".contains(*c)).map(|c| c.to_ascii_lowercase());
    NAMES.iter().find(|names| names.iter().any(|name| letters(name).eq(word.clone()))).map(|names| names[0])
}

/// Whether a word is a move a letter, as `RRDD` is. `NE` is a diagonal even where there are none, and `Wes` a name.
pub fn is_run(word: &str) -> bool {
    let is_spelled_from = |letters: &str| word.chars().all(|c| letters.contains(c));
    is_spelled_from("rdluRDLU")
        || is_spelled_from("→↓←↑↘↙↖↗➡⬇⬅⬆>vV<^")
        || (is_spelled_from("eswn") || is_spelled_from("ESWN")) && direction_meant(word).is_none()
}
