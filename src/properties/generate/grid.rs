//! Random puzzles on a grid. It has no border, so many moves would leave it.

use super::{BALLAST, statements};
use crate::properties::dice::Dice;

/// `S` is in the first row, and `E` is the last cell.
pub fn open_drawing(dice: &mut Dice) -> String {
    let cell = "«.|.|.|#»";
    let more = cell.repeat(dice.roll(0, 2));
    let middle = format!("{cell}{cell}{cell}{more}\n").repeat(dice.roll(0, 2));
    dice.fill(&format!("«S.|.S»{cell}{more}\n{middle}{cell}{cell}{more}E\n"))
}

pub fn board(dice: &mut Dice) -> String {
    let risky = if dice.one_in(4) { "|fuel -= 1|fuel = number(grid[me])" } else { "" };
    let place = "«me|me + d|me + d|me - d|me + 2 * d|box|box + d|me + clockwise(facing)|(0, fuel)»";
    let condition = format!(
        "«grid[{place}] «!=|!=|==» \"#\"|grid[{place}] in \".E\"|«|not »lit[{place}]|{place} «in|not in» «grid|lamps»|«|not »wall({place}, d)|{place} != box|d != -facing|fuel in 1..2»"
    );
    let effect = format!(
        "«me += d|me += d|box += d|me = {place}|swap me, box|facing = «d|clockwise(facing)|2 * d»|lit[{place}] = not lit[{place}]|swap lit[me], lit[me + d]|fuel = (fuel + 1) % 3|require {condition}|while d != stay and grid[me + d] != \"#\" {{ me += d }}|var p = me; while p in grid and d != stay {{ p += d }}; me = p - d{risky}»"
    );
    let step = format!(
        "(d in «directions|directions|[right, down, stay]|diagonals») «|if {condition}|if {condition} «and|or» {condition}» «||cost 2|cost distance({place}, (0, 0))|cost code(grid[{place}]) % 3» {{ «{effect}|me += d; {effect}|if {condition} {{ {effect} }} else {{ {effect} }}|for way in [d, -d] «if lit[me + way]|if lit[me + way]|if me + way in grid|» {{ {effect} }}» }}"
    );
    let template = format!(
        "param lamps = [find(\"S\"), (0, 2), find(\"E\")]
        var me«||: cells(\".SE\")» = find(\"S\")
        {BALLAST}
        var box: «cell|lamps» = find(\"E\")
        var facing: direction = right
        var fuel: 0..2 = 1
        var lit[c in lamps] = c == find(\"E\")
        move first{step}
        «|move second{step}|move second{step}»
        «|||forbid me == box|require grid[me] != \"#\"|forbid fuel == 2 and grid[me + up] == \"#\"»
        «|draw \"@\" at me|for c in lamps if lit[c]: draw fuel at [c, box]»
        goal «grid[me] == \"E\"|me == find(\"E\") and count(lit) == 1|box in [(0, 2)]|row(me) > 0 and grid[me + right] == \"E\"|all(lit)»"
    );
    format!("grid \"\"\"\n{}\"\"\"\n{}", open_drawing(dice), statements(dice, &template))
}

/// A walker on a grid too large to be tried cell by cell. A rule keeps it to the first few rows.
pub fn field(dice: &mut Dice) -> String {
    let row = format!("{}\n", "«1|1|1|2|3|#|E»".repeat(9));
    let open_rows = dice.fill(&format!("1S1111111\n{}", row.repeat(4)));
    let drawing = open_rows + &"#########\n".repeat(24);
    let risky = if dice.one_in(4) { "|fuel = number(grid[me + d])|fuel -= 1" } else { "" };
    let place = "«me|me + d|me + d|me + d|me - d|me + 2 * d|me + facing|me + d + clockwise(d)»";
    let condition = format!(
        "«grid[{place}] «!=|!=|==» \"#\"|grid[{place}] in \"12\"|{place} «in|not in» «grid|cells(\"3\")»|«|not »wall({place}, d)|{place} «==|!=» (2, 2)|d != -facing|row(me) < 3»"
    );
    let effect = format!(
        "«me += d|me += d|me += d; fuel = (fuel + 1) % 3|me = «(2, 2)|{place}»|let to = {place}; require grid[to] != \"E\"; me = to|me += d; facing = d|me += d; if grid[me] == \"2\" {{ fuel = 0 }}|me += d; fuel = code(grid[me]) % 3{risky}»"
    );
    let step = format!(
        "(d in «directions|directions|[right, down, stay]|diagonals») «|if {condition}|if {condition} «and|or» {condition}» «||cost 2|cost code(grid[{place}]) % 3» {{ «{effect}|{effect}|if {condition} {{ {effect} }} else {{ {effect} }}|for twice in 1..2 {{ {effect} }}» }}"
    );
    let template = format!(
        "var fuel: 0..2 = 1
        var me = find(\"S\")
        {BALLAST}
        var facing: direction = right
        move first{step}
        «|move second{step}»
        require row(me) < 6
        «|||forbid fuel == 2 and grid[me] == \"3\"»
        goal «grid[me] == \"E\"|me == (3, 4)|me in cells(\"3\") and fuel == 0|grid[me + right] == \"E\"»"
    );
    format!("grid \"\"\"\n{drawing}\"\"\"\n{}", statements(dice, &template))
}
