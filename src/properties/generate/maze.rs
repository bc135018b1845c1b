//! Random mazes.

use itertools::Itertools;

use super::statements;
use crate::properties::dice::Dice;

type Rows = Vec<Vec<char>>;

/// At most `most` cells each way, each one of `ground`, but for one of each of `landmarks`.
fn cells(dice: &mut Dice, most: usize, ground: &str, landmarks: &str) -> Rows {
    let height = dice.roll(2, most);
    let width = dice.roll(3, most);
    let ground = ground.chars().collect_vec();
    // The largest size is rolled and then cut down, so that shrinking the size changes no later choice.
    let mut rows = vec![];
    for _ in 0..most {
        let row = (0..most).map(|_| dice.pick(&ground)).collect_vec();
        rows.push(row[..width].to_vec());
    }
    rows.truncate(height);
    let mut free = (0..height).cartesian_product(0..width).collect_vec();
    for landmark in landmarks.chars() {
        let (row, column) = free.remove(dice.roll(0, free.len() - 1));
        rows[row][column] = landmark;
    }
    rows
}

fn drawing(rows: &Rows) -> String {
    rows.iter().map(String::from_iter).join("\n")
}

fn maze(drawing: &str) -> String {
    format!("maze \"\"\"\n{drawing}\n\"\"\"\n")
}

/// Only walls and floor.
pub fn plain(dice: &mut Dice) -> String {
    let landmarks = dice.pick(&["SE", "SE", "SEE", "SSE"]);
    let starts = if landmarks == "SSE" { "start any of \"S\"\n" } else { "" };
    maze(&drawing(&cells(dice, 6, "...#", landmarks))) + "open \".\"\n" + starts
}

/// Terrain, portals, keys, things to collect, arrows and every gait.
pub fn furnished(dice: &mut Dice) -> String {
    if dice.one_in(12) {
        return hoard(dice);
    }
    let landmarks = dice.fill("SE«||||E|11|kD|$|$$|11$»");
    let ground = dice.pick(&[".....#", "....#~", "....#~>", "~~~#"]);
    let gait = if ground.contains('>') {
        "arrow \">\" «right|down»\n«|moves king»"
    } else {
        "«|||moves king|moves octile|moves knight|moves down, right, up_left»"
    };
    let legend = format!(
        "terrain \"~\" costs «2|0|5|2000»
        portal \"1\"
        key \"k\" opens \"D\"
        collect \"$\"
        {gait}
        «|||slippery»"
    );
    let legend = statements(dice, &legend);
    maze(&drawing(&cells(dice, 4, ground, &landmarks))) + &legend
}

/// More to collect than a word has bits. There is no way back, which keeps the states few.
fn hoard(dice: &mut Dice) -> String {
    let corridor = "$".repeat(60);
    let wall = "#".repeat(60);
    let room = "«.|.|$|#»".repeat(3);
    let rows = dice.fill(&format!("S{corridor}.{room}\n#{wall}{room}E"));
    maze(&rows) + &statements(dice, "collect \"$\"\nmoves right, down, up\n«||slippery»")
}

/// A drawing of lines, whose walls stand between cells.
pub fn fenced(dice: &mut Dice) -> String {
    let legend = statements(dice, "terrain \"~\" costs «3|3|2000»\ncollect \"$\"\n«|||slippery»");
    let ground = dice.pick(&[" ", " ", "   ~"]);
    let landmarks = dice.pick(&["SE", "SE", "SEE", "SE$"]);
    let rows = cells(dice, 5, ground, landmarks);
    let border = format!("+{}", "--+".repeat(rows[0].len()));
    let mut lines = vec![border.clone()];
    for row in &rows {
        let mut line = String::from("|");
        let mut below = String::from("+");
        for &cell in row {
            line += &format!("{cell} {}", dice.pick(&[' ', ' ', ' ', '|']));
            below += dice.pick(&["  +", "  +", "  +", "--+"]);
        }
        line.pop();
        lines.push(line + "|");
        lines.push(below);
    }
    lines.pop();
    lines.push(border);
    maze(&lines.join("\n")) + &legend
}

/// A Moving AI map with water, which can be left for land but not entered from it.
pub fn flooded(dice: &mut Dice) -> String {
    let gait = dice.pick(&["", "moves right, down, left, up\n", "moves king\n"]);
    let start = dice.pick(&['W', 'W', '.']);
    let goal = dice.pick(&['.', '.', 'W']);
    let mut rows = cells(dice, 4, "...WWW@", "");
    let height = rows.len();
    let width = rows[0].len();
    rows[0][0] = start;
    rows[height - 1][width - 1] = goal;
    let map = format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", drawing(&rows));
    maze(&map) + "start at (0, 0)\ngoal at (-1, -1)\n" + gait
}

/// Rooms below rows of arrows. A room is a strongly connected component, and each arrow an entry.
pub fn one_way(dice: &mut Dice) -> String {
    let width = dice.roll(3, 5);
    let floor = "«.|.|.|.|.|.|.|#|<»".repeat(width - 1);
    let arrows = "«v|v|v|#»".repeat(width);
    let rows = format!("S{floor}\n{arrows}\n«|.{floor}\n»«|.{floor}\n{arrows}\n»«{floor}E|E{floor}»");
    maze(&dice.fill(&rows)) + "arrow \"v\" down\narrow \"<\" left\n"
}

/// A maze with many cycles, which the plugs cannot count.
pub fn tangled_maze(dice: &mut Dice) -> String {
    if dice.one_in(2) {
        return one_way(dice);
    }
    // An arrow that is walled off changes nothing but the method.
    let landmarks = dice.pick(&["SE", "SE", "SEE"]);
    let mut rows = cells(dice, 6, ".....#", landmarks);
    let width = rows[0].len();
    rows.push(vec!['#'; width]);
    rows.push(vec!['v'; width]);
    maze(&drawing(&rows)) + "arrow \"v\" down\n"
}

/// So far from straight that the estimate is no guide.
pub fn winding_maze(dice: &mut Dice) -> String {
    let floor = ".".repeat(19);
    let wall = "#".repeat(18);
    let rows = [
        format!("{floor}«.|.|.|.|.|.|.|#»{floor}"),
        format!("#{wall}«#|#|#|.»{wall}."),
        format!("{floor}.{floor}"),
        format!(".{wall}«#|#|#|.»{wall}#"),
    ];
    let drawing = dice.fill(&rows.iter().cycle().take(21).join("\n"));
    maze(&drawing) + &statements(dice, "start at (0, 0)\ngoal at (-1, -1)\n«|moves king»")
}
