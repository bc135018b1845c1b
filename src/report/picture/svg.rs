//! A picture as SVG.

use askama::Template;
use itertools::Itertools;

use super::{Edge, Heads, LINE_HEIGHT, NodeBox, Picture, text_width};

const MARGIN: f64 = 28.0;
/// The room for the move above a tree's node.
const ABOVE: f64 = 17.0;

type Position = (f64, f64);

#[derive(Template)]
#[template(path = "picture/picture.svg", escape = "html")]
struct Svg<'a> {
    picture: &'a Picture,
    has_heading: bool,
    lines: Vec<Line<'a>>,
    left: f64,
    top: f64,
    width: f64,
    height: f64,
}

struct Line<'a> {
    edge: &'a Edge,
    path: String,
    middle: Position,
    appears: usize,
}

impl Picture {
    /// Without a heading, it is for a page that has its own.
    pub fn to_svg(&self, has_heading: bool) -> String {
        let lines = self.edges.iter().map(|edge| self.line(edge)).collect_vec();
        let boxes = self
            .nodes
            .iter()
            .map(|node| ((node.x, node.y), node.width().max(text_width(&node.above)), node.height()));
        let extents =
            boxes.chain(lines.iter().map(|line| (line.middle, text_width(&line.edge.label), LINE_HEIGHT)));
        let (mut left, mut top, mut right, mut bottom) = (f64::MAX, f64::MAX, f64::MIN, f64::MIN);
        for ((x, y), width, height) in extents {
            left = left.min(x - width / 2.0);
            top = top.min(y - height / 2.0);
            right = right.max(x + width / 2.0);
            bottom = bottom.max(y + height / 2.0);
        }
        if has_heading {
            let needed = self
                .caption
                .iter()
                .map(|line| text_width(line) * 0.92)
                .fold(text_width(&self.title) * 1.45, f64::max);
            let extra = (needed - (right - left)).max(0.0) / 2.0;
            left -= extra;
            right += extra;
            top -= 44.0 + self.caption.len() as f64 * 17.0;
        }
        let (width, height) = ((right - left + 2.0 * MARGIN).ceil(), (bottom - top + 2.0 * MARGIN).ceil());
        Svg {
            picture: self,
            has_heading,
            lines,
            left: (left - MARGIN).floor(),
            top: (top - MARGIN).floor(),
            width,
            height,
        }
        .to_string()
    }

    fn line<'a>(&self, edge: &'a Edge) -> Line<'a> {
        let (from, to) = (&self.nodes[edge.from], &self.nodes[edge.to]);
        if edge.heads == Heads::None {
            let start = from.y + from.height() / 2.0;
            let end = to.top() - if to.above.is_empty() { -4.0 } else { ABOVE };
            let fork = to.top() - ABOVE - 14.0;
            let path = format!("M{:.1} {start:.1}V{fork:.1}H{:.1}V{end:.1}", from.x, to.x);
            return Line { edge, path, middle: (to.x, fork), appears: to.appears };
        }
        let length = (to.x - from.x).hypot(to.y - from.y);
        let sideways = ((from.y - to.y) / length, (to.x - from.x) / length);
        let beside = |times: f64| {
            (
                from.x.midpoint(to.x) + sideways.0 * edge.bend * times,
                from.y.midpoint(to.y) + sideways.1 * edge.bend * times,
            )
        };
        let control = beside(2.0);
        let start = from.rim_towards(control);
        let end = to.rim_towards(control);
        let control =
            if edge.bend == 0.0 { (start.0.midpoint(end.0), start.1.midpoint(end.1)) } else { control };
        let middle =
            (start.0.midpoint(end.0).midpoint(control.0), start.1.midpoint(end.1).midpoint(control.1));
        Line {
            edge,
            path: format!(
                "M{:.1} {:.1}Q{:.1} {:.1} {:.1} {:.1}",
                start.0, start.1, control.0, control.1, end.0, end.1
            ),
            middle,
            appears: 0,
        }
    }
}

impl NodeBox {
    fn top(&self) -> f64 {
        self.y - self.height() / 2.0
    }

    /// Where the line from its centre to a point leaves its box.
    fn rim_towards(&self, (x, y): Position) -> Position {
        let (across, down) = (x - self.x, y - self.y);
        let scale = ((self.width() / 2.0 + 3.0) / across.abs()).min((self.height() / 2.0 + 3.0) / down.abs());
        (self.x + across * scale, self.y + down * scale)
    }
}

/// Below the top of a box.
fn baseline(line: &usize) -> f64 {
    17.5 + *line as f64 * LINE_HEIGHT
}
