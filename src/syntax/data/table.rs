//! A text as rows of fields, whatever parts them.

use std::ops::Range;

use super::bad_data;
use crate::diagnostic::{Fault, SourceId, Span};

/// The first of equals wins, since `;` is there to let a field have a comma.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];

#[derive(Default)]
pub struct Table {
    /// Every field, side by side.
    text: String,
    fields: Vec<Range<u32>>,
    rows: Vec<(Range<u32>, Span)>,
    pub is_parted_by_blanks: bool,
    /// It has only separators, and is not among the rows.
    pub first_empty_row: Option<Span>,
}

/// It has a field that is not empty.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    text: &'a str,
    fields: &'a [Range<u32>],
    pub span: Span,
}

impl Table {
    /// Lines that begin with `#`, `%` or `//` are passed over.
    pub fn without_comments(text: &str, source: SourceId) -> Result<Self, Fault> {
        Self::read(blanked_comments(text), source)
    }

    /// `text` is the source's, but for what has been blanked.
    pub fn read(mut text: String, source: SourceId) -> Result<Self, Fault> {
        let separator = separator(&text);
        if separator == b' ' && text.contains('\t') {
            text = text.replace('\t', " ");
        }
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes());
        let mut table = Self { is_parted_by_blanks: separator == b' ', ..Self::default() };
        let mut record = csv::StringRecord::new();
        let mut end = 0;
        while reader.read_record(&mut record).expect("it is text in memory") {
            let start = std::mem::replace(&mut end, reader.position().byte() as usize);
            let line = text[start..end].trim();
            let start = end - text[start..end].trim_start().len();
            if let Some(length) = line.find('\n') {
                return Err(bad_data(
                    "a quote is not closed on its line",
                    source.span(start..start + length),
                    "in this row",
                    "close it, or remove it",
                ));
            }
            table.add_row(&record, source.span(start..start + line.len()));
        }
        Ok(table)
    }

    fn add_row(&mut self, record: &csv::StringRecord, span: Span) {
        let first = self.fields.len();
        for field in record
            .iter()
            .map(|field| field.trim_start_matches('\u{feff}').trim())
            .filter(|field| !field.is_empty() || !self.is_parted_by_blanks)
        {
            // After a blank, the quotes are still there.
            let field = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field);
            let start = self.text.len() as u32;
            self.text.push_str(field);
            self.fields.push(start..self.text.len() as u32);
        }
        while self.fields.len() > first && self.fields.pop_if(|field| field.start == field.end).is_some() {}
        if self.fields.len() > first {
            self.rows.push((first as u32..self.fields.len() as u32, span));
        } else if record.len() > 1 && !self.is_parted_by_blanks {
            self.first_empty_row.get_or_insert(span);
        }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + DoubleEndedIterator + Clone {
        self.rows.iter().map(|(fields, span)| Row {
            text: &self.text,
            fields: &self.fields[fields.start as usize..fields.end as usize],
            span: *span,
        })
    }
}

impl<'a> Row<'a> {
    /// Empty fields at its end do not count.
    pub fn len(self) -> usize {
        self.fields.len()
    }

    /// Empty past its end.
    pub fn field(self, place: usize) -> &'a str {
        self.fields.get(place).map_or("", |field| &self.text[field.start as usize..field.end as usize])
    }

    pub fn fields(self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(move |place| self.field(place))
    }

    /// Tabs that line the columns up leave empty fields between them.
    pub fn filled_fields(self) -> impl Iterator<Item = &'a str> + Clone {
        self.fields().filter(|field| !field.is_empty())
    }

    pub fn whole_numbers(self) -> Option<Vec<usize>> {
        self.fields().map(|field| field.parse().ok()).collect()
    }
}

/// Every other byte keeps its place.
pub fn blanked_comments(text: &str) -> String {
    let mut blanked = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        // `#1` may be a name, and `#,` the corner of a table.
        let is_field = line
            .strip_prefix('#')
            .is_some_and(|rest| rest.starts_with(|next: char| next.is_numeric() || ",;".contains(next)));
        if !is_field && ["#", "%", "//"].iter().any(|mark| line.trim_start().starts_with(mark)) {
            blanked.extend(std::iter::repeat_n('\n', line.len()));
        } else {
            blanked.push_str(line);
        }
    }
    blanked
}

/// The one that most lines have outside quotes, unless far more have only blanks.
fn separator(text: &str) -> u8 {
    const SAMPLE: usize = 1_000;
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty()).take(SAMPLE);
    let has = |line: &str, marks: &[u8]| {
        line.split('"').step_by(2).any(|part| part.bytes().any(|byte| marks.contains(&byte)))
    };
    let count = |marks: &[u8]| lines().filter(|line| has(line, marks)).count();
    let best = SEPARATORS.into_iter().rev().max_by_key(|&mark| count(&[mark]));
    best.filter(|&mark| count(&[mark]) > count(b" \t") / 2).unwrap_or(b' ')
}
