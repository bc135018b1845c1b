//! Blank lines, and rows of another length than the rest.

use itertools::Itertools;

use super::{Drawing, Hints, Shape, is_end};
use crate::diagnostic::words::counted;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Fault};

pub fn checked(mut drawing: Drawing, hints: &Hints) -> Result<Drawing, Fault> {
    if matches!(drawing.shape, Shape::Lines(_)) {
        return Ok(drawing);
    }
    drop_blank_lines(&mut drawing)?;
    if !hints.is_grid && drawing.shape != Shape::Matrix {
        trim_overhang(&mut drawing)?;
    }
    Ok(drawing)
}

/// A blank line may be a row of open ground, a slip, or the gap between two drawings.
fn drop_blank_lines(drawing: &mut Drawing) -> Result<(), Fault> {
    let is_blank =
        |row: usize| drawing.lines[row].is_empty() && drawing.width_with_blanks(row) < drawing.width;
    let (blank, drawn): (Vec<_>, Vec<_>) = (0..drawing.height()).partition(|&row| is_blank(row));
    let Some(&first) = blank.first() else { return Ok(()) };
    let parts = drawn.chunk_by(|above, below| above + 1 == *below).map(<[usize]>::len).collect_vec();
    let is_double_spaced = parts.iter().all(|&height| height == 1);
    let starts = drawn.iter().map(|&row| drawing.texts(row).filter(|&cell| cell == "S").count());
    // Parts of one height may be the floors of a maze.
    let is_one_drawing = is_double_spaced || !parts.iter().all_equal() && starts.sum::<usize>() == 1;
    let edge = |row: usize| drawing.texts(row).next().filter(|cell| !cell.trim().is_empty());
    let is_walled = drawn.len() > 2
        && drawn.iter().all(|&row| drawing.widths[row] == drawing.width)
        && drawn.iter().filter(|&&row| edge(row) != edge(0)).count() <= 2
        && is_wall(drawing, 0);
    let has_floor = || drawing.tally().keys().any(|symbol| !is_end(symbol) && symbol != "#");
    let may_be_floor =
        drawing.shape != Shape::Matrix && (drawing.has_blank_cell() || !has_floor()) && !is_walled;
    if is_one_drawing && !may_be_floor {
        drawing.keep(drawn);
        return Ok(());
    }
    let or_row = if may_be_floor { ", or draw each row in quotes if it is open ground" } else { "" };
    let help = format!("keep one drawing to a file; if this is one, remove the line{or_row}");
    let error = Diagnostic::new(Code::Blank, "this blank line may part two drawings, or be a slip");
    Err(error.at(drawing.row_span(first), "nothing is drawn here").help(help).into())
}

/// Whether a row is one symbol, but for a way in and a way out.
fn is_wall(drawing: &Drawing, row: usize) -> bool {
    let wall = drawing.texts(row).find(|cell| !cell.trim().is_empty());
    let gaps = drawing.texts(row).filter(|&cell| Some(cell) != wall).count();
    gaps <= 2 && gaps * 2 < drawing.widths[row]
}

/// In a maze with an outer wall, to fill the other rows up to one that sticks out would open a way round.
fn trim_overhang(drawing: &mut Drawing) -> Result<(), Fault> {
    let (model, last) = (drawing.model_row(), drawing.height() - 1);
    let usual = drawing.widths[model];
    let is_indented = |row| drawing.texts(row).next() == Some(" ");
    if last > 1
        && drawing.widths[0] < usual
        && !is_indented(0)
        && (1..=last).all(is_indented)
        && is_wall(drawing, last)
    {
        return Err(drawing.ragged_row(0, model, "maze").into());
    }
    let rows_of = |width| drawing.widths.iter().positions(|&own| own == width).collect_vec();
    let (even, longest) = (rows_of(usual), rows_of(drawing.width));
    if usual == drawing.width
        || even.len() * 2 <= drawing.height()
        || !is_wall(drawing, 0)
        || !is_wall(drawing, last)
    {
        return Ok(());
    }
    let row = longest[0];
    let open_ends = even.iter().filter(|&&row| drawing.texts(row).last() != drawing.texts(0).last()).count();
    let is_exit =
        matches!(drawing.texts(row).skip(usual.max(1) - 1).collect_vec()[..], [" ", mark] if is_end(mark));
    if is_exit && open_ends == 0 || longest.len() > 1 && (open_ends < 2 || drawing.width > usual + 1) {
        return Ok(());
    }
    if longest.len() > 1 || usual == 0 || !drawing.texts(row).all_equal() || !drawing.has_blank_cell() {
        return Err(drawing.ragged_row(row, model, "maze").into());
    }
    drawing.lines[row].end = drawing.cell_span((row, usual - 1)).end();
    drawing.measure();
    // Another that sticks out is more than a slip.
    match drawing.widths.iter().position(|&width| width > usual) {
        Some(other) => Err(drawing.ragged_row(other, model, "maze").into()),
        None => Ok(()),
    }
}

impl Drawing {
    pub fn short_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.height()).filter(|&row| self.widths[row] < self.width)
    }

    /// Whether the blanks that stand after the short rows make up their length, or were stripped tabs.
    pub fn blanks_fill_short_rows(&self) -> bool {
        self.short_rows().all(|row| self.width_with_blanks(row) >= self.width)
            || self.separator == '\t' && self.has_blank_cell()
    }

    /// Whether any rows that are short can be put down to an editor, which strips trailing spaces.
    pub fn may_have_lost_spaces(&self) -> bool {
        self.blanks_fill_short_rows() || self.shape != Shape::Matrix && self.has_blank_cell()
    }

    pub(super) fn has_blank_cell(&self) -> bool {
        (0..self.height()).any(|row| self.texts(row).any(|cell| cell.trim().is_empty() && cell != "\t"))
    }

    /// How many cells a row has, counting the blanks that stand after it.
    fn width_with_blanks(&self, row: usize) -> usize {
        let blanks =
            self.source.text()[self.lines[row].end..].bytes().take_while(|&byte| byte == b' ').count();
        self.widths[row] + if self.shape == Shape::Blocks { blanks } else { 0 }
    }

    /// The first of the commonest width.
    fn model_row(&self) -> usize {
        let counts = self.widths.iter().counts();
        (0..self.height()).rev().max_by_key(|&row| (counts[&self.widths[row]], self.widths[row])).unwrap_or(0)
    }

    /// An error for each row that is not of the commonest width. `noun` is what the drawing is of.
    pub fn ragged_rows(&self, noun: &str) -> Vec<Diagnostic> {
        let model = self.model_row();
        let usual = counted(self.widths[model], "cell");
        let ragged = (0..self.height()).filter(|&row| self.widths[row] != self.widths[model]);
        if self.shape == Shape::Matrix && model > 1 && ragged.clone().eq(0..model) {
            let error = Diagnostic::new(Code::Ragged, "these lines look like a header, not like rows")
                .at(self.row_span(0).to(self.row_span(model - 1)), "of another length");
            return vec![
                error.help(format!("remove them, or give each {usual}")).also(self.row_span(model), usual),
            ];
        }
        ragged.take(Diagnostics::MOST).map(|row| self.ragged_row(row, model, noun)).collect()
    }

    fn ragged_row(&self, row: usize, model: usize, noun: &str) -> Diagnostic {
        let usual = counted(self.widths[model], "cell");
        let how = if self.widths[row] < self.widths[model] { "short" } else { "long" };
        let may_be_header = row == 0 && self.shape == Shape::Matrix;
        let or_header = if may_be_header { "; if this line is a header or a size, remove it" } else { "" };
        Diagnostic::new(Code::Ragged, format!("this row of the {noun} is too {how}"))
            .at(self.row_span(row), counted(self.widths[row], "cell"))
            .help(format!("every row needs {usual}{or_header}"))
            .also(self.row_span(model), usual)
    }
}
