//! Warnings about what may not have been read as it was meant.

use itertools::Itertools;

use super::numeral::is_numeral;
use super::page::{ByteRange, whole_lines};
use super::plain::gives_size;
use super::sheet::OR_BLOCKS;
use super::{Drawing, Notation, Shape};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Fault};

/// Those that a drawing's own rows give rise to.
pub fn about(drawing: &Drawing) -> Result<Vec<Diagnostic>, Fault> {
    let header = column_numbers(drawing)?.or_else(|| size_row(drawing)).or_else(|| comment_row(drawing));
    let margin = if header.is_none() { margin(drawing) } else { None };
    Ok([header, margin, blank_line(drawing), decimal_commas(drawing)].into_iter().flatten().collect())
}

pub fn two_shapes(read: &Drawing, rival: &Drawing) -> Diagnostic {
    let shape = read.shape.name();
    let other = rival.shape.name();
    let mut help = format!("for {}, write `shape {other}` or give `--shape {other}`", outline(rival));
    if shape != other {
        help += &format!("; `shape {shape}` keeps it as it is");
    }
    Diagnostic::new(Code::TwoShapes, "this drawing could have two shapes")
        .at(read.row_span(0), format!("read as {}", outline(read)))
        .help(help)
}

/// "`matrix`, with 3 rows of 2 cells".
fn outline(drawing: &Drawing) -> String {
    let rows = counted(drawing.height(), "row");
    format!("`{}`, with {rows} of {}", drawing.shape.name(), counted(drawing.width, "cell"))
}

impl Drawing {
    /// What was taken for granted in reading it, a line each. An error may come of any of them.
    pub fn assumptions(&self, error: &Diagnostic) -> Vec<String> {
        let mut lines = vec![];
        if !self.is_blocks() {
            let could_be_blocks = self.shape != Shape::Matrix || self.has_runs_of_digits();
            let otherwise = if could_be_blocks { OR_BLOCKS } else { "" };
            lines.push(format!("the shape was taken to be {}{otherwise}", outline(self)));
        }
        for doubt in self.doubts.iter().filter(|doubt| doubt.span() != error.span()) {
            let line = doubt.span().map_or(0, |span| self.source.line_of(span.start())) + 1;
            let help = doubt.help.as_deref().unwrap_or_default();
            lines.push(format!("line {line}: {}; {help}", doubt.message));
        }
        lines
    }

    fn has_runs_of_digits(&self) -> bool {
        self.notation == Notation::Plain
            && !self.text(self.lines[0].clone()).contains(',')
            && self.cells(0).any(|item| item.len() > 2)
    }
}

/// Whether the blank columns may be its floor: it shows no other, or no two marks stand side by side.
pub fn may_be_blocks(spaced: &Drawing) -> bool {
    let cells = |row| spaced.cells(row).map(|bytes| spaced.text(bytes));
    let has_pair = |row| cells(row).tuple_windows().any(|(left, right)| left != " " && right != " ");
    let is_floor = |cell| !matches!(cell, "#" | "S" | "E" | "G") && (cell != " " || spaced.width > 2);
    let has_floor = |row| cells(row).any(is_floor);
    let has_spaces = spaced.text(spaced.lines[0].clone()).contains(' ');
    has_spaces && (!(0..spaced.height()).any(has_pair) || !(0..spaced.height()).any(has_floor))
}

/// The cells of a row that are not blank, if they are all numbers.
fn numbers(drawing: &Drawing, row: usize) -> Option<Vec<usize>> {
    let items = drawing.cells(row).map(|bytes| drawing.text(bytes));
    items.filter(|item| !item.trim().is_empty()).map(|item| item.parse().ok()).collect()
}

fn doubtful_first_row(drawing: &Drawing, could_be: &str, label: &str) -> Diagnostic {
    Diagnostic::new(Code::LikeATitle, format!("this line could be {could_be}, but it is read as a row"))
        .at(drawing.row_span(0), label)
        .help("if it is no row, remove it")
}

fn size_row(drawing: &Drawing) -> Option<Diagnostic> {
    let has_items = matches!(drawing.shape, Shape::Matrix | Shape::Spaced) || drawing.width == 1;
    if !has_items || !gives_size(&numbers(drawing, 0)?, drawing.height() - 1, drawing.width) {
        return None;
    }
    Some(doubtful_first_row(drawing, "the drawing's size", "the size of the rows below"))
}

/// A header as numpy writes it, such as `# 3 3`, above rows of numbers.
fn comment_row(drawing: &Drawing) -> Option<Diagnostic> {
    let line = |row: usize| drawing.text(drawing.lines[row].clone());
    let is_numbers = |row: usize| line(row).chars().all(|c| c.is_ascii_digit() || " \t,".contains(c));
    let is_comment = line(0).strip_prefix("# ").is_some_and(|rest| !rest.contains('#'));
    if !is_comment || drawing.lines.len() < 2 || !(1..drawing.lines.len()).all(is_numbers) {
        return None;
    }
    Some(doubtful_first_row(drawing, "a header", "no other row has a `#`"))
}

/// Pairs such as `0,0 1,0`, each of which is read as two cells.
fn decimal_commas(drawing: &Drawing) -> Option<Diagnostic> {
    if drawing.shape != Shape::Matrix || drawing.notation != Notation::Plain {
        return None;
    }
    let words = drawing.text(drawing.lines[0].clone()).split_whitespace().collect_vec();
    if words.len() < 2 || !words.iter().all(|word| word.contains(',') && is_numeral(word)) {
        return None;
    }
    let warning = Diagnostic::new(Code::TwoShapes, "these commas could be decimal commas")
        .at(drawing.row_span(0), format!("read as {}", outline(drawing)));
    Some(warning.help("if they are, write points instead, or part the numbers by semicolons"))
}

/// A first row that counts the columns. With an empty corner for the rows' numbers, it is surely no row.
fn column_numbers(drawing: &Drawing) -> Result<Option<Diagnostic>, Fault> {
    let counts_up = |numbers: Vec<usize>| {
        numbers.len() > 2
            && numbers[0] <= 1
            && numbers.iter().tuple_windows().all(|(&a, &b)| a.checked_add(1) == Some(b))
    };
    if drawing.shape != Shape::Matrix || drawing.height() < 2 || !numbers(drawing, 0).is_some_and(counts_up) {
        return Ok(None);
    }
    let label = "the numbers of the columns";
    if drawing.cells(0).next().is_some_and(|corner| corner.is_empty()) {
        return Err(Diagnostic::new(Code::Drawing, "this line is a header, not a row")
            .at(drawing.row_span(0), label)
            .help("save the table without its header and its first column, which numbers the rows")
            .into());
    }
    let mut below = (1..drawing.height()).flat_map(|row| drawing.cells(row));
    if below.any(|bytes| drawing.text(bytes).parse::<u64>().is_ok_and(|number| number > 1)) {
        return Ok(None);
    }
    Ok(Some(doubtful_first_row(drawing, "a header", label)))
}

/// An outer row or column of a table that is wholly empty.
fn margin(drawing: &Drawing) -> Option<Diagnostic> {
    if !matches!(drawing.notation, Notation::Table(_)) {
        return None;
    }
    let is_empty_row = |&row: &usize| drawing.cells(row).all(|cell| cell.is_empty());
    let is_empty_column = |&column: &usize| {
        (0..drawing.height()).all(|row| drawing.cells(row).nth(column).is_none_or(|cell| cell.is_empty()))
    };
    let (what, span) = match [0, drawing.height() - 1].into_iter().find(is_empty_row) {
        Some(row) => ("row", drawing.row_span(row)),
        None => ("column", drawing.cell_span((0, [0, drawing.width - 1].into_iter().find(is_empty_column)?))),
    };
    let warning = Diagnostic::new(Code::Blank, format!("this blank {what} at the edge is read as cells"))
        .at(span, format!("the whole {what} is empty"));
    Some(warning.help("if it is only a margin, remove it; if it is open ground, draw a `.` in it"))
}

pub fn blank_line(drawing: &Drawing) -> Option<Diagnostic> {
    if drawing.is_from_program() || drawing.shape == Shape::MovingAi {
        return None;
    }
    let stretch = drawing.lines[0].start..drawing.lines[drawing.lines.len() - 1].end;
    let lines = || whole_lines(drawing.source.text(), stretch.clone());
    let text = |line: &ByteRange| drawing.text(line.clone());
    let is_blank = |line: &ByteRange| text(line).trim_start_matches(' ').is_empty();
    let is_matrix = drawing.shape == Shape::Matrix;
    let may_part = |(above, line): &(ByteRange, ByteRange)| {
        let is_row_of_spaces = !is_matrix && line.len() >= drawing.width;
        let goes_on =
            || text(above).trim_end().ends_with(['[', '{', ',']) && drawing.notation == Notation::Plain;
        is_blank(line) && !is_blank(above) && !is_row_of_spaces && !goes_on()
    };
    let (_, blank) = lines().tuple_windows().find(may_part)?;
    let is_double_spaced =
        || lines().tuple_windows().all(|(above, line)| is_blank(&above) || is_blank(&line));
    if is_matrix && is_double_spaced() {
        return None;
    }
    let (label, otherwise) = if is_matrix {
        ("passed over", "remove the line")
    } else {
        ("read as a row", "fill it or remove it")
    };
    let warning =
        Diagnostic::new(Code::Blank, "this blank line may part two drawings, which are read as one");
    Some(
        warning
            .at(drawing.id.span(blank), label)
            .help(format!("keep one drawing to a file; if this is one, {otherwise}")),
    )
}
