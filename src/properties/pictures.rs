//! What a graph's SVG shows, read back from its text.

use itertools::Itertools;

use super::dice::Dice;
use super::runner::{Verdict, for_all};
use crate::analysis::state_graph::state_graph;
use crate::kinds::testing::load;
use crate::limits::Limits;
use crate::report::picture::Picture;

type Position = (f64, f64);

#[derive(Debug)]
struct Area {
    centre: Position,
    width: f64,
    height: f64,
}

impl Area {
    fn holds(&self, point: Position) -> bool {
        self.overlaps(&Self { centre: point, width: 0.0, height: 0.0 })
    }

    fn overlaps(&self, other: &Self) -> bool {
        (self.centre.0 - other.centre.0).abs() < self.width.midpoint(other.width)
            && (self.centre.1 - other.centre.1).abs() < self.height.midpoint(other.height)
    }
}

fn graph(dice: &mut Dice) -> String {
    let others = (0..dice.roll(0, 10))
        .map(|node| dice.fill(&format!("«n|Timisoara|東京|Llanfairpwllgwyngyll»{node}")));
    let names = ["S".into(), "G".into()].into_iter().chain(others.collect_vec()).collect_vec();
    let mut text = format!("nodes {}\nS -> G 50\n", names.join(", "));
    for _ in 0..dice.roll(0, 2 * names.len()) {
        let (from, to) = (dice.pick(&names), dice.pick(&names));
        text += &dice.fill(&format!("{from} «-|->» {to} «2|7|140|1234.5»\n"));
    }
    if dice.one_in(2) {
        text += &format!("heuristic {}\n", names.iter().map(|name| format!("{name}: 0")).join(", "));
    }
    text
}

/// The numbers between the first `before` and the next quotation mark.
fn numbers(line: &str, before: &str) -> Vec<f64> {
    let value = line.split_once(before).unwrap().1.split('"').next().unwrap();
    value.split([' ', 'M', 'Q', ')']).filter_map(|number| number.parse().ok()).collect()
}

fn node_box(line: &str) -> Area {
    let top = numbers(line, "translate(");
    let (width, height) = (numbers(line, " width=\"")[0], numbers(line, " height=\"")[0]);
    Area { centre: (top[0], top[1] + height / 2.0), width, height }
}

fn label(line: &str) -> Area {
    let digits = line.split(['>', '<']).nth(2).unwrap().len();
    let centre = (numbers(line, " x=\"")[0], numbers(line, " y=\"")[0] - 4.0);
    Area { centre, width: 7.0 * digits as f64, height: 12.0 }
}

fn points_on_edge(line: &str) -> Vec<Position> {
    let path = numbers(line, " d=\"");
    let at = |t: f64, axis: usize| {
        (1.0 - t) * (1.0 - t) * path[axis] + 2.0 * t * (1.0 - t) * path[2 + axis] + t * t * path[4 + axis]
    };
    (0..=500).map(|step| f64::from(step) / 500.0).map(|t| (at(t, 0), at(t, 1))).collect()
}

#[test]
fn nothing_in_a_small_graphs_picture_covers_anything_else() {
    for_all(200, graph, |text| {
        let puzzle = load(text).unwrap();
        let limits = Limits::default();
        let graph = state_graph(&*puzzle.model, 150, &limits).unwrap();
        let svg = Picture::of_graph(&puzzle, &graph, &puzzle.model.meter(&limits)).to_svg(true);
        let lines = |start: &'static str| svg.lines().filter(move |line| line.starts_with(start));
        let boxes = lines("<g class=\"node").map(node_box).collect_vec();
        let labels = lines("<text class=\"label\"").map(label).collect_vec();
        let edges = lines("<g class=\"edge").map(points_on_edge).collect_vec();

        assert_eq!(boxes.len(), graph.states.len(), "a state has no box");
        if edges.is_empty() {
            return Verdict::Skipped;
        }
        assert_eq!(labels.len(), edges.len(), "an edge has no label");
        for [a, b] in boxes.iter().chain(&labels).array_combinations() {
            assert!(!a.overlaps(b), "{a:?} covers {b:?}");
        }
        for (number, points) in edges.iter().enumerate() {
            let is_met = |area: &Area| points.iter().any(|&point| area.holds(point));
            assert!(!boxes.iter().any(is_met), "edge {number} runs through a box");
            assert_eq!(labels.iter().positions(is_met).collect_vec(), [number], "the labels on an edge");
        }
        Verdict::Holds
    });
}
