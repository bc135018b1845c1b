//! What to say of a value that is not what is needed.

use super::{Context, Lowerer};
use crate::diagnostic::words::choices;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::drawing::TextId;
use crate::expr::tree::{Node, Value};
use crate::expr::types::Type;

impl Lowerer<'_> {
    pub fn mismatch(&self, wanted: &str, found: &Value, span: Span) -> Diagnostic {
        let message = format!("{wanted} is needed here, but `{}` is {}", self.quote(span), found.describe());
        Diagnostic::new(Code::Type, message).at(span, found.describe())
    }

    /// A mismatch, with a way to convert the value if there is one.
    pub(super) fn wrong_type(&self, found: &Value, wanted: &Type, span: Span) -> Diagnostic {
        let error = self.mismatch(&wanted.describe(), found, span);
        Diagnostic { help: self.how_to_convert(found, wanted, span), ..error }
    }

    pub(super) fn not_constant(&self, span: Span) -> Diagnostic {
        Diagnostic::new(
            Code::NotConstant,
            format!("`{}` depends on the state, but a constant is needed here", self.quote(span)),
        )
        .at(span, "not known until the search runs")
        .help(
            "use numbers and parameters; to choose by the state, run over the whole range and add an `if`, \
             as in `any(i in 1..n if i < x: …)` or `all(p in grid if box[p]: …)`",
        )
    }

    pub(super) fn how_to_convert(&self, value: &Value, wanted: &Type, span: Span) -> Option<String> {
        let text = self.quote(span);
        match (value, wanted) {
            (Value::Crowd(_) | Value::Family(_) | Value::Member(..), Type::Condition) => {
                Some(match self.context {
                    Context::State => format!("name a side: `{text} on right`"),
                    _ => format!("write `{text} present`"),
                })
            }
            (Value::Grid(_), _) => Some("pick one cell, as in `grid[0, 0]`".into()),
            (Value::Varying(_), _) => Some(format!("take `top({text})`, `len({text})` or `{text}[1]`")),
            (Value::List(list), _) => {
                let first =
                    list.indices.values().next().map_or("1".into(), |index| list.indices.kind.written(index));
                Some(format!("pick one element, as in `{text}[{first}]`"))
            }
            (_, Type::Enum(declared)) => Some(format!("it can be {}", choices(&declared.values))),
            (Value::Scalar(kind, node), _) => conversion(&text, kind, node, wanted),
            _ => None,
        }
    }
}

/// `text` is how the value is written.
fn conversion(text: &str, kind: &Type, node: &Node, wanted: &Type) -> Option<String> {
    use Type::*;
    Some(match (kind, node.constant(), wanted) {
        (Number, Some(number @ (0 | 1)), Condition) => {
            format!("write `{}`; or, after an `or`, compare again: `x == 2 or x == {text}`", number != 0)
        }
        (Number, Some(_), Condition) => format!("compare something with it, as in `x == 1 or x == {text}`"),
        (Number, None, Condition) => format!("compare it with something, as in `{text} > 0`"),
        (Condition, Some(truth), Number) => format!("write `{truth}`"),
        (Condition, None, Number) => format!("write `if {text} then 1 else 0`"),
        (Number, _, Point | Direction) => {
            "a point is a row and a column, such as `(0, 1)`, or a direction".into()
        }
        (Number, Some(number), Text) => format!("a text stands in quotes: `\"{number}\"`"),
        (Point | Direction, _, Number) => format!("take one part of it: `row({text})` or `column({text})`"),
        (Point, _, Text) => format!("what is drawn there is `grid[{text}]`"),
        (Text, Some(id), Number) if TextId(id).number().is_none() && text.starts_with('"') => {
            format!(
                "texts have no order; a range of them is written `t in \"a\"..\"z\"`, and a code point `code({text})`"
            )
        }
        (Text, _, Number) => {
            format!("`number({text})` reads its digits, and `code({text})` gives its code point")
        }
        (Text, _, Point | Direction) => format!("the cell drawn with it is `find({text})`"),
        (Text, _, Condition) => format!("compare it with something, as in `{text} != \"#\"`"),
        _ => return None,
    })
}
