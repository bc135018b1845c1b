//! The labelled lines of a source, cropped and made printable.
//!
//! miette never crops, passes escape characters on, and counts columns in bytes,
//! so it is shown this excerpt in place of the file.

use std::ops::Range;

use itertools::Itertools;
use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::words::printable;
use super::{Label, Source};

/// Characters kept before a label, and in all.
const LEAD: usize = 70;
const WIDTH: usize = 110;
/// In lines.
const WIDEST_GAP: usize = 4;

#[derive(Debug)]
pub struct Excerpt {
    name: String,
    text: String,
    lines: Vec<Line>,
    pub labels: Vec<LabeledSpan>,
}

#[derive(Debug)]
struct Line {
    number: usize,
    /// The column of the line's first label, in the source.
    column: usize,
    bytes: Range<usize>,
}

impl Excerpt {
    /// The first label is the primary one.
    pub fn new(source: &Source, labels: &[&Label]) -> Self {
        let mut excerpt =
            Self { name: printable(&source.name), text: String::new(), lines: vec![], labels: vec![] };
        let line_of = |label: &Label| source.line_of(label.span.start());
        // Lines that are close are shown as one stretch. Otherwise the primary label's comes first.
        let numbers = match labels.iter().map(|label| line_of(label)).minmax().into_option() {
            Some((first, last)) if last - first <= WIDEST_GAP => (first..=last).collect_vec(),
            _ => labels.iter().map(|label| line_of(label)).collect(),
        };
        for number in numbers {
            let on_line = labels.iter().enumerate().filter(|(_, label)| line_of(label) == number);
            excerpt.add_line(source, number, &on_line.map(|(rank, &label)| (rank == 0, label)).collect_vec());
        }
        excerpt
    }

    fn add_line(&mut self, source: &Source, number: usize, labels: &[(bool, &Label)]) {
        let text = source.text();
        let line = source.line_bytes(number);
        let focus = labels.first().map_or(line.start, |(_, label)| label.span.start());
        let Range { start: from, end: to } = window(text, line.clone(), focus);

        let line_start = self.text.len();
        if from > line.start {
            self.text.push('…');
        }
        let base = self.text.len();
        let shown = |offset: usize| base + printable(&text[from..offset.min(to)]).len();
        for &(primary, label) in labels.iter().filter(|(_, label)| (from..=to).contains(&label.span.start()))
        {
            let start = shown(label.span.start());
            // An empty label stands on the next character, or on the space added below.
            let next = text[label.span.start()..to].chars().next().map_or(0, char::len_utf8);
            let end = shown(label.span.end().max(label.span.start() + next)).max(start + 1);
            let words =
                (!label.text.is_empty()).then(|| printable(&super::words::cropped(&label.text, WIDTH)));
            let make = if primary { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
            self.labels.push(make(words, start..end));
        }
        self.text.push_str(&printable(&text[from..to]));
        if to < line.end {
            self.text.push_str(" …");
        } else if labels.iter().any(|(_, label)| label.span.start() == to) {
            self.text.push(' ');
        }
        self.text.push('\n');
        self.lines.push(Line {
            number,
            column: source.position(focus).1 - 1,
            bytes: line_start..self.text.len(),
        });
    }
}

/// The bytes of a line that are shown, which include `focus`.
fn window(text: &str, line: Range<usize>, focus: usize) -> Range<usize> {
    let lead = text[line.start..focus].char_indices().nth_back(LEAD);
    let from = lead.map_or(line.start, |(at, _)| line.start + at);
    let to = text[from..line.end].char_indices().nth(WIDTH).map_or(line.end, |(at, _)| from + at);
    from..to
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let line_at = |offset| {
            self.lines.iter().find(|line| line.bytes.contains(&offset)).ok_or(MietteError::OutOfBounds)
        };
        let first = line_at(span.offset())?;
        let last = line_at(span.offset() + span.len().saturating_sub(1))?;
        if last.number.checked_sub(first.number).is_none_or(|gap| gap > WIDEST_GAP) {
            return Err(MietteError::OutOfBounds);
        }
        let bytes = first.bytes.start..last.bytes.end;
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            &self.text.as_bytes()[bytes.clone()],
            bytes.into(),
            first.number,
            first.column,
            // miette joins a label to the next if this count reaches it.
            last.number - first.number + WIDEST_GAP,
        )))
    }
}
