//! An adjacency matrix, with labels or without. A row holds the costs from its node.

use hashbrown::HashSet;
use itertools::Itertools;

use super::table::{Row, Table, blanked_comments};
use super::{Reader, bad_data, number};
use crate::diagnostic::Fault;
use crate::diagnostic::words::{counted, quoted};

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
        let has_empty_entry = || rows.iter().any(|row| row.len() < widest || row.fields().any(str::is_empty));
        if let Some(empty) = table.first_empty_row.filter(|_| !has_row_labels && has_empty_entry()) {
            let help = "if it is a node that no edge leaves, write 0 in its fields; if not, remove it";
            return Err(bad_data("this row could be a node, or only a gap", empty, "it is empty", help));
        }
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
        let nodes = if has_row_labels {
            row_nodes(&rows, &labels)?
        } else {
            labels.iter().map(String::as_str).collect()
        };
        for (row, from) in rows.into_iter().zip(nodes) {
            let entries = row.len() - usize::from(has_row_labels);
            // Only between separators can the last entries be empty.
            if entries > size
                || entries < size
                    && (table.is_parted_by_blanks
                        || self.text[row.span.bytes()].ends_with(char::is_alphanumeric))
            {
                return Err(not_square(row, size));
            }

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
    let top = first.fields().collect_vec();
    let down = below.iter().map(|row| row.field(0)).collect_vec();
    let (corner, across) = (top[0], &top[1..]);
    if !across.iter().copied().all(is_entry) {
        return Ok(true);
    }
    let may_be_labels = |fields: &[&str]| {
        fields.len() == below.len()
            && fields.iter().all_unique()
            && fields.iter().all(|field| number(field).is_some())
    };
    // With no corner, the first row is one too many for a square.
    if may_be_labels(&top) {
        let is_square_below = below.iter().all(|row| row.len() == top.len());
        return Ok(if is_square_below { is_numbered(&top) } else { top == down });
    }
    if below.len() < 2 || !may_be_labels(across) || !may_be_labels(&down) {
        return Ok(false);
    }
    let is_blank = matches!(corner, "" | "-");
    let are_numbered = is_numbered(across) && is_numbered(&down);
    let is_unlike_diagonal = below.iter().zip(1..).all(|(row, own)| row.field(own) != corner);
    if !is_entry(corner) || (is_blank && is_unlike_diagonal) || (corner.is_empty() && are_numbered) {
        return Ok(true);
    }
    let are_alike = across.iter().sorted().eq(down.iter().sorted());
    let counts_up = below.len() > 2 && are_numbered && across == down && !is_of_points_on_a_line(rows);
    if are_alike && (corner.is_empty() || counts_up) {
        let help = "if they are labels, write `node` in the corner; if they are costs, add labels above and beside them";
        return Err(bad_data(
            "the first row and column could be labels or costs",
            first.span,
            "they are alike",
            help,
        ));
    }
    Ok(false)
}

/// From 0 or from 1, in any order.
fn is_numbered(labels: &[&str]) -> bool {
    let numbers = labels.iter().map(|label| label.parse().ok()).sorted().collect_vec();
    [0, 1].into_iter().any(|first| numbers.iter().copied().eq((first..first + labels.len()).map(Some)))
}

fn is_of_points_on_a_line(rows: &[Row]) -> bool {
    (0_usize..)
        .zip(rows)
        .all(|(from, row)| (0..).zip(row.fields()).all(|(to, entry)| entry.parse() == Ok(from.abs_diff(to))))
}

/// The node that each row leads from, where rows have labels.
fn row_nodes<'a>(rows: &[Row<'a>], columns: &'a [String]) -> Result<Vec<&'a str>, Fault> {
    let mut unclaimed: HashSet<&str> = columns.iter().map(String::as_str).collect();
    let labels = rows.iter().map(|row| row.field(0)).collect_vec();
    let Some(stray) = rows.iter().find(|row| !unclaimed.remove(row.field(0))) else { return Ok(labels) };
    // R and pandas number the rows, whatever the columns are called.
    if is_numbered(&labels) && labels.is_sorted_by_key(|label| label.parse::<usize>().ok()) {
        return Ok(columns.iter().map(String::as_str).collect());
    }
    let message = format!("the row `{}` has no column of its own", quoted(stray.field(0)));
    Err(bad_data(message, stray.span, "this row", "give each node one row and one column, spelled alike"))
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
