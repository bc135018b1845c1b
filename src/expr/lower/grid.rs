//! What expressions can ask of the drawing.

use std::sync::Arc;

use hashbrown::HashMap;
use itertools::Itertools;

use super::folds::Term;
use super::{Lowered, Lowerer, NoValue};
use crate::diagnostic::words::{counted, listed};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Span};
use crate::drawing::{Drawing, Grid, Paths, Point, Shape, TextId, characters};
use crate::expr::domain::Domain;
use crate::expr::primitive::Primitive;
use crate::expr::tree::{Node, Value};
use crate::expr::types::Type;
use crate::syntax::ast::Expr;
use crate::syntax::written_string;

/// What has been worked out of the drawing, each when it was first needed: a maze may be huge, and seldom needs any.
#[derive(Default)]
pub struct Answers {
    grid: Option<Arc<Grid>>,
    /// These two are by the string that was given.
    cells: HashMap<TextId, Value>,
    paths: HashMap<TextId, Arc<Paths>>,
}

impl Lowerer<'_> {
    /// `span` is what needs it.
    pub(super) fn read_drawing(&mut self, span: Span) -> Lowered<Arc<Drawing>> {
        self.reads.param = true;
        if self.file.drawing().is_some() || self.file.damage.words.contains("grid") {
            return self.drawing.clone().ok_or(NoValue::Reported);
        }
        let error = Diagnostic::new(Code::Missing, format!("`{}` needs a grid", self.quote(span)))
            .at(span, "this file has none");
        Err(error
            .help("write `grid \"\"\"`, then the rows, then `\"\"\"`; or `grid from \"level.txt\"`")
            .into())
    }

    pub fn grid(&mut self, span: Span) -> Lowered<Arc<Grid>> {
        let drawing = self.read_drawing(span)?;
        let grid = match self.answers.grid.take() {
            Some(grid) => grid,
            None => Grid::new(drawing, self.limits)?.into(),
        };
        Ok(self.answers.grid.insert(grid).clone())
    }

    pub(super) fn point(&mut self, row: Node, column: &Expr, span: Span) -> Lowered<Node> {
        Ok(Node::call(Primitive::Point, row, Some(self.number(column)?), span))
    }

    pub(super) fn wall(&mut self, cell: &Expr, side: &Expr, span: Span) -> Lowered<Node> {
        let function = Primitive::Wall(self.grid(span)?);
        Ok(Node::call(function, self.typed(cell, &Type::Point)?, Some(self.typed(side, &Type::Point)?), span))
    }

    pub(super) fn path_length(&mut self, [from, to, barriers]: [&Expr; 3], span: Span) -> Lowered<Node> {
        let grid = self.grid(span)?;
        let string = self.typed(barriers, &Type::Text)?;
        let string = TextId(self.known(string, barriers.span)?);
        if !self.answers.paths.contains_key(&string) {
            self.spent.flooded_cells += grid.cells.len();
            let paths = Paths::new(grid, &self.texts_in(string, barriers.span)?);
            self.answers.paths.insert(string, paths.into());
        }
        let function = Primitive::PathLength(self.answers.paths[&string].clone());
        self.limits.check()?;
        Ok(Node::call(function, self.typed(from, &Type::Point)?, Some(self.typed(to, &Type::Point)?), span))
    }

    /// The texts that a string stands for, as a set of characters.
    pub(super) fn texts_in(&mut self, string: TextId, span: Span) -> Lowered<Vec<TextId>> {
        let ids = |symbols: Vec<String>| symbols.iter().map(|symbol| TextId::of(symbol)).collect_vec();
        let string = string.to_string();
        let characters = ids(characters(&string));
        let Some(matrix) = self.drawing.clone().filter(|drawing| drawing.shape == Shape::Matrix) else {
            return Ok(characters);
        };
        let items = ids(matrix.symbols_in(&string));
        let grid = self.grid(span)?;
        let any_is_drawn = |texts: &[TextId]| texts.iter().any(|text| grid.symbols.contains(text));
        if !string.contains(',') && !any_is_drawn(&items) && any_is_drawn(&characters) {
            let [several, one] =
                [characters.iter().join(", "), format!("{string},")].map(|it| written_string(&it));
            let error = Diagnostic::new(
                Code::BadValue,
                format!("the matrix has no item {}", written_string(&string)),
            );
            let help =
                format!("in a matrix, commas part the items: `{several}`; for the one item, write `{one}`");
            return Err(error.at(span, "one item, or several?").help(help).into());
        }
        Ok(items)
    }

    /// The cells drawn with any of a string's characters.
    pub(super) fn cells(&mut self, string: &Expr, span: Span) -> Lowered<Value> {
        let grid = self.grid(span)?;
        let text = self.typed(string, &Type::Text)?;
        let text = TextId(self.known(text, string.span)?);
        if let Some(cells) = self.answers.cells.get(&text) {
            return Ok(cells.clone());
        }
        self.limits.check()?;
        let texts = self.texts_in(text, string.span)?;
        let found = grid.cells_with(&texts).take(Ceiling::ELEMENTS.most + 1).map(Point::packed).collect_vec();
        self.spend_elements(found.len(), span)?;
        let cells = Value::constants(&Type::Point, found);
        self.answers.cells.insert(text, cells.clone());
        Ok(cells)
    }

    pub(super) fn find(&mut self, string: &Expr, span: Span) -> Lowered<Value> {
        let Value::List(found) = self.cells(string, span)? else { return Err(NoValue::Reported) };
        let wanted = self.value(string)?.show();
        let wanted = listed(characters(&wanted).iter().map(|symbol| format!("`{symbol}`")), "or");
        let error = match &found.items[..] {
            [only] => return Ok(only.clone()),
            [] => Diagnostic::new(Code::BadValue, format!("no cell of the grid is drawn with {wanted}"))
                .help("draw one, or look for another character"),
            several => {
                let message = format!("{} are drawn with {wanted}, not one", counted(several.len(), "cell"));
                let places = listed(several.iter().map(Value::show), "and");
                Diagnostic::new(Code::BadValue, message)
                    .help(format!("they are {places}; `cells` gives them all"))
            }
        };
        Err(error.at(span, "this needs exactly one").into())
    }

    /// A point, a list of points, or the whole grid. Each comes with the condition under which it is there.
    pub fn points(&mut self, expr: &Expr) -> Lowered<Vec<Term>> {
        let value = match self.value(expr) {
            Err(NoValue::Fault(fault)) => return Ok(vec![(Node::TRUE, Node::Fault(fault))]),
            value => value?,
        };
        match &value {
            Value::Grid(grid) => {
                let cells = Domain::cells(grid.dimensions());
                self.spend_nodes(cells.len(), expr.span)?;
                Ok(cells.values().map(|cell| (Node::TRUE, Node::Const(cell))).collect())
            }
            list if list.is_list_of(&Type::Point) => self.leaves(list, expr.span),
            _ => Ok(vec![(Node::TRUE, self.as_type(value, &Type::Point, expr.span)?)]),
        }
    }
}
