//! Pictures, collections and files of data, beyond the single cases in `data.toml`.

use serde_json::json;

use crate::support::*;

fn png(width: u32, colour: png::ColorType, samples: &[u8]) -> Vec<u8> {
    let mut bytes = vec![];
    let mut encoder = png::Encoder::new(&mut bytes, width, (samples.len() / colour.samples()) as u32 / width);
    encoder.set_color(colour);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

#[test]
fn a_picture_is_a_maze_whatever_its_colours() {
    let picture = |colour, wall: &[u8], floor: &[u8]| {
        let pixels = "#.####...####.#".chars().flat_map(|cell| if cell == '#' { wall } else { floor });
        Folder::new().with("m.png", png(5, colour, &pixels.copied().collect::<Vec<_>>())).run("run m.png")
    };
    picture(png::ColorType::Grayscale, &[40], &[230]).says("Solved in 4 steps");
    picture(png::ColorType::Rgb, &[0, 0, 200], &[255, 255, 0]).says("Solved in 4 steps");
    picture(png::ColorType::Rgba, &[0, 0, 0, 255], &[0, 0, 0, 0]).says("Solved in 4 steps");
}

#[test]
fn a_doubtful_damaged_or_huge_picture_is_refused() {
    let run = |bytes: &[u8]| Folder::new().with("m.png", bytes).run("run m.png").exits(2);
    let marked = png(3, png::ColorType::Rgb, &[0, 0, 0, 255, 0, 0, 255, 255, 255]);
    run(&marked).says("(0, 1) is a dark colour");
    run(&marked[..marked.len() - 20]).says("cannot be read");
    run(&png(2, png::ColorType::Grayscale, &[160, 255])).says("no walls");
    run(&png(3, png::ColorType::Grayscale, &[255, 255, 255, 255, 0, 255, 255, 255, 255])).says("margin");
    let mut header = vec![];
    drop(png::Encoder::new(&mut header, 100_000, 100_000).write_header());
    run(&header).says("pixels in a picture");
}

const LEVELS: &str = "Two mazes\n\n1\n#####\n#S.E#\n#####\nComment:\n####\n####\nComment-End:\n\n'Long'\n######\n#S..E#\n######\n";

#[test]
fn a_collection_is_swept_and_a_level_is_chosen() {
    let folder = Folder::new().with("all.txt", LEVELS).with("p.puzzle", "maze from \"all.txt\"\nlevel 2");
    let swept = folder.run("sweep all.txt --level all --json").exits(0).json();
    assert_eq!(swept["rows"][1], json!({"set": {"level": 2}, "status": "solved", "steps": 3, "cost": 3}));
    assert_eq!(swept["rows"].as_array().unwrap().len(), 2);
    folder.run("run p.puzzle").says("3 steps");
    folder.run("run p.puzzle --level 1").says("2 steps");
    folder.run("run p.puzzle --level 3").exits(2).says("has 2 levels");
    folder.run("run p.puzzle --level 1..2").exits(2).says("only `puzzle sweep`");
}

#[test]
fn what_invent_writes_needs_no_other_file() {
    let ladder = "param w from \"w.txt\"\nvar at: w = \"ab\"\nmove to(n in w) if n[1] == at[2] { at = n }\ngoal at == \"cd\"";
    let folder = Folder::new()
        .with("w.txt", "ab\nbc\ncd")
        .with("ladder.puzzle", ladder)
        .with("r.csv", "Old Town,B,2.5\nB,C,10")
        .with("all.txt", LEVELS);
    for (number, input) in
        ["ladder.puzzle", "r.csv --edges two-way --start B --goal C", "all.txt --level 2"].iter().enumerate()
    {
        folder.run(&format!("invent {input} --output out{number}")).exits(0);
        folder.run(&format!("test out{number}")).exits(0);
    }
}

#[test]
fn the_new_statements_are_formatted() {
    let written =
        "EDGES FROM \"r.csv\"  Two-Way\nheuristic h=from \"h.csv\"\nstart any of A,B\nMaximize cost\n";
    let folder = Folder::new().with("p.puzzle", written);
    folder.run("fmt p.puzzle").exits(0);
    assert_eq!(
        folder.read("p.puzzle"),
        "edges from \"r.csv\" two-way\nheuristic h = from \"h.csv\"\nstart any of A, B\nmaximize cost\n"
    );
}
