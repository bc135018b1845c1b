//! Random river crossings.

use super::{BALLAST, statements};
use crate::properties::dice::Dice;

/// Stones weigh nothing, so they make too many loads to list. No route leads to them, so they add no states.
const STRANDED_STONES: &str = "entities 2000 stones(w: 0)\nstart stones on far";

/// None faults at the start, which would be an error in the file.
const FAULTS: &str = "«in boat: forbid 2 / (2 - cats) == 1|in boat: forbid ann present and 1 / (1 - dog) == 0|on right: forbid 2 / (2 - cats) == 2|var trips: 0..«2|5» = 0\neach crossing { trips += 1 }|goal 2 / (2 - count(cats on right)) > 0»";

pub fn mixed(dice: &mut Dice) -> String {
    let has_mid = dice.one_in(3);
    let has_stones = !has_mid && dice.one_in(6);
    let may_fault = dice.one_in(5);

    let side = if has_mid { "«left|mid|right»" } else { "«left|right»" };
    let who = "«ann|bob|cats|dog|pets»";
    let condition = format!(
        "«{who} present|{who} absent|{who} alone|cats outnumber dog|2 * cats > everyone|sum(w) «>|==|!=» «2|3|5»|max(w) == 2|count({who} on {side}) > 0|not ({who} alone or {who} absent)»"
    );
    let rule = format!(
        "«||||in boat: |on sides: |on {side}: |on departure: |on arrival, in boat: »«{who} eats «ann|bob|cats|dog|anyone» «unless|if» {condition}|forbid {condition} and {condition}|require {condition} or {condition}»"
    );
    let mut sides = "«||||||route left -> right»".to_owned();
    let mut capacity = "«1|2|2|3|3 by w|4 by w»";
    let mut default_goal = "";
    if has_mid {
        sides =
            "sides left, mid, right\n«|route left - mid - right|route left -> mid -> right -> left»".into();
    }
    if has_stones {
        sides = format!("sides left, far, right\nroute left - right\n{STRANDED_STONES}");
        capacity = "«3|4» by w";
        default_goal = "goal ann, bob, pets on right";
    }
    let fault = if may_fault { FAULTS } else { "" };
    let faulty_cost = if may_fault { "|cost 1 - cats|cost 2 / (2 - cats)" } else { "" };
    let template = format!(
        "{BALLAST}
        {sides}
        entities ann(w: «1|2»), bob(w: «0|1|2|3»), «0|1|2|3» cats(w: «1|2»), dog(w: «1|2»)
        group pets = cats, dog
        boat capacity {capacity}
        «anyone rows|anyone rows|ann, bob row|ann rows»
        «|{rule}»
        «|{rule}»
        «||||||in boat: forbid {who} present and leaving right»
        «|||cost max(w)|cost sum(w)|cost min(w)|cost 2 * max(w) + 1|cost everyone|cost cats|cost 0|cost if reaching left then 1 else 3{faulty_cost}»
        «|||||||var odd: bool = «false|false|any of bool»\neach crossing {{ odd = not odd }}\nin boat: forbid odd and dog present»
        «|||start dog on right|start bob on {side}, boat on left»
        «{default_goal}|{default_goal}|{default_goal}|{default_goal}|goal pets on right|goal ann on right, dog, boat on left|goal count(pets on right) >= 2|goal count(everyone on left) <= 1»
        {fault}"
    );
    statements(dice, &template)
}

/// Symmetric, or spoiled in one small way.
pub fn couples(dice: &mut Dice) -> String {
    let mut stones = String::new();
    let mut capacity = "«2|2|3|4»";
    let mut default_goal = "";
    if dice.one_in(4) {
        stones = format!("sides left, far, right\nroute left - right\n{STRANDED_STONES}");
        capacity = "«2|3» by w";
        default_goal = "goal husband, wife on right";
    }
    let template = format!(
        "param n = «2|3|3|3|4»
        {BALLAST}
        {stones}
        entities husband[i in 1..n](w: «1|1|1|2|1 + i / n»), wife[1..n](w: 1)
        boat capacity {capacity}
        «anyone rows|anyone rows|husband rows|husband[1], wife row»
        «for i in «1|1|2»..n: husband threatens wife[i] unless husband[i] present|for i in 1..n, j in 1..n if i != j: husband[j] threatens wife[i] unless husband[i]|for i in 1..n: forbid husband[i] alone and wife[i % n + 1] absent»
        «||||in boat: forbid wife[1] present and husband[2] present|on right: forbid wife[n] alone|forbid wife == 2 and husband == 1»
        «|cost max(w)|cost sum(w)|cost 1 + wife[1]»
        «|||start husband[1], wife[1] on right»
        «|||||var tide: bool = any of bool\nin boat: forbid tide and wife == 2»
        «{default_goal}|{default_goal}|{default_goal}|goal wife on right|goal wife[1], husband[2] on right»"
    );
    statements(dice, &template)
}

/// Nothing but the time that a crossing takes is in the way.
pub fn bridge(dice: &mut Dice) -> String {
    let walker = |name| format!("entities «||2 »{name}(time: «1|1|2|5|8|8|10»)\n");
    let walkers: String = ["a", "b", "c", "d"].map(walker).concat();
    statements(dice, &format!("{walkers}boat capacity «2|2|3»\nanyone rows\ncost max(time)«||| + 1»"))
}
