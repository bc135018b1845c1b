//! Building the fast path notices a limit part of the way through.

use super::{Task, TaskSpace};
use crate::kinds::testing::{interrupt, load_as};
use crate::limits::{Limits, Stop};
use crate::search::{Meter, SearchError};

fn is_stopped_while_building(statements: &str) -> bool {
    let task: Task = load_as(&format!("var x: 0..255 = 0\n{statements}"));
    let meter = Meter::new(&Limits::default(), 0);
    interrupt(&meter);
    matches!(TaskSpace::new(&task, &meter), Err(SearchError::Stopped(Stop::Interrupted)))
}

#[test]
fn building_tables_notices_a_stop() {
    const LONG: &str = "sum(i in 1..20000: (x + i) % 7) == 1";
    assert!(!is_stopped_while_building("move up { x = 1 }\ngoal x == 1"));
    assert!(is_stopped_while_building(&format!("move up {{ x = 1 }}\ngoal {LONG}")));
    assert!(is_stopped_while_building(&format!("move up if {LONG} {{ x = 1 }}\ngoal x == 1")));
    assert!(is_stopped_while_building("move jump(i in 0..255) if x != i { x = i }\ngoal x == 1"));
}

#[test]
fn reversing_the_moves_gives_up_at_a_stop() {
    let task: Task =
        load_as("var x: 0..255 = 0\nmove up(i in 0..254) if x == i { x = i + 1 }\ngoal x == 255");
    let meter = Meter::new(&Limits::default(), 0);
    let forward = TaskSpace::new(&task, &meter).unwrap();
    assert!(forward.backward().is_some());
    interrupt(&meter);
    assert!(forward.backward().is_none());
}
