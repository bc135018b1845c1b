//! A drawing read by its plain look, with no regard to its legend.

use itertools::Itertools;

use super::lines::Posts;
use super::page::{Page, graphemes};
use super::{Drawing, Notation, Shape, matrix};
use crate::diagnostic::{Code, Diagnostic, Fault};

pub fn read(page: &Page) -> Result<Drawing, Fault> {
    let page = page.dedented();
    if let Some(rows) = matrix::rows(page.text(), &page.lines, page.id)? {
        return Ok(Drawing::matrix(&page, rows, Notation::Plain));
    }
    let shape = match Posts::find(&page)? {
        Some(posts) => Shape::Lines(posts),
        None if is_spaced(&page) => Shape::Spaced,
        None => Shape::Blocks,
    };
    Ok(Drawing::new(&page, shape))
}

pub fn blocks(page: &Page) -> Drawing {
    Drawing::new(&page.dedented(), Shape::Blocks)
}

fn is_spaced(page: &Page) -> bool {
    let text = page.text();
    let mut between =
        page.lines.iter().flat_map(|line| graphemes(text, line.clone()).skip(1).step_by(2)).peekable();
    between.peek().is_some() && between.all(|bytes| text[bytes].trim().is_empty())
}

/// The drawing below the first line, if that line only gives its size.
pub fn below_size_line(page: &Page, read: impl Fn(&Page) -> Option<Drawing>) -> Option<Drawing> {
    let words = page.line(0).trim().split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let size: Vec<usize> = words.take(3).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    if !matches!(size.len(), 1 | 2) || page.lines.len() == 1 || page.is_quoted {
        return None;
    }
    let below = read(&page.without(1, 0))?;
    let could_be_row = below.width == size.len()
        && (size.len() == 1 || matches!(below.shape, Shape::Matrix | Shape::Spaced));
    (!could_be_row && gives_size(&size, below.height(), below.width)).then_some(below)
}

/// In either order, or as one number for both.
pub fn gives_size(numbers: &[usize], height: usize, width: usize) -> bool {
    match *numbers {
        [side] => side == height && side == width,
        [one, other] => (one, other) == (height, width) || (other, one) == (height, width),
        _ => false,
    }
}

pub fn is_moving_ai(page: &Page) -> bool {
    page.line(0).split_whitespace().map(str::to_lowercase).eq(["type", "octile"])
}

pub fn moving_ai(page: &Page) -> Result<Drawing, Fault> {
    let words = |line: usize| page.line(line).split_whitespace().take(3).map(str::to_lowercase).collect_vec();
    let bad_header = |line: usize, message: String| -> Fault {
        Diagnostic::new(Code::Drawing, message)
            .at(page.line_span(line), "in the header")
            .help("a Moving AI map starts with the lines `type octile`, `height H`, `width W` and `map`")
            .into()
    };
    let header = (0..page.lines.len().min(8))
        .find(|&line| words(line) == ["map"])
        .ok_or_else(|| bad_header(0, "this map has no `map` line".into()))?;
    let drawing = Drawing::new(&page.without(header + 1, 0).dedented(), Shape::MovingAi);
    for line in (1..header).filter(|&line| !page.line(line).is_empty()) {
        let (actual, stated) = match &words(line)[..] {
            [name, stated] if name == "height" => (drawing.height(), stated.parse()),
            [name, stated] if name == "width" => (drawing.width, stated.parse()),
            _ => return Err(bad_header(line, "this line does not belong in a map's header".into())),
        };
        if stated != Ok(actual) {
            return Err(bad_header(
                line,
                format!("the header disagrees with the map, where this is {actual}"),
            ));
        }
    }
    if drawing.width == 0 {
        return Err(bad_header(header, "this map has no rows".into()));
    }
    Ok(drawing)
}
