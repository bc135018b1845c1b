//! From text to rows, and from rows to cells. What a careful person would doubt is an error.

use super::array::{self, Array};
use super::lines::Posts;
use super::page::Page;
use super::spaced::{has_thick_walls, is_doubled, is_spaced, may_be_far_apart};
use super::{
    Drawing, Hints, Shape, ShapeName, header, matrix, moving_ai, notes, outline, ruled, underscores,
};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault, Sources, Span};

pub fn read(sources: &Sources, span: Span, hints: &Hints) -> Result<Drawing, Fault> {
    let page = Page::new(sources, span);
    let drawing = if page.lines.is_empty() {
        return Err(empty(&page));
    } else if moving_ai::is_map(&page) {
        match hints.shape {
            Some((shape, statement)) => return Err(not_of_shape(shape, statement)),
            None => moving_ai::read(&page)?,
        }
    } else {
        read_page(&page, hints)?
    };
    if drawing.width == 0 {
        return Err(empty(&page));
    }
    Ceiling::CELLS.check(drawing.height().saturating_mul(drawing.width), span)?;
    Ok(drawing)
}

fn read_page(page: &Page, hints: &Hints) -> Result<Drawing, Fault> {
    let (page, mut left_out) = notes::strip(page, hints)?;
    let page = match page.between_fences() {
        Some(inside) if inside.lines.is_empty() => return Err(empty(&inside)),
        Some(inside) => {
            let (inside, more) = notes::strip(&inside, hints)?;
            left_out.extend(more);
            inside
        }
        None => page,
    };
    let mut drawing = match header::below_size(&page, hints, |below| read_rows(below, hints))? {
        Some(drawing) => drawing,
        None => read_rows(&page, hints)?,
    };
    drawing.left_out.extend(left_out);
    Ok(drawing)
}

fn empty(page: &Page) -> Fault {
    let error = Diagnostic::new(Code::Drawing, "the drawing is empty")
        .at(page.id.span(page.bytes.clone()), "no rows here");
    error.help("draw one row a line, such as `S.#` above `..E`").into()
}

/// Brackets and quotes say exactly where each row is. Bare lines may have more among them than rows.
fn read_rows(page: &Page, hints: &Hints) -> Result<Drawing, Fault> {
    match array::find(page, hints)? {
        Some(Array::Strings(rows)) => return cut(&rows, hints),
        Some(Array::Items(rows)) => return matrix::of_array(&rows),
        None => {}
    }
    refuse_mixed_indents(page)?;
    let page = ruled::rows(page, hints)?.unwrap_or_else(|| page.dedented());

    let drawing = cut(&header::without_rulers(page), hints)?;
    outline::checked(header::checked(drawing, hints)?, hints)
}

/// A tab is one cell here, but was several on the author's screen. In a table it is an empty field.
fn refuse_mixed_indents(page: &Page) -> Result<(), Fault> {
    let Some(line) = page.line_texts().position(|line| line.starts_with('\t')) else { return Ok(()) };
    let is_spaced = |line: &str| line.starts_with(' ') && !line.contains('\t');
    if !page.line_texts().any(is_spaced) || page.line_texts().any(|line| line.trim_start().contains('\t')) {
        return Ok(());
    }
    let error = Diagnostic::new(Code::Drawing, "a tab indents this row, so its columns cannot be told")
        .at(page.line_span(line), "unlike another row");
    Err(error.help("indent every row with spaces").into())
}

/// Takes the first shape that the rows have, of those that the file allows.
fn cut(page: &Page, hints: &Hints) -> Result<Drawing, Fault> {
    let is_stated = hints.shape.is_some();
    let blocks = || Drawing::new(page, Shape::Blocks);
    let unless_doubtful = |drawing: Drawing, may_be_blocks: bool| {
        if may_be_blocks && !is_stated { Err(two_shapes(&drawing, &blocks())) } else { Ok(drawing) }
    };
    if hints.allows(ShapeName::Matrix)
        && let Some(matrix) = matrix::find(page, hints)?
    {
        let may_be_blocks = matrix::may_be_blocks(&matrix, page, hints);
        return unless_doubtful(matrix, may_be_blocks);
    }
    if hints.allows(ShapeName::Spaced) {
        let spaced = || Drawing::new(page, Shape::Spaced);
        if is_spaced(page) {
            let spaced = spaced();
            let may_be_blocks = !hints.is_grid && may_be_far_apart(&spaced);
            // Between quotes, each blank is there on purpose.
            let is_settled = may_be_blocks && page.is_cropped && !is_stated;
            return if is_settled { Ok(blocks()) } else { unless_doubtful(spaced, may_be_blocks) };
        }
        if is_doubled(page) && (is_stated || !hints.is_grid && has_thick_walls(page)) {
            return unless_doubtful(spaced(), true);
        }
    }
    if hints.allows(ShapeName::Lines) {
        // To a file that names them, the characters of the walls are cells.
        let is_named = || page.line(0).chars().all(|c| " SEG".contains(c) || hints.names(c));
        let posts = Posts::find(page);
        let may_be_data = posts.is_none() && hints.is_grid;
        match posts.or_else(|| Posts::find_boxes(page)).or_else(|| underscores::find(page)) {
            Some(Ok(posts)) => return unless_doubtful(Drawing::new(page, Shape::Lines(posts)), is_named()),
            Some(Err(error)) if is_stated || !may_be_data && !is_named() => return Err(error),
            _ => {}
        }
    }
    match hints.shape {
        Some((shape, statement)) if shape != ShapeName::Blocks => Err(not_of_shape(shape, statement)),
        _ => Ok(blocks()),
    }
}

fn two_shapes(one: &Drawing, other: &Drawing) -> Fault {
    let choice = |drawing: &Drawing| {
        let shape = drawing.shape.name();
        format!(
            "for {}, where {}, write `shape {shape}` or give `--shape {shape}`",
            drawing.size(),
            shape.description()
        )
    };
    Diagnostic::new(Code::TwoShapes, "this drawing could have two shapes")
        .at(one.row_span(0), format!("`{}` or `{}`", one.shape.name(), other.shape.name()))
        .help(format!("{}\n{}", choice(one), choice(other)))
        .into()
}

fn not_of_shape(shape: ShapeName, statement: Span) -> Fault {
    Diagnostic::new(Code::Drawing, format!("the drawing does not have the shape `{shape}`"))
        .at(statement, "stated here")
        .help(format!("take this out, or redraw it: {}", shape.description()))
        .into()
}
