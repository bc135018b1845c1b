//! Search trees, state graphs and written graphs, as SVG or DOT.

mod blank;
mod cells;
mod colours;
mod dot;
mod geometry;
mod growth;
mod layout;
#[cfg(feature = "python")]
mod notebook;
mod of_graph;
mod of_network;
mod of_state;
mod of_tree;
mod shaded;
mod still;
mod svg;
mod tidy;

pub use blank::blank_svg;
pub use cells::{cells_svg, flood_ending, flood_remarks};
pub use growth::Growth;
#[cfg(feature = "python")]
pub use notebook::state_html;
pub use of_tree::tree_remarks;
pub use shaded::shaded_svg;

use unicode_width::UnicodeWidthStr;

use crate::diagnostic::words::{cropped, printable};
use crate::kinds::Puzzle;
use geometry::{Curve, Rect, Vector};

/// Boxes and arrows, laid out. All text in it is printable.
pub struct Picture {
    title: String,
    /// Lines that say how to read it.
    caption: Vec<String>,
    nodes: Vec<NodeBox>,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Look {
    #[default]
    Plain,
    Solution,
    /// Added, but never expanded.
    Waiting,
    Seen,
    Refused,
}

#[derive(Default)]
struct NodeBox {
    /// Above the box. In a tree, the move that leads here.
    above: String,
    lines: Vec<String>,
    /// Small, below the lines.
    note: String,
    /// The end of the note: what later became of a node, which a replay holds back.
    fate: String,
    /// In a tree, its number in the trace. It has a line of its own, with the step that takes it.
    badge: String,
    tooltip: String,
    look: Look,
    is_goal: bool,
    is_grid: bool,
    /// The steps of the search at which it appears, and is taken or discarded.
    appears: usize,
    taken: Option<usize>,
    discarded: Option<usize>,
    centre: Vector,
}

struct Edge {
    from: usize,
    to: usize,
    label: String,
    /// The centre of the label, if it has room.
    label_at: Option<Vector>,
    tooltip: String,
    look: Look,
    heads: Heads,
    /// How far its middle lies to the side of the straight line.
    bend: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heads {
    /// Of a tree.
    Branch,
    Undirected,
    Forward,
    Both,
}

const LINE_HEIGHT: f64 = 15.0;
const LONGEST_LINE: usize = 44;

/// No font is at hand, so this errs on the wide side.
fn text_width(text: &str) -> f64 {
    (text.width() as f64 + 0.75 * text.matches(['M', 'W']).count() as f64) * 6.7
}

fn label(text: &str) -> String {
    printable(&cropped(text, LONGEST_LINE))
}

/// Graphviz refuses a very long string, and nobody could read one.
fn heading(puzzle: &Puzzle, subject: &str) -> String {
    const LONGEST_TITLE: usize = 200;
    match &puzzle.title {
        Some(title) => format!("{} · {subject}", printable(&cropped(title, LONGEST_TITLE))),
        None => subject.into(),
    }
}

impl Look {
    fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Solution => "solution",
            Self::Waiting => "waiting",
            Self::Seen => "seen",
            Self::Refused => "refused",
        }
    }

    fn is_dead_end(self) -> bool {
        matches!(self, Self::Seen | Self::Refused)
    }
}

impl NodeBox {
    /// The width that it needs in a tree.
    fn room(&self) -> f64 {
        self.width().max(text_width(&self.above)) + 6.0
    }

    fn step(&self) -> Option<String> {
        self.taken.filter(|_| !self.badge.is_empty()).map(|step| format!("step {step}"))
    }

    fn whole_note(&self) -> String {
        self.note.clone() + &self.fate
    }

    fn first_line(&self) -> usize {
        usize::from(!self.badge.is_empty())
    }

    fn width(&self) -> f64 {
        let lines = self.lines.iter().map(|line| text_width(line) * if self.is_grid { 1.09 } else { 1.0 });
        let top = self.step().map_or(self.badge.clone(), |step| format!("{} {step}", self.badge));
        lines.chain([text_width(&self.whole_note()) * 0.92, text_width(&top)]).fold(24.0, f64::max) + 18.0
    }

    fn height(&self) -> f64 {
        (self.first_line() + self.lines.len() + usize::from(!self.whole_note().is_empty())) as f64
            * LINE_HEIGHT
            + 12.0
    }

    fn rect(&self) -> Rect {
        Rect::new(self.centre, self.width(), self.height())
    }
}

impl Edge {
    /// From the rim of one box to that of the other.
    fn curve(&self, boxes: &[Rect]) -> Curve {
        let (from, to) = (boxes[self.from].padded(3.0), boxes[self.to].padded(3.0));
        let middle = from.rim_towards(to.centre).towards(to.rim_towards(from.centre), 0.5);
        let aside = (to.centre - from.centre).direction().normal() * (2.0 * self.bend);
        // A bend into a wide box would turn the line's end away from it, so it is eased until it stays out.
        let is_outside =
            |point: &Vector| [from, to].iter().all(|end| !end.overlaps(Rect::new(*point, 20.0, 20.0)));
        let eased = [1.0, 0.8, 0.6, 0.4, 0.2].map(|share| middle + aside * share);
        let control = eased.into_iter().find(is_outside).unwrap_or(middle);
        Curve { start: from.rim_towards(control), control, end: to.rim_towards(control) }
    }

    fn label_rect(&self, centre: Vector) -> Rect {
        Rect::new(centre, text_width(&self.label) + 2.0, 13.0)
    }

    fn lacks_room(&self) -> bool {
        !self.label.is_empty() && self.label_at.is_none()
    }
}
