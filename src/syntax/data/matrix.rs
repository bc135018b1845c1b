//! An adjacency matrix, with labels or without. A row holds the costs from its node.

use itertools::Itertools;

use super::table::{Row, Table, blanked_comments};
use super::{Reader, bad_data, number};
use crate::diagnostic::Fault;
use crate::diagnostic::words::counted;

/// Besides 0.
const NO_EDGE: &[&str] = &["", "-", "-1", "na", "nan", "inf", "infinity", "∞", "none"];

fn is_no_edge(entry: &str) -> bool {
    NO_EDGE.iter().any(|word| word.eq_ignore_ascii_case(entry)) || number(entry) == Some((0, true))
}

fn is_entry(field: &str) -> bool {
    is_no_edge(field) || number(field).is_some()
}

impl Reader<'_> {
    pub(super) fn matrix(&mut self) -> Result<(), Fault> {
        // Every byte keeps its place.
        let unbracketed = blanked_comments(self.text)
            .replace("],", " \n")
            .replace("},", " \n")
            .replace("};", "  ")
            .replace("];", "  ");
        let table = Table::read(unbracketed.replace(['[', ']', '{', '}'], " "), self.source)?;
        let mut rows = table.rows().collect_vec();
        let is_size = |row: Row, below: usize| {
            below > 1
                && row.len() <= 2
                && row.whole_numbers().is_some_and(|sizes| sizes.iter().all(|&size| size == below))
        };
        if rows.first().is_some_and(|&first| is_size(first, rows.len() - 1)) {
            rows.remove(0);
        }
        let Some(&first) = rows.first() else { return Ok(()) };
        let widest = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let header = has_header(&rows)?.then(|| rows.remove(0));
        let size = rows.len();
        let has_row_labels =
            header.is_some() && widest > size || rows.iter().all(|row| !is_entry(row.field(0)));
        let labels: Vec<String> = match header {
            Some(header) if !(size..=size + 1).contains(&header.len()) => {
                return Err(not_square(header, size));
            }
            Some(header) => header.fields().skip(header.len() - size).map(String::from).collect(),
            None if has_row_labels => rows.iter().map(|row| row.field(0).into()).collect(),
            None => (0..size).map(|node| node.to_string()).collect(),
        };
        if let Some(twice) = labels.iter().duplicates().next() {
            return Err(bad_data(
                format!("two nodes are called `{twice}`"),
                first.span,
                "among these labels",
                "give each its own name",
            ));
        }
        for label in &labels {
            let node = self.node(label, first.span)?;
            self.nodes.push(node);
        }
        refuse_empty_half(&rows, has_row_labels.into())?;
        // R has `V1` above a column and `1` beside its row.
        let rows_are_named = has_row_labels && rows.iter().any(|row| self.names.contains(row.field(0)));
        for (row, own_label) in rows.into_iter().zip(&labels) {
            let entries = row.len() - usize::from(has_row_labels);
            // Only between separators can the last entries be empty.
            if entries > size
                || entries < size
                    && (table.is_parted_by_blanks
                        || self.text[row.span.bytes()].ends_with(char::is_alphanumeric))
            {
                return Err(not_square(row, size));
            }
            let from = if rows_are_named { row.field(0) } else { own_label };
            for (entry, to) in
                row.fields().skip(has_row_labels.into()).zip(&labels).filter(|(entry, _)| !is_no_edge(entry))
            {
                self.add_edge([from, to], Some(entry), true, row.span)?;
            }
        }
        Ok(())
    }
}

/// Whether the first row labels the columns.
fn has_header(rows: &[Row]) -> Result<bool, Fault> {
    let (first, below) = (rows[0], &rows[1..]);
    let down = || below.iter().map(|row| row.field(0));
    let counts_up = |from: usize, fields: Vec<&str>| {
        fields.iter().zip(from..).all(|(field, number)| field.parse() == Ok(number))
    };
    let is_numbered = |fields: Vec<&str>| counts_up(0, fields.clone()) || counts_up(1, fields);
    if !first.fields().skip(1).all(is_entry) {
        return Ok(true);
    }
    if first.len() == below.len() {
        let is_square_below = below.iter().all(|row| row.len() == first.len());
        return Ok(first.fields().eq(down())
            && first.fields().all(|field| !field.is_empty())
            && !is_square_below
            || is_square_below && is_numbered(first.fields().collect()));
    }
    if !first.fields().skip(1).eq(down()) || !down().all_unique() || down().any(str::is_empty) {
        return Ok(false);
    }
    if !is_entry(first.field(0))
        || first.field(0).is_empty() && below.iter().all(|row| row.len() > 1) && is_numbered(down().collect())
    {
        return Ok(true);
    }
    // Points along a line have such distances.
    let is_line = (0_usize..)
        .zip(rows)
        .all(|(from, row)| (0..).zip(row.fields()).all(|(to, entry)| entry.parse() == Ok(from.abs_diff(to))));
    if below.len() > 2 && is_numbered(down().collect()) && !is_line {
        let help =
            "if they are labels, leave the corner empty; if they are costs, add labels above and beside them";
        return Err(bad_data(
            "the first row and column could be labels or costs",
            first.span,
            "they count upwards",
            help,
        ));
    }
    Ok(first.field(0).is_empty()
        && below.len() > 2
        && down().all(|label| label.parse::<usize>().is_ok())
        && below.iter().zip(1..).all(|(row, own)| row.field(own) == "0"))
}

/// A table of distances often leaves out the half that mirrors the other.
fn refuse_empty_half(rows: &[Row], labels: usize) -> Result<(), Fault> {
    let pairs = || (0..rows.len()).array_combinations();
    let entry = |from: usize, to: usize| rows[from].field(labels + to);
    let is_half = |is_upper: bool| {
        pairs().all(|[low, high]| {
            entry(low, high).is_empty() != is_upper && entry(high, low).is_empty() == is_upper
        })
    };
    if rows.len() > 2 && (is_half(true) || is_half(false)) {
        let help = "if its edges are two-way, fill that half in; if they are not, write 0 there";
        return Err(bad_data("half of this matrix is empty", rows[0].span, "it begins here", help));
    }
    Ok(())
}

fn not_square(row: Row, size: usize) -> Fault {
    let message =
        format!("this row has {}, but the matrix has {}", counted(row.len(), "field"), counted(size, "row"));
    bad_data(
        message,
        row.span,
        "not square",
        "a matrix has a row and a column for each node, and 0 where there is no edge",
    )
}
