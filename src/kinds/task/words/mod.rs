//! The common shapes of goals and conditions, in plain words. Any other shape gets none, since wrong words are worse.

mod goals;
mod refusals;

pub use goals::goal_in_words;
pub use refusals::unmet_in_words;

use crate::expr::Variables;
use crate::syntax::ast::Comparison;

/// Whether a condition's name, such as `box`, stands for a thing rather than for how something is.
pub fn is_noun(name: &str) -> bool {
    const QUALITIES: [&str; 26] = [
        "lit", "on", "off", "mine", "free", "open", "full", "empty", "seen", "done", "taken", "broken",
        "gone", "alive", "dead", "clean", "dirty", "wet", "black", "white", "active", "safe", "held",
        "frozen", "hot", "dark",
    ];
    let is_word = name.len() > 2 && name.bytes().all(|letter| letter.is_ascii_lowercase());
    is_word
        && !name.ends_with("ed")
        && !name.ends_with("ing")
        && !name.ends_with("es")
        && !QUALITIES.contains(&name)
}

fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// "at most 3". It follows "is" or "must be".
fn relation(variables: &Variables, (slot, comparison, value): (usize, Comparison, i64)) -> String {
    let lead = match comparison {
        Comparison::Equal => "",
        Comparison::NotEqual => "other than ",
        Comparison::Less => "less than ",
        Comparison::AtMost => "at most ",
        Comparison::More => "more than ",
        Comparison::AtLeast => "at least ",
    };
    format!("{lead}{}", variables.domains[slot].kind.show(value))
}
