//! The page's style and script, which the playground shares.

use itertools::Itertools;

pub const STYLE: &str = concat!(
    include_str!("style/base.css"),
    include_str!("style/player.css"),
    include_str!("style/views.css"),
    include_str!("style/page.css"),
);

const MODULES: &[&str] = &[
    include_str!("script/dom.js"),
    include_str!("script/actions.js"),
    include_str!("script/theme.js"),
    include_str!("script/zoom.js"),
    include_str!("script/river.js"),
    include_str!("script/board.js"),
    include_str!("script/maze.js"),
    include_str!("script/legend.js"),
    include_str!("script/pieces.js"),
    include_str!("script/forms.js"),
    include_str!("script/table.js"),
    include_str!("script/grid.js"),
    include_str!("script/graph.js"),
    include_str!("script/tree.js"),
    include_str!("script/lanes.js"),
    include_str!("script/views.js"),
    include_str!("script/player.js"),
    include_str!("script/page.js"),
];

/// The modules as one script, so that the build needs no bundler. Each `import` is on a line of its own,
/// and no two modules declare the same name.
pub fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).join("\n")
}
