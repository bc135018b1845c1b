//! What the page draws, as data. `data.d.ts` describes it for the script.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::icons::icon_for;
use crate::analysis::Solution;
use crate::kinds::Model;
use crate::kinds::maze::{Cell, Direction, Maze, Role};

/// For all solutions together.
pub fn most_steps(model: &Model) -> usize {
    if matches!(model, Model::Maze(_)) { 300_000 } else { 10_000 }
}

pub fn scene(model: &Model) -> Json {
    match model {
        Model::River(river) => {
            let entities = river.entities.iter().map(|entity| json!({"name": entity.name, "count": entity.count, "icon": entity.icon.as_deref().or(icon_for(&entity.name))}));
            json!({"kind": "river", "sides": river.sides, "entities": entities.collect::<Json>()})
        }
        Model::Maze(maze) => maze_scene(maze),
        Model::Custom(_) => json!({"kind": "custom"}),
    }
}

/// A cell's place, counting along the rows.
pub fn index(maze: &Maze, cell: Cell) -> usize {
    let (row, column) = maze.grid.position(cell);
    row * maze.grid.width + column
}

fn maze_scene(maze: &Maze) -> Json {
    let grid = &maze.grid;
    let cells =
        || itertools::iproduct!(0..grid.height, 0..grid.width).map(|(row, column)| grid.cell(row, column));
    let features = cells().filter_map(|cell| {
        let (ground, at) = (grid.ground(cell), index(maze, cell));
        Some(match &ground.role {
            Role::Wall | Role::Open | Role::Start | Role::Goal => return None,
            Role::Water => json!({"at": at, "role": "water", "text": ""}),
            Role::Terrain(cost) => json!({"at": at, "role": "terrain", "text": cost.to_string()}),
            Role::Prize => json!({"at": at, "role": "prize", "text": ground.symbol}),
            Role::Key { .. } => {
                json!({"at": at, "role": "key", "text": ground.symbol, "keys": [ground.symbol]})
            }
            Role::Door(keys) => json!({"at": at, "role": "door", "text": ground.symbol, "keys": keys}),
            Role::Portal => json!({"at": at, "role": "portal", "text": ground.symbol}),
            Role::Arrow(way) => json!({"at": at, "role": "arrow", "text": way.arrow()}),
        })
    });
    let sides = [Direction::RIGHT, Direction::DOWN, Direction::LEFT, Direction::UP];
    let fences =
        |cell| sides.iter().rfold(0, |bits, &side| bits << 1 | u32::from(grid.is_fenced(cell, side)));
    json!({
        "kind": "maze",
        "height": grid.height,
        "width": grid.width,
        "walls": cells().map(|cell| if grid.is_wall(cell) { '#' } else { '.' }).collect::<String>(),
        "fences": cells().take_while(|_| grid.has_fences()).filter_map(|cell| char::from_digit(fences(cell), 16)).collect::<String>(),
        "features": features.collect::<Json>(),
        "goals": maze.goals.iter().map(|&goal| index(maze, goal)).collect_vec(),
    })
}

/// The first `shown` steps of a solution.
pub fn replay(model: &Model, solution: &Solution, shown: usize, summary: String) -> Json {
    let steps =
        solution.path.steps().zip(solution.moves(model)).take(shown).map(|((before, after), (text, _))| {
            let mut step = json!({"move": text.replace("->", "→"), "state": model.rules().state_json(after)});
            match model {
                Model::River(river) => {
                    step["load"] = river
                        .load_between(before, after)
                        .map(|(entity, amount)| (river.entities[entity].name.clone(), amount))
                        .collect()
                }
                Model::Maze(maze) => {
                    let last_entered =
                        maze.track(before, after).and_then(|(_, entered)| entered.last().copied());
                    last_entered
                        .filter(|&cell| cell != maze.cell(after))
                        .into_iter()
                        .for_each(|portal| step["portal"] = index(maze, portal).into());
                }
                Model::Custom(_) => {}
            }
            step
        });
    json!({"summary": summary, "steps": steps.collect::<Json>()})
}
