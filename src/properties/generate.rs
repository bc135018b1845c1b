//! Small random puzzles of every kind.

use itertools::Itertools;

use super::dice::Dice;

pub fn any_puzzle(dice: &mut Dice) -> String {
    dice.pick(&[river, river, couples, maze, maze, plain_maze, custom, custom, permutation])(dice)
}

fn river(dice: &mut Dice) -> String {
    let (sides, who) =
        (dice.pick(&["«left|right»", "«left|right»", "«left|mid|right»"]), "«ann|bob|cats|dog|pets»");
    let condition = format!(
        "«{who} present|{who} absent|{who} alone|cats outnumber dog|2 * cats > everyone|sum(w) «>|==|!=» «2|3|5»|max(w) == 2|count({who} on {sides}) > 0|not ({who} alone or {who} absent)»"
    );
    let rule = format!(
        "«||||in boat: |on sides: |on {sides}: |on departure: |on arrival, in boat: »«{who} eats «ann|bob|cats|dog|anyone» «unless|if» {condition}|forbid {condition} and {condition}|require {condition} or {condition}»\n"
    );
    let routes = if sides.contains("mid") {
        "sides left, mid, right\n«|route left - mid - right|route left -> mid -> right -> left»"
    } else {
        "«||||||route left -> right»"
    };
    let rules = rule.repeat(dice.roll(0, 2));
    dice.fill(&format!(
        "{routes}
        entities ann(w: «1|2»), bob(w: «0|1|2|3»), «0|1|2|3» cats(w: «1|2»), dog(w: «1|2»)
        group pets = cats, dog
        boat capacity «1|2|2|3|3 by w|4 by w»
        «anyone rows|anyone rows|ann, bob row|ann rows»
        {rules}
        «||||||in boat: forbid {who} present and leaving right»
        «|||cost max(w)|cost sum(w)|cost min(w)|cost 2 * max(w) + 1|cost everyone|cost cats|cost 0|cost if reaching left then 1 else 3»
        «|||||||var odd: bool = false\neach crossing {{ odd = not odd }}\nin boat: forbid odd and dog present»
        «|||start dog on right|start bob on {sides}, boat on left»
        «||||goal pets on right|goal ann on right, dog, boat on left|goal count(pets on right) >= 2|goal count(everyone on left) <= 1»"
    ))
}

/// Symmetric, or spoiled in one small way.
fn couples(dice: &mut Dice) -> String {
    dice.fill(
        "param n = «2|3|3|3|4»
        entities husband[i in 1..n](w: «1|1|1|2|1 + i / n»), wife[1..n](w: 1)
        boat capacity «2|2|3|4»
        «anyone rows|anyone rows|husband rows|husband[1], wife row»
        «for i in «1|1|2»..n: husband threatens wife[i] unless husband[i] present|for i in 1..n, j in 1..n if i != j: husband[j] threatens wife[i] unless husband[i]|for i in 1..n: forbid husband[i] alone and wife[i % n + 1] absent»
        «||||in boat: forbid wife[1] present and husband[2] present|on right: forbid wife[n] alone|forbid wife == 2 and husband == 1»
        «|cost max(w)|cost sum(w)|cost 1 + wife[1]»
        «|||start husband[1], wife[1] on right»
        «|||goal wife on right|goal wife[1], husband[2] on right»",
    )
}

fn drawing(dice: &mut Dice, most: usize, ground: &str, landmarks: &str) -> String {
    let (height, width) = (dice.roll(2, most), dice.roll(3, most));
    let mut cells = (0..height * width).map(|_| dice.pick(&ground.chars().collect_vec())).collect_vec();
    let mut free = (0..cells.len()).collect_vec();
    landmarks.chars().for_each(|landmark| cells[free.swap_remove(dice.roll(0, free.len() - 1))] = landmark);
    format!(
        "maze \"\"\"\n{}\n\"\"\"\n",
        cells.chunks(width).map(|row| row.iter().collect::<String>()).join("\n")
    )
}

fn plain_maze(dice: &mut Dice) -> String {
    let landmarks = dice.pick(&["SE", "SE", "SEE"]);
    drawing(dice, 6, "...#", landmarks) + "open \".\""
}

fn maze(dice: &mut Dice) -> String {
    let landmarks = dice.fill("SE«||||E|11|kD|$|$$|11$»");
    let ground = dice.pick(&[".....#", "....#~", "....#~>", "~~~#"]);
    let gait = if ground.contains('>') {
        "arrow \">\" «right|down»\n«|moves king»"
    } else {
        "«|||moves king|moves octile|moves knight|moves down, right, up_left»"
    };
    drawing(dice, 4, ground, &landmarks) + &dice.fill(&format!("terrain \"~\" costs «0|2|5»\nportal \"1\"\nkey \"k\" opens \"D\"\ncollect \"$\"\n{gait}\n«|||slippery»"))
}

fn custom(dice: &mut Dice) -> String {
    let number = "«x|y|a[1]|a[2]|a[y]|a[i]|i|1|2»";
    let condition =
        format!("«{number} «==|!=|<|>=» {number}|lit|not lit|count(j in 1..2: a[j] == x) == 0|x + y < 4»");
    let effect = format!(
        "«x = {number}|x = (x + 1) % 3|y = 3 - y|a[i] = {number}|a[y] = {number}|swap a[1], a[2]|swap x, a[«i|y»]|lit = {condition}|let t = {number}; x = a[i]; a[i] = t|a = [a[2], x]»"
    );
    let moves = (0..dice.roll(2, 4)).map(|name| {
        let body = dice.fill(&format!("«{effect}|{effect}|if {condition} {{ {effect} }} else {{ {effect} }}|x = min(2, x + i); lit = not lit»"));
        format!("move m{name}(i in 1..2) «|if {condition}|if {condition} «and|or» {condition}» COST {{ {body} }}")
    });
    let moves = moves
        .collect_vec()
        .join("\n")
        .replace("COST", dice.pick(&["", "", "«|cost 0|cost 2|cost x|cost i»"]));
    dice.fill(&format!(
        "var x: 0..2 = 0\nvar y: 1..2 = 1\nvar a[1..2]: 0..2 = [«0|1», 2]\nvar lit: bool = false
        {moves}
        «||forbid x == 1 and a[1] == 2|require a[y] > 0 or not lit»
        goal «x == 2 and lit|a == [2, «0|1»]|a == [2, 1] and x == «0|1» and y == 1 and not lit|sum(a) == x + 1»"
    ))
}

/// One goal state and moves that can be reversed, which is searched from both ends.
fn permutation(dice: &mut Dice) -> String {
    dice.fill(
        "var a[1..4]: 0..3 = «[1, 0, 3, 2]|[3, 2, 1, 0]|[0, 0, 2, 3]|[2, 0, 1, 3]»
        «move trade(i in 1..3) «|if a[i] == 0|if a[i] > a[i + 1]» { swap a[i], a[i + 1] }|move flip(n in 2..4) { for i in 1..n / 2 { swap a[i], a[n + 1 - i] } }»
        «|move turn { a = [a[2], a[3], a[4], a[1]] }|move reset if a[1] != 3 { a[2] = 1 }|move bump if a[4] < 3 { a[4] += 1 }»
        «||forbid a[1] == 3 and a[4] == 1»
        goal a == [0, 1, 2, 3]",
    )
}
