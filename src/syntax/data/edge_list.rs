//! A list of edges: rows of `from, to` and perhaps a cost, below whatever title, counts and header it has.

use itertools::Itertools;

use super::table::{Row, Table};
use super::{Reader, bad_data, number};
use crate::diagnostic::Fault;
use crate::diagnostic::words::counted;

const FROM: &[&str] =
    &["from", "source", "src", "origin", "start", "u", "node1", "tail", "fromnode", "fromnodeid"];
const TO: &[&str] =
    &["to", "target", "dst", "dest", "destination", "end", "v", "node2", "head", "tonode", "tonodeid"];
const COST: &[&str] = &["cost", "weight", "distance", "dist", "length", "w"];
const NO_COST: &[&str] = &["", "id", "type", "label", "name", "key", "index"];

/// Of the lines above the edges.
const MOST_LINES: usize = 20;

struct Columns {
    from: usize,
    to: usize,
    cost: Option<usize>,
    /// The most fields that a row has.
    width: usize,
}

impl Reader<'_> {
    pub(super) fn edge_list(&mut self, is_one_way: bool) -> Result<(), Fault> {
        let table = Table::without_comments(self.text, self.source)?;
        let widths = table.rows().rev().take(1_000).map(|row| row.filled_fields().count()).counts();
        let Some((width, _)) = widths.into_iter().max_by_key(|&(width, rows)| (rows, width)) else {
            return Ok(());
        };
        let (above, named) = self.lines_above(&table, width)?;
        self.edges.reserve(table.rows().len());
        for row in table.rows().skip(above) {
            let Some(Columns { from, to, cost, width: most }) = named else {
                match row.filled_fields().collect_vec()[..] {
                    [from, to] if width == 2 && row.len() == 2 => {
                        self.add_edge([from, to], None, is_one_way, row.span)?
                    }
                    [from, to, cost] if width == 3 => {
                        self.add_edge([from, to], Some(cost), is_one_way, row.span)?
                    }
                    _ => return Err(misshapen(row, width)),
                }
                continue;
            };
            if row.len() > most {
                return Err(misshapen(row, most));
            }
            self.add_edge(
                [row.field(from), row.field(to)],
                cost.map(|cost| row.field(cost)),
                is_one_way,
                row.span,
            )?;
        }
        Ok(())
    }

    /// How many there are, and the columns if a header names them.
    fn lines_above(&mut self, table: &Table, width: usize) -> Result<(usize, Option<Columns>), Fault> {
        let mut counts_above = 0;
        for (place, row) in table.rows().enumerate().take(MOST_LINES) {
            let below = table.rows().skip(place + 1);
            let is_node = |name: &str| below.clone().any(|edge| edge.filled_fields().take(2).contains(&name));
            let is_numeric = |row: Row| row.fields().all(|field| number(field).is_some());
            let ends_in_number = number(row.field(row.len() - 1)).is_some();
            if below.len() == 0 {
                return Ok((place, None));
            } else if let Some(columns) = named_columns(row, below.clone())?
                .filter(|it| !is_node(row.field(it.from)) && !is_node(row.field(it.to)))
            {
                return Ok((place + 1, Some(columns)));
            } else if let Some(counts) = row.whole_numbers() {
                let fits = counts_fit(&counts, below.clone());
                match counts[..] {
                    // A lone one may count the cases of a contest, with the counts of the first below it.
                    [_] if width > 1 => counts_above += 1,
                    [_, _] if width == 3 && fits => counts_above += counts.len(),
                    [_, _] if width == 2 && fits && counts_above < 2 && table.is_parted_by_blanks => {
                        self.left_out(row.span, "the numbers of nodes and edges");
                        return Ok((place + 1, None));
                    }
                    // As Matrix Market has them. As an edge it would be a loop, which is never taken.
                    [rows, columns, entries] if rows == columns && entries == below.len() => {
                        counts_above += counts.len()
                    }
                    [_, _, _] if width == 3 && fits && counts_above < 2 && table.is_parted_by_blanks => {
                        let help =
                            "if it is an edge, put the header `from to cost` above it; if not, remove it";
                        return Err(bad_data(
                            "this line could be an edge, or counts of nodes and edges",
                            row.span,
                            "which is it?",
                            help,
                        ));
                    }
                    _ => return Ok((place, None)),
                }
            } else if row.filled_fields().take(if ends_in_number { row.len() - 1 } else { 2 }).any(is_node) {
                return Ok((place, None));
            } else if row.len() == width {
                let is_header = width == 3 && !ends_in_number
                    || below.clone().all(is_numeric) && row.fields().all(|field| number(field).is_none());
                if !is_header {
                    return Ok((place, None));
                }
            } else if row.filled_fields().count() > 2 && ends_in_number && !table.is_parted_by_blanks {
                return Ok((place, None));
            } else {
                self.left_out(row.span, "a title");
            }
        }
        Ok((0, None))
    }
}

/// Whether they begin with the number of nodes, and then that of the edges below.
fn counts_fit<'a>(counts: &[usize], mut edges: impl ExactSizeIterator<Item = Row<'a>>) -> bool {
    let &[nodes, count, ..] = counts else { return false };
    let is_within =
        |node: &str| node.parse().is_ok_and(|node: usize| node <= nodes) || number(node).is_none();
    count == edges.len() && edges.all(|edge| edge.fields().take(2).all(is_within))
}

fn named_columns<'a>(
    header: Row,
    below: impl Iterator<Item = Row<'a>> + Clone,
) -> Result<Option<Columns>, Fault> {
    let plain = |field: &str| {
        field.chars().filter(|character| character.is_alphanumeric()).collect::<String>().to_lowercase()
    };
    let names = header.fields().map(plain).collect_vec();
    let find = |words: &[&str]| words.iter().find_map(|word| names.iter().position(|name| name == word));
    let Some((from, to)) = find(FROM).zip(find(TO)) else { return Ok(None) };
    let may_be_cost = |&column: &usize| {
        ![from, to].contains(&column)
            && !NO_COST.contains(&&names[column][..])
            && below.clone().take(MOST_LINES).any(|row| row.field(column).contains(char::is_numeric))
    };
    let cost = match (find(COST), (0..names.len()).filter(may_be_cost).at_most_one()) {
        (Some(cost), _) => Some(cost),
        (None, Ok(only)) => only,
        (None, Err(_)) => {
            return Err(bad_data(
                "several columns could be the cost",
                header.span,
                "in this header",
                "call one of them `cost`",
            ));
        }
    };
    Ok(Some(Columns { from, to, cost, width: names.len() }))
}

fn misshapen(row: Row, width: usize) -> Fault {
    let fields = counted(row.len(), "field");
    let message = if row.len() == width {
        format!("this row has {fields}, and no header says which are an edge")
    } else {
        format!("this row has {fields}, where others have {width}")
    };
    let help = "a row is `from, to` or `from, to, cost`, unless a header names those columns; put a name with blanks in double quotes; \
                for an adjacency matrix, say `matrix`";
    bad_data(message, row.span, "not an edge", help)
}
