//! Chooses among the ways to read a drawing.
//!
//! The plain reading stands wherever it works, so that a file never changes its meaning; if there is
//! another, it gets a warning. Only where it fails does another take its place, or is a title left out.

use super::notes::Titles;
use super::page::Page;
use super::rivals::{self, Rival};
use super::{Drawing, Shape, ShapeName, doubts, plain};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault, Sources, Span};

pub struct Reader<'a> {
    /// From a `shape` statement.
    pub stated: Option<(ShapeName, Span)>,
    /// Whether a maze's legend accounts for a reading. A grid has none.
    pub suits_legend: Option<&'a dyn Fn(&Drawing) -> bool>,
}

impl Reader<'_> {
    pub fn read(&self, sources: &Sources, span: Span) -> Result<Drawing, Fault> {
        let page = Page::new(sources, span);
        if page.lines.is_empty() {
            return Err(Diagnostic::new(Code::Drawing, "the drawing is empty")
                .at(span, "no rows here")
                .help("draw one row a line, such as `S.#` above `..E`")
                .into());
        }
        let drawing = match self.stated {
            _ if !plain::is_moving_ai(&page) => self.read_among_titles(&page)?,
            Some((shape, statement)) => return Err(not_of_shape(shape, statement)),
            None => plain::moving_ai(&page)?,
        };
        Ceiling::CELLS.check(drawing.height().saturating_mul(drawing.width), span)?;
        Ok(drawing)
    }

    fn works(&self, drawing: &Drawing) -> bool {
        match self.suits_legend {
            Some(suits) => {
                drawing.height().saturating_mul(drawing.width) <= Ceiling::CELLS.most && suits(drawing)
            }
            None => drawing.may_have_lost_spaces(),
        }
    }

    fn read_among_titles(&self, page: &Page) -> Result<Drawing, Fault> {
        let whole = self.read_rows(page);
        let titles = Titles::of(page, whole.as_ref().ok());
        let mut drawing = match whole {
            _ if titles.is_empty() => whole?,
            Ok(mut drawing) if self.works(&drawing) => {
                drawing.doubts.extend(titles.read_as_rows(page));
                drawing
            }
            _ => {
                let mut drawing = self.read_rows(&titles.rest(page)?)?;
                drawing.doubts.extend(titles.left_out(page));
                drawing
            }
        };
        let doubts = doubts::about(&drawing)?;
        drawing.doubts.extend(doubts);
        Ok(drawing)
    }

    fn read_rows(&self, page: &Page) -> Result<Drawing, Fault> {
        let plain = match plain::below_size_line(page, |below| plain::read(below).ok()) {
            Some(drawing) => Ok(drawing),
            None => plain::read(page),
        };
        let rival = match self.rival_below_size_line(page, plain.as_ref().ok()) {
            Some(rival) => Some(rival),
            None => self.rival(page, plain.as_ref().ok()),
        };
        match (self.stated, rival) {
            (Some(stated), rival) => in_stated_shape(page, stated, plain, rival),
            (None, Some(Ok(rival))) if rival.has_decimals => Ok(rival),
            (None, Some(rival)) => self.choose(plain, rival),
            (None, None) => self.or_blocks(page, plain),
        }
    }

    fn rival_below_size_line(&self, page: &Page, plain: Option<&Drawing>) -> Option<Result<Drawing, Fault>> {
        // A matrix that is sound as it stands has dealt with its size.
        if plain.is_some_and(Drawing::is_sound_matrix) {
            return None;
        }
        plain::below_size_line(page, |below| self.rival(below, plain::read(below).ok().as_ref())?.ok())
            .map(Ok)
    }

    fn rival(&self, page: &Page, plain: Option<&Drawing>) -> Option<Result<Drawing, Fault>> {
        Some(rivals::find(page, plain)?.and_then(|rival| match rival {
            Rival::Drawing(drawing) => Ok(drawing),
            Rival::Strings(rows) => self.read_rows(&rows),
        }))
    }

    fn choose(&self, plain: Result<Drawing, Fault>, rival: Result<Drawing, Fault>) -> Result<Drawing, Fault> {
        let Ok(mut plain) = plain else { return rival };
        if !plain.is_quoted && self.works(&plain) {
            if let Ok(rival) = rival
                && rival.widths != plain.widths
                && self.works(&rival)
            {
                plain.doubts.push(doubts::two_shapes(&plain, &rival));
            }
            return Ok(plain);
        }
        // Its fault then lies with the legend, and the rival's errors would mislead.
        let is_rival_worse = !rival.as_ref().is_ok_and(|rival| !rival.is_ragged() || self.works(rival));
        if plain.is_sound_matrix() && is_rival_worse {
            return Ok(plain);
        }
        rival
    }

    /// Lines are blocks to a legend that gives their characters a role, and spaced cells may be blocks far apart.
    fn or_blocks(&self, page: &Page, plain: Result<Drawing, Fault>) -> Result<Drawing, Fault> {
        let may_be_blocks = match &plain {
            Ok(plain) if plain.shape == Shape::Spaced => doubts::may_be_blocks(plain),
            Ok(plain) => matches!(plain.shape, Shape::Lines(_)),
            Err(_) => page.line(0).trim_start().starts_with(['+', 'o', 'O']),
        };
        if !may_be_blocks || self.suits_legend.is_none() {
            return plain;
        }
        let blocks = plain::blocks(page);
        if self.works(&blocks) { self.choose(plain, Ok(blocks)) } else { plain }
    }
}

fn in_stated_shape(
    page: &Page,
    (shape, statement): (ShapeName, Span),
    plain: Result<Drawing, Fault>,
    rival: Option<Result<Drawing, Fault>>,
) -> Result<Drawing, Fault> {
    let mut first_error = None;
    for reading in rival.into_iter().chain([plain]) {
        match reading {
            Ok(drawing) if drawing.shape.name() == shape => return Ok(drawing),
            Ok(_) => {}
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    if shape != ShapeName::Blocks {
        return Err(first_error.unwrap_or_else(|| not_of_shape(shape, statement)));
    }
    Ok(plain::below_size_line(page, |below| Some(plain::blocks(below)))
        .unwrap_or_else(|| plain::blocks(page)))
}

fn not_of_shape(shape: ShapeName, statement: Span) -> Fault {
    Diagnostic::new(Code::Drawing, format!("the drawing does not have the shape `{shape}`"))
        .at(statement, "stated here")
        .help(format!("take this out, or redraw it: {}", shape.description()))
        .into()
}
