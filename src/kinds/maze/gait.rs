//! The directions that a file names, and the words that stand for a whole set of them.

use super::direction::{Direction, KING, KNIGHT};
use crate::diagnostic::words::choices;
use crate::diagnostic::{Code, Diagnostic, closest};
use crate::expr::Lowered;
use crate::syntax::ast::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gait {
    King,
    /// As a king, but a diagonal costs √2 times as much and cannot cut a corner.
    Octile,
    Knight,
}

impl Gait {
    const ALL: [Self; 3] = [Self::King, Self::Octile, Self::Knight];

    fn name(self) -> &'static str {
        match self {
            Self::King => "king",
            Self::Octile => "octile",
            Self::Knight => "knight",
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|gait| gait.name().eq_ignore_ascii_case(word))
    }

    pub fn directions(self) -> Vec<Direction> {
        match self {
            Self::King | Self::Octile => KING.to_vec(),
            Self::Knight => KNIGHT.to_vec(),
        }
    }
}

pub fn direction(name: &Text, could_be_gait: bool) -> Lowered<Direction> {
    let typed = name.text.to_lowercase();
    if let Some(direction) = KING.into_iter().find(|direction| direction.name == typed) {
        return Ok(direction);
    }
    let unknown = Diagnostic::new(Code::UnknownName, format!("there is no direction called `{}`", name.text))
        .at(name.span, "not a direction");
    if Gait::named(&typed).is_some() {
        return Err(unknown.help(format!("`{typed}` stands alone: `moves {typed}`")).into());
    }
    let mut known = KING.map(|direction| direction.name).to_vec();
    if could_be_gait {
        known.extend(Gait::ALL.map(Gait::name));
    }
    let meant = match typed.as_str() {
        "east" => Some("right"),
        "south" => Some("down"),
        "west" => Some("left"),
        "north" => Some("up"),
        _ => closest(&typed, known.iter().copied()),
    };
    let unknown = unknown.help(format!("it can be {}", choices(&known)));
    match meant {
        Some(meant) => Err(unknown.did_you_mean(name.span, meant).into()),
        None => Err(unknown.into()),
    }
}
