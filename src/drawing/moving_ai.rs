//! The maps of the Moving AI benchmarks, which have a header of their own.

use itertools::Itertools;

use super::page::Page;
use super::{Drawing, Shape};
use crate::diagnostic::{Code, Diagnostic, Fault};

pub fn is_map(page: &Page) -> bool {
    page.line(0).split_whitespace().map(str::to_lowercase).eq(["type", "octile"])
}

pub fn read(page: &Page) -> Result<Drawing, Fault> {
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
    Ok(drawing)
}
