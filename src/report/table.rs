//! `run --table`: a search as the table of a model answer.

use itertools::Itertools;

use super::csv::spreadsheet;
use crate::analysis::Plan;
use crate::analysis::order::is_in_order;
use crate::diagnostic::words::{grouped, printable};
use crate::kinds::Model;
use crate::search::{Cost, FrontierKind, Meter, NodeOutcome, Observer, ScoredNode, SearchError, SearchStep};

const MOST_IN_FRONTIER: usize = 100;

#[derive(Clone, Copy)]
pub enum TableFormat {
    Csv,
    Markdown,
    Latex,
}

pub const TABLE_FORMATS: [(&str, TableFormat); 3] =
    [("csv", TableFormat::Csv), ("markdown", TableFormat::Markdown), ("latex", TableFormat::Latex)];

/// A row for each node taken.
pub struct SearchTable<'a> {
    model: &'a dyn Model,
    plan: Plan,
    meter: &'a Meter,
    rows: Vec<Vec<String>>,
    /// Of a deepening search's round.
    bound: Option<Cost>,
    steps: usize,
}

impl<'a> SearchTable<'a> {
    pub fn new(model: &'a dyn Model, plan: Plan, meter: &'a Meter) -> Self {
        Self { model, plan, meter, rows: vec![], bound: None, steps: 0 }
    }

    pub fn written(self, format: TableFormat) -> String {
        let waiting = if self.plan.frontier() == FrontierKind::Path { "path" } else { "frontier" };
        let heading = self.bound.map(|_| "bound").into_iter().chain(["step", "node", "g", "h", "f", waiting]);
        let heading = heading.map(String::from).collect_vec();
        let line = |row: &Vec<String>, escaped: fn(&str) -> String, gap: &str| {
            row.iter().map(|cell| escaped(&printable(cell))).join(gap)
        };
        match format {
            TableFormat::Csv => spreadsheet(std::iter::once(heading).chain(self.rows)),
            TableFormat::Markdown => {
                let line = |row| format!("| {} |\n", line(row, in_markdown, " | "));
                format!(
                    "{}{}|\n{}",
                    line(&heading),
                    "|---".repeat(heading.len()),
                    self.rows.iter().map(line).join("")
                )
            }
            TableFormat::Latex => {
                let line = |row| format!("{} \\\\\n", line(row, in_latex, " & "));
                let bound = if self.bound.is_some() { "r" } else { "" };
                let (heading, rows) = (line(&heading), self.rows.iter().map(line).join(""));
                format!(
                    "\\begin{{tabular}}{{{bound}rlrrrp{{0.5\\linewidth}}}}\n\\hline\n{heading}\\hline\n{rows}\\hline\n\\end{{tabular}}\n"
                )
            }
        }
    }
}

impl Observer for SearchTable<'_> {
    fn round(&mut self, bound: Cost) -> Result<(), SearchError> {
        (self.bound, self.steps) = (Some(bound), 0);
        Ok(())
    }

    fn step(&mut self, step: &SearchStep) -> Result<(), SearchError> {
        if !is_in_order(step) && step.outcome != NodeOutcome::Goal {
            return Ok(());
        }
        self.steps += 1;
        let name = |node: ScoredNode| self.model.state_text(step.state(node));
        let with_priority = |node: ScoredNode| match node.priority(self.plan.conventions.weight) {
            Some(priority) => format!("{} ({priority})", name(node)),
            None => name(node),
        };
        let mut waiting =
            step.frontier.first(MOST_IN_FRONTIER, step.tree).into_iter().map(with_priority).collect_vec();
        if step.frontier.len() > waiting.len() {
            waiting.push(format!("{} more", grouped(step.frontier.len() - waiting.len())));
        }
        if self.plan.frontier() == FrontierKind::Path {
            waiting.reverse();
        } else if let NodeOutcome::Reaches(goal) = step.outcome {
            waiting.push(format!("{} (reached)", name(goal.into())));
        }
        let gap = if waiting.iter().any(|node| node.contains(',')) { "; " } else { ", " };
        let figures = [step.taken.g, step.taken.h, step.taken.weighted_f(self.plan.conventions.weight)];
        let mut row = self.bound.iter().map(Cost::to_string).collect_vec();
        row.extend([self.steps.to_string(), name(step.taken)]);
        row.extend(figures.map(|figure| figure.map_or(String::new(), |figure| figure.to_string())));
        row.push(waiting.join(gap));
        // It is held as cells, and then as text.
        self.meter.charge(row.iter().map(|cell| size_of::<String>() + 3 * cell.len()).sum())?;
        self.meter.work(row.iter().map(String::len).sum())?;
        self.meter.push(&mut self.rows, row)
    }
}

fn in_markdown(text: &str) -> String {
    let escaped = |symbol: char| match symbol {
        '<' => "&lt;".into(),
        '&' => "&amp;".into(),
        '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' => format!("\\{symbol}"),
        _ => symbol.to_string(),
    };
    text.chars().map(escaped).collect()
}

fn in_latex(text: &str) -> String {
    let escaped = |symbol: char| match symbol {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{symbol}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' | '>' | '|' => format!("${symbol}$"),
        _ => symbol.to_string(),
    };
    text.chars().map(escaped).collect()
}
