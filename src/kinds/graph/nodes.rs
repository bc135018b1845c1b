//! A graph's nodes, numbered in alphabetical order.

use itertools::Itertools;

use super::alphabet::PlaceInAlphabet;
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::expr::{Lowered, Lowerer, NoValue, SymbolKind};
use crate::syntax::ast::Text;
use crate::syntax::written_node;

pub struct Nodes {
    pub names: Vec<String>,
    /// By symbol.
    numbers: Vec<usize>,
}

impl Nodes {
    pub fn numbered(lowerer: &mut Lowerer) -> Self {
        let symbols = &lowerer.names.symbols;
        let nodes = symbols.iter().enumerate().filter(|(_, symbol)| symbol.kind == SymbolKind::Node);
        let sorted =
            nodes.map(|(id, node)| (PlaceInAlphabet::of(&node.name), &node.name, id)).sorted().collect_vec();
        let mut numbers = vec![0; symbols.len()];
        for (number, &(.., id)) in sorted.iter().enumerate() {
            numbers[id] = number;
        }
        for ((place, _, one), (next_place, _, other)) in sorted.iter().tuple_windows() {
            let (first, second) = (&symbols[*one.min(other)], &symbols[*one.max(other)]);
            if place == next_place
                && let (PlaceInAlphabet::Name(_), Some(earlier), Some(later)) =
                    (place, first.span, second.span)
            {
                let message = format!(
                    "`{}` and `{}` are two different nodes",
                    quoted(&first.name),
                    quoted(&second.name)
                );
                let warning = Diagnostic::new(Code::AlikeNodes, message)
                    .at(later, "this differs only in letter case")
                    .also(earlier, "the other");
                lowerer.diagnostics.push(warning.did_you_mean(later, &written_node(&first.name)));
            }
        }
        Self { names: sorted.into_iter().map(|(_, name, _)| name.clone()).collect(), numbers }
    }

    pub fn number(&self, lowerer: &Lowerer, node: &Text) -> Lowered<usize> {
        Ok(self.numbers[lowerer.names.id_at(node.span).ok_or(NoValue::Reported)?])
    }

    /// Those that `start` or `goal` lines list, or else the default. They are sorted.
    pub fn ends(
        &self,
        lowerer: &Lowerer,
        listed: &[&Text],
        keyword: &str,
        default: &str,
    ) -> Lowered<Vec<usize>> {
        if !listed.is_empty() {
            let numbers: Vec<usize> = listed.iter().map(|node| self.number(lowerer, node)).try_collect()?;
            return Ok(numbers.into_iter().sorted().dedup().collect());
        }
        if let Some(number) = self.names.iter().position(|name| name == default) {
            return Ok(vec![number]);
        }
        if !lowerer.file.damage.spans.is_empty() {
            return Err(NoValue::Reported);
        }
        let written = lowerer.names.of_kind(SymbolKind::Node).map(|node| node.name.as_str()).collect_vec();
        let by_word = written
            .iter()
            .find(|name| name.eq_ignore_ascii_case(keyword) || name.eq_ignore_ascii_case(default));
        let likely = by_word.or(if keyword == "start" { written.first() } else { written.last() });
        let help = format!("name it, as in `{keyword} {}`", written_node(likely.unwrap_or(&default)));
        let message = format!("this graph has no `{keyword}` line, and no node called `{default}`");
        Err(Diagnostic::new(Code::Missing, message).help(help).into())
    }
}
