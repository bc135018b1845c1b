//! Files as people really save them.

use unicode_normalization::UnicodeNormalization;

use crate::support::*;

#[test]
fn every_way_of_saving_gives_the_clean_files_result() {
    for name in [
        "river/farmer-korean.puzzle",
        "maze/fences.puzzle",
        "maze/keys.puzzle",
        "maze/seven-paths.puzzle",
        "custom/tiles.puzzle",
    ] {
        let clean = gallery_file(name);
        let each_line = |change: fn(&str) -> String| {
            clean.lines().map(change).collect::<Vec<_>>().join("\n").into_bytes()
        };
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect();
        let variants: [Vec<u8>; 10] = [
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            format!("\u{feff}{clean}").into(),
            clean.nfd().collect::<String>().into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            each_line(|line| line.trim_end().into()),
            each_line(|line| format!("{line}  \t")),
            each_line(|line| format!("    {line}")),
            each_line(|line| format!("\t{line}")),
        ];
        let expected = on(&clean, "run --bfs").exits(0).both();
        for variant in variants {
            assert_eq!(on(variant, "run --bfs").both(), expected);
        }
    }
}

#[test]
fn another_encoding_is_told_to_save_as_utf8() {
    for bytes in [&b"entities ch\xe8vre"[..], b"e\0n\0t\0", b"\xff\xd8\xff\xe0"] {
        on(bytes, "check").exits(2).says("save it as UTF-8");
    }
}

#[test]
fn escape_characters_never_reach_the_terminal() {
    let valid = maze("S\u{1b}E", "puzzle \"\u{1b}[2J\u{9b}\"\nopen \"\u{1b}\"");
    for (text, command) in [
        (&valid[..], "run"),
        (&valid, "compare"),
        (&valid, "graph"),
        (&valid, "graph --format dot"),
        ("entities a\u{1b}[31m", "check"),
    ] {
        let shown = on(text, command).says("␛").both();
        assert!(!shown.contains(['\u{1b}', '\u{9b}']), "{shown}");
    }
}

#[test]
fn no_output_holds_a_control_or_bidirectional_character() {
    const CONTROLS: &str = "\u{1b}\u{7f}\u{85}\u{9b}\u{61c}\u{200e}\u{200f}\u{202e}\u{2066}";
    let puzzles = [
        "S -> \"@\" 1, \"@\" -> G 1\nheuristic S: 1, \"@\": 1".into(),
        "entities a(icon: \"@\")\nboat capacity 1\na rows # @".into(),
        maze("S\u{202e}\u{9b}E", "open \"\u{202e}\"\nopen \"\u{9b}\""),
        "grid \"\"\"\n.\u{202e}\n\"\"\"\nvar at: cell = (0, 0)\nmove go { at = (0, 1) }\ngoal at == (0, 1)\ndraw \"@\" at at".into(),
    ];
    let commands = [
        "run --bfs --trace --order",
        "run --bfs --trace --order --json",
        "run --all --json",
        "run --astar --html -",
        "compare --order --json",
        "compare --bfs --astar --html -",
        "heuristics --json",
        "graph",
        "graph --bfs",
        "graph --format dot",
    ];
    for (rules, command) in itertools::iproduct!(&puzzles, commands) {
        let text = format!("puzzle \"@\"\n{rules}").replace('@', CONTROLS);
        let shown = on(&text, command).exits(0).both();
        assert!(!shown.contains(|character| CONTROLS.contains(character)), "{command}: {shown}");
    }

    let named = on(puzzles[0].replace('@', CONTROLS), "run --bfs --order --json").says("\\u202e");
    assert_eq!(named.json()["order"][1]["node"], CONTROLS);
    on("entities a\u{202e}", "check --json").exits(2).says("\\u202e");
}
