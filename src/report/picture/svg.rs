//! A picture as SVG.

use askama::Template;
use itertools::Itertools;

use super::geometry::{Curve, Rect, Vector};
use super::{Edge, Heads, LINE_HEIGHT, Look, NodeBox, Picture, colours, text_width};
use crate::diagnostic::words::counted;

const MARGIN: f64 = 28.0;
/// The room for the move above a tree's node.
const ABOVE: f64 = 17.0;

#[derive(Template)]
#[template(path = "picture/picture.svg", escape = "html")]
struct Svg<'a> {
    picture: &'a Picture,
    has_heading: bool,
    caption: Vec<String>,
    lines: Vec<Line<'a>>,
    left: f64,
    top: f64,
    width: f64,
    height: f64,
}

struct Line<'a> {
    edge: &'a Edge,
    path: String,
    /// The corners of each arrowhead. Not every converter draws markers.
    heads: Vec<String>,
    middle: Vector,
    appears: usize,
}

impl Picture {
    /// Without a heading, it is for a page that has its own.
    pub fn to_svg(&self, has_heading: bool) -> String {
        let boxes = self.nodes.iter().map(NodeBox::rect).collect_vec();
        let lines = self.edges.iter().map(|edge| self.line(edge, &boxes)).collect_vec();
        let caption = self.caption.iter().cloned().chain(self.missing_labels()).collect_vec();
        let nodes = self
            .nodes
            .iter()
            .map(|node| Rect::new(node.centre, node.width().max(text_width(&node.above)), node.height()));
        let middles = lines.iter().map(|line| Rect::new(line.middle, 0.0, LINE_HEIGHT));
        let labels = self.edges.iter().filter_map(|edge| edge.label_at.map(|at| edge.label_rect(at)));
        let (mut left, mut top, mut right, mut bottom) = (f64::MAX, f64::MAX, f64::MIN, f64::MIN);
        for [low, high] in nodes.chain(middles).chain(labels).map(Rect::corners) {
            left = left.min(low.x);
            top = top.min(low.y);
            right = right.max(high.x);
            bottom = bottom.max(high.y);
        }
        if has_heading {
            let needed = caption
                .iter()
                .map(|line| text_width(line) * 0.95)
                .fold(text_width(&self.title) * 1.45, f64::max);
            let extra = (needed - (right - left)).max(0.0) / 2.0;
            left -= extra;
            right += extra;
            top -= 44.0 + caption.len() as f64 * 17.0;
        }
        let (width, height) = ((right - left + 2.0 * MARGIN).ceil(), (bottom - top + 2.0 * MARGIN).ceil());
        Svg {
            picture: self,
            has_heading,
            caption,
            lines,
            left: (left - MARGIN).floor(),
            top: (top - MARGIN).floor(),
            width,
            height,
        }
        .to_string()
    }

    /// Each way that a line can be followed: from which box, to which, and the line. All are numbered in the
    /// order of the SVG.
    pub fn moves(&self) -> impl Iterator<Item = [usize; 3]> {
        self.edges.iter().enumerate().flat_map(|(line, edge)| {
            let is_two_way = matches!(edge.heads, Heads::Undirected | Heads::Both);
            std::iter::once([edge.from, edge.to, line])
                .chain(is_two_way.then_some([edge.to, edge.from, line]))
        })
    }

    /// Says so if the SVG leaves labels out.
    pub fn missing_labels(&self) -> Option<String> {
        let missing = self.edges.iter().filter(|edge| edge.lacks_room()).count();
        let costs = counted(missing, "cost");
        (missing > 0).then(|| format!("There is no room for {costs}; each is in its edge's tooltip."))
    }

    fn line<'a>(&self, edge: &'a Edge, boxes: &[Rect]) -> Line<'a> {
        let (from, to) = (&self.nodes[edge.from], &self.nodes[edge.to]);
        if edge.heads == Heads::Branch {
            let start = from.centre.y + from.height() / 2.0;
            let end = to.top() - if to.above.is_empty() { -4.0 } else { ABOVE };
            let fork = to.top() - ABOVE - 14.0;
            // In three strokes, since ImageMagick would close one that turns.
            let path = format!(
                "M{0:.1} {start:.1}V{fork:.1}M{0:.1} {fork:.1}H{1:.1}M{1:.1} {fork:.1}V{end:.1}",
                from.centre.x, to.centre.x
            );
            return Line {
                edge,
                path,
                heads: vec![],
                middle: Vector::new(to.centre.x, fork),
                appears: to.appears,
            };
        }
        let curve @ Curve { start, control, end } = edge.curve(boxes);
        let path = format!(
            "M{:.1} {:.1}Q{:.1} {:.1} {:.1} {:.1}",
            start.x, start.y, control.x, control.y, end.x, end.y
        );
        let tips = match edge.heads {
            Heads::Forward => vec![end],
            Heads::Both => vec![start, end],
            Heads::Branch | Heads::Undirected => vec![],
        };
        Line {
            edge,
            path,
            heads: tips.into_iter().map(|tip| arrowhead(control, tip)).collect(),
            middle: curve.at(0.5),
            appears: 0,
        }
    }
}

fn arrowhead(from: Vector, tip: Vector) -> String {
    let along = (tip - from).direction();
    let base = tip - along * 7.0;
    let corners = [tip + along * 2.0, base + along.normal() * 4.5, base - along.normal() * 4.5];
    corners.iter().map(|corner| format!("{:.1},{:.1}", corner.x, corner.y)).join(" ")
}

impl Look {
    fn stroke(self) -> &'static str {
        if self == Self::Solution { colours::GOOD } else { colours::LINE }
    }

    fn fill(self) -> &'static str {
        if self == Self::Solution { colours::GOOD_FILL } else { colours::PAPER }
    }
}

impl NodeBox {
    fn top(&self) -> f64 {
        self.centre.y - self.height() / 2.0
    }
}

/// Below the top of a box.
fn baseline(line: &usize) -> f64 {
    17.5 + *line as f64 * LINE_HEIGHT
}
