//! A page of lines, cut into screen columns, and its errors.

use super::page::{ByteRange, Page, graphemes, is_wide};
use super::pen::{is_box, is_box_bar, is_box_rail, is_rail};
use crate::diagnostic::{Ceiling, Code, Diagnostic, Fault};

/// Follows the name of the shape that was assumed.
pub const OR_BLOCKS: &str = "; if each character is a cell, say `shape blocks` or `--shape blocks`";

pub struct Sheet<'a> {
    pub page: &'a Page<'a>,
    /// With none, any box-drawing character is one, and a post with no wall at it is not drawn.
    post: Option<&'a str>,
}

impl<'a> Sheet<'a> {
    pub fn new(page: &'a Page<'a>) -> Self {
        Self { page, post: None }
    }

    pub fn with_posts(page: &'a Page<'a>, post: &'a str) -> Self {
        Self { page, post: Some(post) }
    }

    pub fn is_post(&self, symbol: &str) -> bool {
        self.post.map_or(is_box(symbol) || matches!(symbol, "" | "·" | "+"), |post| symbol == post)
    }

    pub fn is_rail(&self, symbol: &str) -> bool {
        is_rail(symbol) || self.post.is_none() && is_box_rail(symbol)
    }

    pub fn is_bar(&self, symbol: &str) -> bool {
        matches!(symbol, "|" | "│") || self.post.is_none() && is_box_bar(symbol)
    }

    /// A line's characters by column. A wide one takes two, and a short line is filled with nothing.
    pub fn symbols(&self, line: usize, right_edge: usize) -> Result<Vec<ByteRange>, Fault> {
        let text = self.page.text();
        let end = self.page.lines[line].end;
        let mut symbols = vec![];
        for bytes in graphemes(text, self.page.lines[line].clone()) {
            symbols.push(bytes.clone());
            if is_wide(&text[bytes.clone()]) {
                symbols.push(bytes.end..bytes.end);
            }
        }
        if let Some(beyond) = symbols.get(right_edge + 1)
            && !text[beyond.start..end].trim().is_empty()
        {
            return Err(self.error(beyond.start..end, "this sticks out past the last post"));
        }
        Ceiling::CELLS.check(right_edge.saturating_mul(self.page.lines.len()), self.page.line_span(0))?;
        symbols.resize(right_edge + 1, end..end);
        Ok(symbols)
    }

    /// The one character among a cell's marks, or else an empty range at `start`.
    pub fn content<'m>(
        &self,
        mut marks: impl Iterator<Item = &'m ByteRange>,
        start: usize,
    ) -> Result<ByteRange, Fault> {
        let symbol = |bytes: &ByteRange| &self.page.text()[bytes.clone()];
        let first = marks.next().cloned().unwrap_or(start..start);
        if self.is_bar(symbol(&first)) {
            return Err(self.error(first, "this `|` is not below a post"));
        }
        match marks.find(|&other| symbol(other) != symbol(&first)) {
            Some(second) => Err(self.error(second.clone(), "a cell holds one character")),
            None => Ok(first),
        }
    }

    pub fn stray_among_posts(&self, bytes: ByteRange) -> Fault {
        let symbol = &self.page.text()[bytes.clone()];
        if !self.is_post(symbol) && symbol.starts_with(char::is_alphanumeric) {
            self.mark_in_wall(bytes)
        } else {
            self.error(bytes, "this row of posts does not line up with the top one")
        }
    }

    pub fn mark_in_wall(&self, bytes: ByteRange) -> Fault {
        let help = "move it into a cell, between the posts; or leave a blank, \
                    since two gaps in the outer wall are the way in and the way out";
        self.error_with_help(bytes, "this stands where a wall or a gap belongs", help)
    }

    pub fn error(&self, bytes: ByteRange, message: &str) -> Fault {
        let help = "rows of posts such as `+--+  +` alternate with rows of cells such as `|  |  |`";
        self.error_with_help(bytes, message, help)
    }

    fn error_with_help(&self, bytes: ByteRange, message: &str, help: &str) -> Fault {
        Diagnostic::new(Code::Drawing, message)
            .at(self.page.id.span(bytes), "here")
            .also(self.page.line_span(0), "the top row sets the columns")
            .help(format!("{help}\nthe shape was taken to be `lines`{OR_BLOCKS}"))
            .into()
    }
}
