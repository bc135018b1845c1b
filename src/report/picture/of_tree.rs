//! A search tree, by depth.

use super::{Edge, Heads, Look, NodeBox, Picture, heading, label, tidy};
use crate::analysis::search_tree::{Content, SearchTree, Standing, TreeNode};
use crate::analysis::{Plan, Strategy};
use crate::diagnostic::words::{grouped, printable, quoted};
use crate::kinds::{Puzzle, Refusal, RefusalKind};
use crate::report::text::{round_remark, scores};
use crate::search::{Meter, NodeOutcome};
use crate::view::View;
use itertools::Itertools;

const LEVEL_GAP: f64 = 50.0;

impl Picture {
    pub fn of_tree(puzzle: &Puzzle, tree: &SearchTree, meter: &Meter) -> Self {
        // Between two sides, where the boat goes is no news.
        let start = puzzle.model.view(puzzle.model.start());
        let shows_destination = !matches!(start, View::Banks(banks) if banks.sides.len() == 2);
        let mut nodes: Vec<NodeBox> = tree
            .nodes
            .iter()
            .map(|node| tree_box(puzzle, tree.plan, node, shows_destination, meter))
            .collect();
        for (step, &taken) in (1..).zip(&tree.taken) {
            nodes[taken].taken = Some(step);
        }
        let parents: Vec<usize> = tree.nodes.iter().map(|node| node.parent).collect();
        let parent = |node: usize| Some(parents[node]).filter(|&parent| parent != node);
        for &end in &tree.solution_ends {
            for node in std::iter::successors(Some(end), |&node| parent(node)) {
                nodes[node].look = Look::Solution;
            }
        }
        place(&mut nodes, &parents);

        let edge = |to: usize| Edge {
            from: parents[to],
            to,
            label: String::new(),
            label_at: None,
            tooltip: String::new(),
            look: nodes[to].look,
            heads: Heads::Branch,
            bend: 0.0,
        };
        let edges = (0..nodes.len()).filter(|&node| parent(node).is_some()).map(edge).collect();
        Self { title: heading(puzzle, &tree.plan.title()), caption: caption(tree), edges, nodes }
    }
}

fn place(nodes: &mut [NodeBox], parents: &[usize]) {
    let mut depths = vec![0; nodes.len()];
    for number in (0..nodes.len()).filter(|&number| parents[number] != number) {
        depths[number] = depths[parents[number]] + 1;
    }
    let mut heights = vec![0.0_f64; nodes.len()];
    for (node, &depth) in nodes.iter().zip(&depths) {
        heights[depth] = heights[depth].max(node.height());
    }
    let mut tops = vec![0.0];
    for (depth, height) in heights.iter().enumerate() {
        tops.push(tops[depth] + height + LEVEL_GAP);
    }
    let widths = nodes.iter().map(NodeBox::room).collect_vec();
    for ((node, x), depth) in nodes.iter_mut().zip(tidy::centres(parents, &widths)).zip(depths) {
        node.centre.x = x;
        node.centre.y = tops[depth] + node.height() / 2.0;
    }
}

fn tree_box(puzzle: &Puzzle, plan: Plan, node: &TreeNode, shows_destination: bool, meter: &Meter) -> NodeBox {
    let name =
        if shows_destination { label(&node.reached_by.shown()) } else { label(node.reached_by.label()) };
    let drawn = match &node.content {
        Content::State { state, scored, standing } => NodeBox {
            // In a graph a move is called what its state is.
            above: if let View::Place(_) = puzzle.model.view(state) { String::new() } else { name },
            badge: format!("#{}", scored.node),
            ..scored_box(NodeBox::of_state(&*puzzle.model, state, meter), scores(*scored, plan), *standing)
        },
        Content::Seen(state) => NodeBox {
            lines: vec![name],
            note: "seen".into(),
            look: Look::Seen,
            tooltip: NodeBox::of_state(&*puzzle.model, state, meter).tooltip,
            ..NodeBox::default()
        },
        Content::Refused { refusal, others } => NodeBox {
            lines: if *others > 0 { vec![name, format!("and {others} more")] } else { vec![name] },
            note: label(&gist(refusal, puzzle)),
            look: Look::Refused,
            tooltip: printable(&puzzle.reason_or_code(refusal)),
            ..NodeBox::default()
        },
    };
    NodeBox { appears: node.appeared, discarded: node.discarded, ..drawn }
}

fn scored_box(state: NodeBox, scores: Option<String>, standing: Standing) -> NodeBox {
    let (look, remark) = match standing {
        Standing::Taken(NodeOutcome::Expanded | NodeOutcome::Reaches(_) | NodeOutcome::Goal) => {
            (Look::Plain, None)
        }
        Standing::Taken(NodeOutcome::CutOff) => (Look::Waiting, Some("cut off")),
        Standing::Replaced => (Look::Waiting, Some("replaced")),
        Standing::LeftOut => (Look::Waiting, Some("left out")),
        Standing::Meeting => (Look::Plain, Some("the ends meet")),
        Standing::Waiting => (Look::Waiting, None),
    };
    let fate = remark.map(|remark| if scores.is_some() { format!(", {remark}") } else { remark.into() });
    NodeBox {
        note: scores.unwrap_or_default(),
        fate: fate.unwrap_or_default(),
        look,
        is_goal: standing == Standing::Taken(NodeOutcome::Goal),
        ..state
    }
}

/// The heart of a rule, "wolf eats goat", or else what bars the move.
fn gist(refusal: &Refusal, puzzle: &Puzzle) -> String {
    let (Some(span), RefusalKind::BreaksRule) = (refusal.statement, refusal.kind) else {
        return refusal.detail.clone();
    };
    let Some(words) = puzzle.in_words(refusal) else { return quoted(puzzle.sources.text(span)) };
    // A node has no room for where the harm is done.
    let place = [" on the ", " in the boat"]
        .iter()
        .find_map(|lead| words.find(lead))
        .filter(|_| puzzle.said_of(refusal).is_none());
    words[..place.unwrap_or(words.len())].into()
}

fn caption(tree: &SearchTree) -> Vec<String> {
    let mut lines = vec![
        "Each node has its number and the step that takes it, as in a trace.".to_owned(),
        "Struck-out moves break a rule or lead to a state already seen.".into(),
    ];
    if !tree.solution_ends.is_empty() {
        lines.push("The solution is green. Dashed nodes were not expanded.".into());
    }
    if tree
        .nodes
        .iter()
        .any(|node| matches!(node.content, Content::State { standing: Standing::Replaced, .. }))
    {
        lines.push("A replaced node gave up its place in the frontier to a cheaper way to its state.".into());
    }
    lines.extend(tree_remarks(tree));
    if tree.solution_ends.is_empty() && !tree.is_cut && tree.stop.is_none() {
        lines.push("No goal can be reached: the puzzle is unsolvable.".into());
    }
    lines
}

/// Which part of the search the tree is, where it is not the whole.
pub fn tree_remarks(tree: &SearchTree) -> Vec<String> {
    let mut remarks = vec![];
    if tree.plan.strategy == Strategy::Bidirectional {
        remarks.push("The first tree grows from the start, and the others backwards from a goal.".into());
    }
    if let Some(bound) = tree.bound {
        remarks.push(round_remark(tree.plan, bound));
    }
    if tree.is_cut {
        remarks.push(format!("The tree is cut at {} nodes; the search goes on.", grouped(tree.nodes.len())));
    }
    if let Some(stop) = tree.stop {
        remarks.push(format!("The search was stopped here by {stop}."));
    }
    remarks
}
