//! Lines of numbers that are no rows: a size, and the numbers of the rows and the columns.

use std::collections::HashSet;

use itertools::Itertools;

use super::page::Page;
use super::{Drawing, Hints, Shape, Square, is_number};
use crate::diagnostic::{Code, Diagnostic, Fault, Span};

const REMOVE_OR_QUOTE: &str = "if it is no part of the drawing, remove it; if it is, write each row in quotes or brackets: `\"S.#\"`, `[0, 1, 2]`";

pub fn left_out(span: Span, what: &str) -> Diagnostic {
    Diagnostic::new(Code::LikeATitle, format!("this line looks like {what}, so it is not read as a row"))
        .at(span, "left out")
        .help("remove it, or draw it like the other rows")
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split([' ', '\t', ',', ';', '|', '"', '[', ']']).filter(|word| !word.is_empty())
}

/// The drawing below the first line, if that line gives its size.
pub fn below_size(
    page: &Page,
    hints: &Hints,
    read: impl Fn(&Page) -> Result<Drawing, Fault>,
) -> Result<Option<Drawing>, Fault> {
    const MOST_NUMBERS: usize = 8;
    let line = page.line(0).trim();
    let written = words(line).take(MOST_NUMBERS + 1).collect_vec();
    let Ok(numbers) = written.iter().map(|word| word.parse()).collect::<Result<Vec<usize>, _>>() else {
        return Ok(None);
    };
    let is_plausible = numbers.iter().take(2).any(|side| (1..page.lines.len()).contains(side));
    if !is_plausible || numbers.len() > MOST_NUMBERS || line.contains(['[', ']']) {
        return Ok(None);
    }
    let Ok(mut below) = read(&page.without(1, 0)) else { return Ok(None) };
    let size = (below.height(), below.width);
    let gives_size = match numbers[..] {
        [side] => side == size.0 && (side == size.1 || line.len() != size.1 && !hints.names_item(line)),
        _ => (numbers[0], numbers[1]) == size || (numbers[1], numbers[0]) == size,
    };
    if !gives_size {
        return Ok(None);
    }
    let has_items = matches!(below.shape, Shape::Matrix | Shape::Spaced) || below.width == 1;
    if has_items && numbers.len() == below.width {
        let symbols = below.tally();
        let has_foreign =
            written.iter().take(2).any(|item| !symbols.contains_key(*item) && !hints.names_item(item));
        let is_square = numbers[0] == numbers[numbers.len().min(2) - 1];
        // Among tiles and costs, any two numbers may come first.
        let is_suspect = match (hints.is_grid, numbers.len()) {
            (true, _) => is_square && has_foreign,
            (false, ..=2) => true,
            (false, _) => is_square || has_foreign && !hints.has_costs,
        };
        if below.height() < 2 || !is_suspect {
            return Ok(None);
        }
        if !has_foreign || hints.takes_any_number() {
            return Err(doubt("this line could be the drawing's size, or its first row", page.line_span(0)));
        }
    }
    if numbers.len() > 2 {
        below.left_out.push(left_out(page.line_span(0), "a size"));
    }
    Ok(Some(below))
}

/// Whether a line is nothing but the labels of columns, if any.
pub fn is_labels(line: &str) -> bool {
    words(line).next().is_none() || counts_up(words(line))
}

/// Whether they count up by one, as `0 1 2`, `A B C` and `V1 V2 V3` do. Digits may start again after 9.
fn counts_up<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let from = |first: usize| {
        let is_next = |(number, label): (usize, &str)| {
            let stem = label.trim_end_matches(|c: char| c.is_ascii_digit());
            let letter = label.as_bytes().first().filter(|_| label.len() == 1).map(u8::to_ascii_uppercase);
            let is_own = |own: usize| own == number || label.len() == 1 && own == number % 10;
            let is_letter = first == 1 && number <= 26 && letter == Some(b'@' + number as u8);
            is_letter || label[stem.len()..].parse().is_ok_and(is_own)
        };
        (first..).zip(labels.clone()).all(is_next)
    };
    labels.clone().nth(1).is_some() && (from(0) || from(1))
}

/// `A,B,C` or `"V1","V2","V3"`; or `sep=;`, which a spreadsheet writes above them.
pub fn names_columns(line: &str) -> bool {
    let is_named =
        words(line).nth(2).is_some() && words(line).all(|word| word.starts_with(char::is_alphabetic));
    is_named && counts_up(words(line)) && !line.starts_with([' ', '\t', ',', ';', '|'])
        || line.starts_with("sep=")
}

/// Without the numbers of its rows and its columns, where an empty corner or a colon shows what they are.
pub fn without_rulers(page: Page) -> Page {
    let is_ruler = |line: &str| {
        let line = if page.bar.is_some() { line.trim_start() } else { line };
        let has_corner = line.starts_with([' ', '\t', ',', ';', '|']) || line.starts_with("\"\"");
        has_corner && (counts_up(words(line)) || counts_up(line.trim().split_inclusive(|_| true)))
    };
    let (top, last) = (page.line(0), page.lines.len() - 1);
    let (is_above, is_below) = (is_ruler(top), last > 0 && is_ruler(page.line(last)));
    let has_header = is_above || is_below;
    let mut rest = page.clone();
    rest.lines = page.lines[usize::from(is_above)..=last - usize::from(is_below && last > 1)].to_vec();

    let mut labels = vec![];
    for line in &mut rest.lines {
        let text = page.text()[line.clone()].trim_start_matches([' ', '"', '[']);
        let text = text.strip_prefix("Row ").or(text.strip_prefix("row ")).unwrap_or(text);
        let after = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        labels.push(&text[..text.len() - after.len()]);
        let after = after.strip_prefix(",]").unwrap_or(after).trim_start_matches('"');
        let parts = |c: char| c == ':' || has_header && ",;|\t".contains(c);
        let spaced = after.strip_prefix(' ').filter(|_| has_header);
        let Some(row) = after.trim_start_matches(' ').strip_prefix(parts).or(spaced) else { return page };
        line.start = line.end - row.len();
    }
    // A chessboard counts from the bottom.
    if !counts_up(labels.iter().copied()) && !counts_up(labels.iter().rev().copied()) {
        return page;
    }
    if top.contains('\t') { Page { is_cropped: true, ..rest } } else { rest.dedented() }
}

/// Leaves out a first row that can only number the columns, and refuses lines that may be no rows.
pub fn checked(mut drawing: Drawing, hints: &Hints) -> Result<Drawing, Fault> {
    if matches!(drawing.shape, Shape::Lines(_)) || drawing.height() < 2 || drawing.width == 0 {
        return Ok(drawing);
    }
    let last = drawing.height() - 1;
    let is_side = |first| numbering(&drawing, (first..=last).map(|row| (row, 0)), hints).is_some();
    let is_top = || numbering(&drawing, (1..drawing.width).map(|column| (0, column)), hints).is_some();
    if !hints.is_grid && (is_side(0) || is_side(1) && is_top()) {
        return Err(doubt("the first column could number the rows, or be cells", drawing.cell_span((0, 0))));
    }
    for row in [last, 0] {
        let span = drawing.row_span(row);
        if is_stray_numbers(&drawing, row, hints) {
            return Err(doubt("these numbers are not like the rows, and are more than their size", span));
        }
        match numbering(&drawing, (0..drawing.width).map(|column| (row, column)), hints) {
            Some(true) if row == 0 => {
                drawing.left_out.push(left_out(span, "a header"));
                drawing.keep(1..=last);
            }
            Some(is_sure) if row == 0 || is_sure => {
                return Err(doubt("this could be a header, or a row", span));
            }
            _ => {}
        }
    }
    Ok(drawing)
}

/// If the cells along an edge may be numbering the rest, whether that is sure.
fn numbering(drawing: &Drawing, edge: impl Iterator<Item = Square> + Clone, hints: &Hints) -> Option<bool> {
    const ENOUGH: usize = 100;
    let drawn = edge.clone().take(ENOUGH).filter_map(|(row, column)| drawing.texts(row).nth(column));
    let numbers = drawn.filter(|cell| !cell.trim().is_empty()).collect_vec();
    let is_falling = drawing.shape != Shape::Matrix && counts_up(numbers.iter().rev().copied());
    if numbers.len() < 3
        || !numbers.iter().all(|cell| is_number(cell))
        || !counts_up(numbers.iter().copied()) && !is_falling
    {
        return None;
    }
    let edge: HashSet<Square> = edge.collect();
    let cells = (0..drawing.height())
        .flat_map(|row| drawing.texts(row).enumerate().map(move |(column, cell)| ((row, column), cell)));
    let rest = cells.filter(|(square, _)| !edge.contains(square)).map(|(_, cell)| cell).counts();
    let foreign = numbers.iter().filter(|number| !rest.contains_key(*number)).collect_vec();
    let are_tiles = foreign.len() == numbers.len() && rest.values().all(|&times| times == 1);
    let are_marks =
        !foreign.is_empty() && !hints.is_grid && foreign.iter().all(|number| hints.names_item(number));
    // Costs and tiles often begin 1, 2, 3, but walls and floors need only two numbers.
    let is_plain =
        !foreign.is_empty() && rest.keys().filter(|symbol| symbol.parse::<f64>().is_ok()).count() <= 2;
    let (is_from_zero, is_parted) = (numbers[0] == "0", drawing.shape == Shape::Matrix);
    let is_doubtful = if hints.is_grid {
        is_parted
            && (is_plain && rest.contains_key("0")
                || is_from_zero && numbers.len() > 3 && !foreign.is_empty())
    } else if hints.has_costs {
        (is_parted || is_from_zero) && numbers.len() > 3 || is_parted && (is_plain || is_from_zero)
    } else {
        is_plain || !is_falling
    };
    (is_doubtful && !are_tiles && !are_marks).then_some(is_plain && !hints.takes_any_number())
}

/// Numbers where the rows have none, such as a start's place.
fn is_stray_numbers(drawing: &Drawing, row: usize, hints: &Hints) -> bool {
    let text = |row: usize| drawing.text(drawing.lines[row].clone());
    let is_numbers =
        |row: &usize| words(text(*row)).all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    if !is_numbers(&row) || text(row).chars().all(|c| c == ' ' || hints.names(c)) {
        return false;
    }
    let others = || (0..drawing.height()).filter(|other| !is_numbers(other));
    let is_whole_row = drawing.widths[row] == drawing.width && drawing.texts(row).all(|cell| cell != " ");
    !is_whole_row
        && others().next().is_some()
        && !others().any(|other| text(other).contains(char::is_numeric))
}

pub fn doubt(message: &str, span: Span) -> Fault {
    Diagnostic::new(Code::Drawing, message).at(span, "here").help(REMOVE_OR_QUOTE).into()
}
