//! A move as a button or a hint words it.

use itertools::Itertools;

use super::Scenery;
use crate::diagnostic::words::{capitalised, spoken};
use crate::drawing::Point;
use crate::expr::Type;
use crate::kinds::task::Move;
use crate::view::{Aim, Piece};

impl Scenery<'_> {
    /// "Pour from 1 to 2". A piece that is carried straight is said to go as it is seen to: "Slide 5 left".
    pub(super) fn label(&self, step: &Move, piece: Option<&Piece>, heading: Option<&str>) -> String {
        const PREPOSITIONS: [&str; 7] = ["from", "to", "by", "at", "on", "onto", "into"];
        let mut statements = self.task.move_statements.iter();
        let Some(statement) =
            statements.find(|statement| statement.head == step.head && !statement.binders.is_empty())
        else {
            return capitalised(&spoken(&step.name));
        };
        // A move called `left` may carry a tile to the right.
        let is_direction = heading.is_some() && Point::named(&statement.name).is_some();
        let verb = if is_direction { "move".into() } else { spoken(&statement.name) };
        let words = match (piece, heading) {
            (Some(piece), Some(heading))
                if piece.text.chars().all(char::is_alphanumeric)
                    && piece.text != "true"
                    && !verb.split(' ').any(|word| word.eq_ignore_ascii_case(&piece.text)) =>
            {
                format!("{verb} {} {heading}", piece.text)
            }
            (_, Some(heading)) => format!("{verb} {heading}"),
            _ if step.aim == Some(Aim::Towards(Point::STAY)) => "stay".into(),
            _ if step.arguments.is_empty() => step.name.clone(),
            _ => {
                let phrase = |(binder, (kind, value)): (&String, &(Type, i64))| {
                    let value = spoken(&kind.show(*value));
                    if PREPOSITIONS.contains(&binder.as_str()) { format!("{binder} {value}") } else { value }
                };
                format!("{verb} {}", statement.binders.iter().zip(&step.arguments).map(phrase).join(" "))
            }
        };
        capitalised(&words)
    }
}
