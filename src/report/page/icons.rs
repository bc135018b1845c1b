//! Emoji for the names that river puzzles commonly use.

const ICONS: &[(&str, &[&str])] = &[
    ("🧑‍🌾", &["farmer", "peasant", "농부"]),
    ("🐺", &["wolf", "wolves", "werewolf", "werewolves", "늑대"]),
    ("🐐", &["goat", "염소"]),
    ("🥬", &["cabbage", "lettuce", "배추", "양배추"]),
    ("🦊", &["fox", "여우"]),
    ("🐔", &["chicken", "hen", "닭"]),
    ("🦆", &["goose", "geese", "duck"]),
    ("🌾", &["grain", "wheat", "hay"]),
    ("🌽", &["corn"]),
    ("🫘", &["bean"]),
    ("🐑", &["sheep", "lamb", "양"]),
    ("🐕", &["dog"]),
    ("🐈", &["cat"]),
    ("🐁", &["mouse", "mice"]),
    ("🧀", &["cheese"]),
    ("🦁", &["lion"]),
    ("🐅", &["tiger"]),
    ("🐂", &["ox", "oxen", "bull"]),
    ("🐇", &["rabbit"]),
    ("🥕", &["carrot"]),
    ("😇", &["missionary", "missionaries", "monk", "priest", "선교사"]),
    ("👹", &["cannibal", "ogre", "demon", "식인종"]),
    ("👨", &["father", "husband", "man", "men"]),
    ("👩", &["mother", "wife", "wives", "woman", "women"]),
    ("👦", &["son", "boy"]),
    ("👧", &["daughter", "girl"]),
    ("🧒", &["child", "children"]),
    ("🧑", &["villager", "person", "people", "adult"]),
    ("👮", &["officer", "policeman", "guard"]),
    ("🦹", &["thief", "thieves", "robber"]),
    ("💂", &["soldier"]),
    ("🚶", &["walker"]),
    ("🚣", &["rower"]),
    ("👷", &["carpenter"]),
    ("💰", &["sack", "gold", "loot"]),
    ("📦", &["crate", "box"]),
];

/// `wife[2]` and `Goats` count too.
pub fn icon_for(name: &str) -> Option<&'static str> {
    let name = name.split('[').next().unwrap_or(name).to_lowercase();
    let forms = [Some(&name[..]), name.strip_suffix('s'), name.strip_suffix("es")];
    ICONS
        .iter()
        .find(|(_, names)| forms.iter().flatten().any(|form| names.contains(form)))
        .map(|&(icon, _)| icon)
}
