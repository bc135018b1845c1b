//! Moving AI `.scen` files.

use crate::support::*;

#[test]
fn scenarios_are_checked_against_the_map_beside_them() {
    let folder =
        Folder::new().with("room.map", "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n..@\r\n...\r\n");
    let row = |cost: &str| format!("version 1\n0\tmaps/room.map\t3\t2\t0\t0\t2\t1\t{cost}\n");
    folder.write("room.scen", row("2.41"));
    folder.run("test room.scen").exits(0);
    folder.write("room.scen", row("2.42"));
    folder.run("test room.scen").exits(1).says("it is 2.414");
    folder.write("room.scen", row("far"));
    folder.run("test room.scen").exits(2).says("not a scenario");
}

const LAKE: &str = "type octile\nheight 2\nwidth 3\nmap\n.WW\n.WW\n";

#[test]
fn a_map_is_also_found_at_its_written_path() {
    let folder = Folder::new().with("sets/maps/lake.map", LAKE);
    for path in ["maps/lake.map", "maps\\lake.map", "sets/maps/lake.map"] {
        folder.write("sets/lake.scen", format!("0 {path} 3 2 1 0 2 1 1.41421"));
        folder.run("test sets/lake.scen").exits(0);
    }
    folder.write("sets/lake.scen", "0 maps/pond.map 3 2 1 0 2 1 1.41421");
    folder.run("test sets/lake.scen").exits(2).says("cannot read `sets/pond.map`");
}

#[test]
fn maps_of_one_name_in_two_folders_are_two_maps() {
    let folder = Folder::new()
        .with("wet/a.map", LAKE)
        .with("dry/a.map", LAKE.replace('W', "."))
        .with("both.scen", "0 dry/a.map 3 2 0 0 2 0 2\n0 wet/a.map 3 2 0 0 2 0 2");
    folder.run("test both.scen").exits(1).says("line 2").says("unsolvable").says("1 check passed");
}

#[test]
fn a_scaled_scenario_is_refused_by_name() {
    let folder = Folder::new().with("lake.map", LAKE).with("lake.scen", "0 lake.map 6 4 0 0 0 3 3");
    folder.run("test lake.scen").exits(2).says("scaled scenarios are not supported");
}
