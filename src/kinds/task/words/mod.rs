//! The common shapes of goals and conditions, in plain words. Any other shape gets none, since wrong words are worse.

mod goals;
mod refusals;

pub use goals::goal_in_words;
pub use refusals::unmet_in_words;

use crate::expr::Variables;
use crate::syntax::ast::Comparison;

/// Whether a name is known to stand for something that can be counted, and that may be in the way.
fn is_thing(name: &str) -> bool {
    const THINGS: &str = "apple ball barrel bishop block bomb boulder box brick bulb car card checker chest coin \
        counter crate disc disk door egg flag gem key king knight lamp light marble mine parcel pawn pebble peg \
        piece queen robot rock rook star stone switch tile token torch tree";
    THINGS.split(' ').any(|thing| thing == name)
}

/// Whether a name is known to say how something is.
fn is_quality(name: &str) -> bool {
    const QUALITIES: &str = "active alive black broken clean clear dark dead dirty done empty free frozen full \
        gone held hot lit off on open safe seen taken wet white";
    name.len() > 4 && name.ends_with("ed") || QUALITIES.split(' ').any(|quality| quality == name)
}

/// Whether a name is known to stand for something that is used up.
fn is_supply(name: &str) -> bool {
    const SUPPLIES: &str = "air ammo battery cash charge energy food fuel gas gold health money oxygen power \
        room stamina time water";
    SUPPLIES.split(' ').any(|supply| supply == name) || name.strip_suffix('s').is_some_and(is_thing)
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
