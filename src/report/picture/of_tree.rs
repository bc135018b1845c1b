//! A search tree, by depth.

use super::{Edge, Heads, Look, NodeBox, Picture, label, text_width, tidy};
use crate::analysis::search_tree::{NodeKind, SearchTree, TreeNode};
use crate::diagnostic::words::{grouped, printable, quoted};
use crate::kinds::{Model, Puzzle, Refusal};
use crate::report::text::scores;
use crate::search::NodeOutcome;

const LEVEL_GAP: f64 = 50.0;

impl Picture {
    pub fn of_tree(puzzle: &Puzzle, tree: &SearchTree) -> Self {
        let mut nodes: Vec<NodeBox> = tree.nodes.iter().map(|node| tree_node(puzzle, node)).collect();
        let mut expanded = 0;
        for (step, &taken) in (1..).zip(&tree.taken) {
            nodes[taken].taken = Some(step);
            if let NodeKind::State { turn: Some(NodeOutcome::Expanded), .. } = tree.nodes[taken].kind {
                expanded += 1;
                nodes[taken].badge = expanded.to_string();
            }
        }
        for node in std::iter::successors(tree.goal, |&node| (node != 0).then(|| tree.nodes[node].parent)) {
            nodes[node].look = Look::Solution;
        }

        let parents: Vec<usize> = tree.nodes.iter().map(|node| node.parent).collect();
        let widths: Vec<f64> =
            nodes.iter().map(|node| node.width().max(text_width(&node.above)) + 6.0).collect();
        let (mut depths, mut heights) = (vec![0; nodes.len()], vec![0.0_f64; nodes.len()]);
        for (number, node) in nodes.iter().enumerate() {
            depths[number] = if number == 0 { 0 } else { depths[parents[number]] + 1 };
            heights[depths[number]] = heights[depths[number]].max(node.height());
        }
        let tops: Vec<f64> = heights
            .iter()
            .scan(0.0, |top, height| Some(std::mem::replace(top, *top + height + LEVEL_GAP)))
            .collect();
        for ((node, x), depth) in nodes.iter_mut().zip(tidy::centres(&parents, &widths)).zip(depths) {
            (node.x, node.y) = (x, tops[depth] + node.height() / 2.0);
        }

        let edge = |to: usize| Edge {
            from: parents[to],
            to,
            label: String::new(),
            tooltip: String::new(),
            look: nodes[to].look,
            heads: Heads::None,
            bend: 0.0,
        };
        let title = [puzzle.title.as_deref(), Some(tree.strategy.title())]
            .into_iter()
            .flatten()
            .map(printable)
            .collect::<Vec<_>>()
            .join(" · ");
        Self { title, caption: caption(tree), edges: (1..nodes.len()).map(edge).collect(), nodes }
    }
}

fn tree_node(puzzle: &Puzzle, node: &TreeNode) -> NodeBox {
    let (model, text) = (&puzzle.model, &node.text);
    // Between two sides, where the boat goes is no news.
    let is_two_sided = matches!(model, Model::River(river) if river.sides.len() == 2);
    let text = label(text.rsplit_once(" -> ").filter(|_| is_two_sided).map_or(text, |(load, _)| load));
    let drawn = match &node.kind {
        NodeKind::State { state, entry, turn } => {
            let note = [scores(*entry), (*turn == Some(NodeOutcome::CutOff)).then(|| "cut off".into())]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(", ");
            let look =
                if matches!(turn, None | Some(NodeOutcome::CutOff)) { Look::Waiting } else { Look::Plain };
            NodeBox {
                above: text,
                note,
                look,
                is_goal: *turn == Some(NodeOutcome::Goal),
                ..NodeBox::of_state(model, state)
            }
        }
        NodeKind::Seen(state) => NodeBox {
            lines: vec![text],
            note: "seen".into(),
            look: Look::Seen,
            tooltip: NodeBox::of_state(model, state).tooltip,
            ..NodeBox::default()
        },
        NodeKind::Refused(refusal, others) => NodeBox {
            lines: std::iter::once(text).chain((*others > 0).then(|| format!("and {others} more"))).collect(),
            note: rule(puzzle, refusal),
            look: Look::Refused,
            tooltip: printable(&refusal.describe(&puzzle.sources)),
            ..NodeBox::default()
        },
    };
    NodeBox { appears: node.appeared, ..drawn }
}

/// The heart of the rule: "wolf eats goat".
fn rule(puzzle: &Puzzle, refusal: &Refusal) -> String {
    match refusal.statement.filter(|_| !matches!(puzzle.model, Model::Maze(_))) {
        Some(span) => {
            let written = quoted(puzzle.sources.text(span));
            let is_harm = !["require", "forbid"].iter().any(|word| written.to_lowercase().contains(word));
            let ends = [" unless ", " if ", " when "]
                .into_iter()
                .filter_map(|word| written.find(word))
                .filter(|_| is_harm);
            label(&written[..ends.min().unwrap_or(written.len())])
        }
        None => label(&refusal.detail),
    }
}

fn caption(tree: &SearchTree) -> Vec<String> {
    let limit = tree.strategy.bound_name();
    let mut lines = vec!["Nodes are numbered in the order expanded. Struck-out moves break a rule or lead to a state already seen.".to_owned()];
    lines.extend(tree.goal.map(|_| "The solution is green. Dashed nodes were not expanded.".into()));
    lines.extend(tree.bound.map(|bound| format!("This is the round with the {limit} at {bound}.")));
    lines.extend(
        tree.is_cut
            .then(|| format!("The tree is cut at {} nodes; the search goes on.", grouped(tree.nodes.len()))),
    );
    lines.extend(
        (!tree.is_cut && tree.goal.is_none())
            .then(|| "No goal can be reached: the puzzle is unsolvable.".into()),
    );
    lines
}
