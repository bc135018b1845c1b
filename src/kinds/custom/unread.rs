//! What is drawn on a grid, but means nothing to its rules.

use std::collections::HashSet;

use itertools::Itertools;

use crate::diagnostic::words::listed;
use crate::diagnostic::{Code, Diagnostic, SourceId, Span};
use crate::drawing::{Grid, Point, TextId, characters};
use crate::expr::{Lowered, Lowerer, Node, Type, Value};
use crate::syntax::ast::{File, StatementKind};
use crate::syntax::{Literal, literals, written_string};

/// Only call this once the rules are lowered, and before anything that is no rule.
pub fn check_drawing_is_read(lowerer: &mut Lowerer) -> Lowered<()> {
    let Some(keyword) = grid_keyword(lowerer.file).filter(|_| lowerer.is_sound()) else { return Ok(()) };
    let grid = lowerer.grid(keyword)?;
    if !lowerer.asked.walls && has_inner_line(&grid) {
        return Err(unread_lines(keyword).into());
    }
    if lowerer.file.is_drawing_replaced && !lowerer.asked.any_symbol {
        check_symbols(lowerer, &grid)?;
    }
    Ok(())
}

pub fn grid_keyword(file: &File) -> Option<Span> {
    let grid =
        file.statements.iter().find(|statement| matches!(statement.kind, StatementKind::Grid(_)))?.span;
    Some(grid.source.span(grid.start()..grid.start() + "grid".len()))
}

fn has_inner_line(grid: &Grid) -> bool {
    let (height, width) = grid.dimensions();
    let parts = |cell, next: (usize, usize), side| {
        next.0 < height && next.1 < width && grid.is_fenced(Point::at(cell), side)
    };
    let [right, down] = [(0, 1), (1, 0)].map(Point::at);
    grid.has_lines()
        && (0..height).cartesian_product(0..width).any(|(row, column)| {
            parts((row, column), (row, column + 1), right) || parts((row, column), (row + 1, column), down)
        })
}

fn unread_lines(keyword: Span) -> Diagnostic {
    let help = "a line stops only a move that asks for it: `move go(d in directions) if not wall(me, d) { me += d }`; \
                if the lines only rule a table, draw the cells without them";
    Diagnostic::new(Code::NoRole, "the drawing has lines between its cells, but no rule reads them")
        .at(keyword, "its lines would stop nothing")
        .help(help)
}

/// A level in another notation would otherwise be solved as if those cells were bare floor.
fn check_symbols(lowerer: &Lowerer, grid: &Grid) -> Lowered<()> {
    let mut named: HashSet<String> = HashSet::from([" ".into()]);
    let mut ranges = vec![];
    for literal in literals_in_rules(lowerer) {
        match literal {
            Literal::Range(range) => ranges.push(range),
            Literal::Text(text) => {
                // A matrix's own items may stand among any punctuation.
                let words = text.split(|c: char| !c.is_alphanumeric() && !"-.".contains(c));
                named.extend(words.flat_map(|word| grid.drawing.symbols_in(word)));
                named.extend(characters(&text));
            }
        }
    }
    let is_named = |symbol: &TextId| {
        let symbol = symbol.to_string();
        let character = symbol.chars().exactly_one().ok();
        named.contains(&symbol) || character.is_some_and(|it| ranges.iter().any(|range| range.contains(&it)))
    };
    let strangers = grid.symbols.iter().copied().filter(|symbol| !is_named(symbol)).collect_vec();
    let Some(cell) = grid.cells_with(&strangers).next().and_then(|cell| cell.within(grid.dimensions()))
    else {
        return Ok(());
    };
    let strangers = strangers.iter().map(TextId::to_string).collect_vec();
    let shown = listed(strangers.iter().map(|symbol| format!("`{symbol}`")), "or");
    let first = written_string(&strangers[0]);
    let help = format!(
        "write the level in the puzzle's own characters, or give this one a rule; \
         if it is only floor, say so with `draw \" \" at cells({first})`"
    );
    Err(Diagnostic::new(Code::NoRole, format!("the puzzle says nothing of {shown}, which this drawing has"))
        .at(grid.drawing.cell_span(cell), "no rule names it")
        .help(help)
        .into())
}

/// With the file's own drawing, and the texts that its parameters are set to.
fn literals_in_rules(lowerer: &Lowerer) -> Vec<Literal> {
    let mut found = vec![];
    for statement in lowerer.file.statements.iter().filter(|it| it.span.source == SourceId::MAIN) {
        let written = lowerer.sources.text(statement.whole_span());
        match &statement.kind {
            StatementKind::Title(_) => continue,
            StatementKind::Grid(_) if !written.contains("\"\"\"") => continue,
            StatementKind::Param(param) => {
                if let Some(Value::Scalar(Type::Text, Node::Const(text))) = lowerer.value_at(param.name.span)
                {
                    found.push(Literal::Text(TextId(*text).to_string()));
                }
            }
            _ => {}
        }
        found.extend(literals(written));
    }
    found
}
