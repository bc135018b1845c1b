//! Random puzzles in which like tokens are pushed about.

use itertools::Itertools;

use super::statements;
use crate::properties::dice::Dice;

pub fn pushing(dice: &mut Dice) -> String {
    if dice.one_in(4) { of_two_kinds(dice) } else { boxes(dice) }
}

fn of_two_kinds(dice: &mut Dice) -> String {
    let step = "(i in 1..7, by in «[1, 2]|[-1, 2]|[-2, 1, 3]») if i + by in 1..7 and «a[i] == 1 and a[i + by] == 0|a[i] == 2 and a[i + by] == 0|a[i] != 0 and a[i + by] == 0|a[i] == 1 and a[i + by] == 2|true» «||cost 2|cost i» { swap a[i], a[i + by] }";
    let template = format!(
        "var a[1..7]: 0..«2|3» = «[1, 1, 0, 0, 0, 2, 2]|[2, 1, 2, 0, 1, 0, 0]|[1, 1, 1, 0, 2, 2, 2]»
        move first{step}
        move second{step}
        goal «a[1] == 2 and a[2] == 2 and a[6] == 1 and a[7] == 1|all(i in 1..6: a[i] <= a[i + 1])|all(i in 1..3: a[i] != 1)»"
    );
    statements(dice, &template)
}

fn boxes(dice: &mut Dice) -> String {
    let (height, width) = dice.pick(&[(3, 3), (2, 5), (3, 4)]);
    let mut cells = vec!['-'; height * width];
    for symbol in "#..*$$$".chars() {
        let cell = dice.roll(0, cells.len() - 1);
        cells[cell] = symbol;
    }
    let keeper = dice.roll(0, cells.len() - 1);
    cells[keeper] = '@';
    let drawing = cells.chunks(width).map(String::from_iter).join("\n");
    let push = "«swap box[me], box[me + d]|swap box[me], box[me + d]|box[me] = false; box[me + d] = true|box[me + d] = true»";
    let template = format!(
        "var me = find(\"@\")
        var box[p in grid]: bool = grid[p] in \"$*\"
        def free(p) = «grid[p] != \"#\" and |»not box[p]
        move walk(d in directions) if free(me + d) «||cost 0|cost 2» {{ me += d }}
        move push(d in directions) if box[me + d] «and free(me + 2 * d)|and free(me + 2 * d)|and free(me + 2 * d)|» «||cost 3» {{ me += d; {push} }}
        «||move pull(d in directions) if box[me - d] and free(me + d) {{ swap box[me], box[me - d]; me += d }}|move both(d in directions) if box[me + d] and box[me + 2 * d] and free(me + 3 * d) {{ me += d; swap box[me], box[me + 2 * d] }}|move drift(p in grid) if box[p] and not box[p + right] and not box[p + down] and box[p + down_right] {{ swap box[p], box[p + right]; swap box[p + down], box[p + down_right] }}»
        «|||forbid grid[me] == \"#\"|var lamp = false\nmove flick if not box[me + up] {{ lamp = not lamp }}\ngoal lamp»
        param targets = list(p in grid if grid[p] in \".*\": p)
        goal «all(p in targets: box[p])|all(p in grid if box[p]: p in targets)|count(p in targets: box[p]) == len(targets)|all(p in grid if row(p) == 0: not box[p])|all(p in grid if box[p]: column(p) == width - 1) and me == (0, 0)»"
    );
    format!("grid \"\"\"\n{drawing}\n\"\"\"\n{}", statements(dice, &template))
}
