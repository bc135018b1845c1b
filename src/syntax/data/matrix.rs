//! An adjacency matrix, with labels or without. A row holds the costs from its node.

use itertools::Itertools;

use super::table::{Row, Table, blanked_comments};
use super::{Reader, bad_data, number};
use crate::diagnostic::Fault;
use crate::diagnostic::words::counted;

/// Besides 0.
const NO_EDGE: &[&str] = &["", "-", "inf", "infinity", "∞", "none"];

fn is_no_edge(entry: &str) -> bool {
    NO_EDGE.iter().any(|word| word.eq_ignore_ascii_case(entry)) || number(entry) == Some((0, true))
}

fn is_entry(field: &str) -> bool {
    is_no_edge(field) || number(field).is_some()
}

impl Reader<'_> {
    pub(super) fn matrix(&mut self) -> Result<(), Fault> {
        let table = Table::read(blanked_comments(self.text).replace(['[', ']', '{', '}'], " "), self.source)?;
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
        let has_names = !first.fields().skip(1).all(is_entry);
        let lacks_corner =
            first.len() + 1 == rows.len() && rows[1..].iter().all(|row| row.len() >= first.len());
        let has_corner = first.len() == rows.len()
            && first.field(0).is_empty()
            && first.fields().skip(1).eq(rows[1..].iter().map(|row| row.field(0)));
        let header =
            (has_names || lacks_corner && widest > first.len() || has_corner).then(|| rows.remove(0));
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
            let from = if has_row_labels { row.field(0) } else { own_label };
            for (entry, to) in
                row.fields().skip(has_row_labels.into()).zip(&labels).filter(|(entry, _)| !is_no_edge(entry))
            {
                self.add_edge([from, to], Some(entry), true, row.span)?;
            }
        }
        Ok(())
    }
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
