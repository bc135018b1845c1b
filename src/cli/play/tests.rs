use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::keys::{Press, meaning};
use super::screen;
use crate::cli::files::Files;
use crate::cli::input::Reading;
use crate::kinds::Puzzle;
use crate::limits::Limits;
use crate::play::Player;

fn load(name: &str) -> Puzzle {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles").join(name);
    let limits = Limits::default();
    Reading::default().parse(&path, &Files::default(), &limits).unwrap().check(&limits).unwrap()
}

/// `keys` are typed as they stand, with arrows for the arrow keys and `⏎` for Enter.
fn screen_of_size(name: &str, keys: &str, (width, height): (u16, u16)) -> String {
    let puzzle = load(name);
    let mut player = Player::new(&puzzle, Limits::default(), Duration::from_secs(60));
    for key in keys.chars() {
        let special = [
            ('←', KeyCode::Left),
            ('→', KeyCode::Right),
            ('↑', KeyCode::Up),
            ('↓', KeyCode::Down),
            ('⏎', KeyCode::Enter),
            ('\t', KeyCode::Tab),
        ];
        let code = special
            .into_iter()
            .find(|&(symbol, _)| symbol == key)
            .map_or(KeyCode::Char(key), |(_, code)| code);
        let Some(Press::Game(key)) = meaning(code.into()) else { panic!("{code} is no key of the game") };
        player.press(key);
    }
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| screen::draw(frame, &player)).unwrap();
    terminal.backend().to_string()
}

#[track_caller]
fn assert_shows(name: &str, keys: &str, expected: &[&str]) {
    let screen = screen_of_size(name, keys, (110, 24));
    for text in expected {
        assert!(screen.contains(text), "no `{text}` in\n{screen}");
    }
}

#[test]
fn a_load_boards_and_crosses() {
    assert_shows(
        "farmer.puzzle",
        " ↓↓ ",
        &["[x] farmer", "[ ] cabbage", "[x] goat", "\\_ farmer, goat _/  to left"],
    );
    assert_shows("farmer.puzzle", "13⏎", &["left (boat)", "You: 1 crossing ", "Best: 7 crossings"]);
    assert_shows("river/missionaries.puzzle", "↓→→→←", &["[2/3] cannibals"]);
    assert_shows("river/couples-island.puzzle", "56\t⏎", &["right (boat)"]);
}

#[test]
fn an_illegal_move_is_explained_in_words_and_its_rule_is_shown_on_request() {
    assert_shows("farmer.puzzle", "14⏎", &["Goat eats cabbage on the right side."]);
    assert_shows(
        "farmer.puzzle",
        "14⏎s",
        &["line 9: goat eats cabbage unless farmer present (on right)", "You: 0 crossings"],
    );
    assert_shows("farmer.puzzle", "3⏎", &["Nobody aboard can row: only farmer rows."]);
    assert_shows("farmer.puzzle", "123⏎", &["The boat holds only 2, and this load comes to 3."]);
    assert_shows("maze/keys.puzzle", "←←←", &["The door is locked"]);
    assert_shows("maze/keys.puzzle", "↑", &["A wall is in the way."]);
}

#[test]
fn undo_and_restart_go_back() {
    assert_shows("maze/keys.puzzle", "→→u", &["You: 1 step ", "#b..A..S@.#c#"]);
    assert_shows("maze/keys.puzzle", "→→r", &["You: 0 steps", "#b..A..@..#c#", "Undo brings back"]);
    assert_shows("maze/keys.puzzle", "→→rru", &["You: 2 steps", "#b..A..S·@#c#"]);
}

#[test]
fn hints_lead_to_the_best_score() {
    assert_shows("farmer.puzzle", "h", &["Hint: farmer, goat -> left"]);
    assert_shows(
        "farmer.puzzle",
        &"h⏎".repeat(7),
        &["Solved in 7 crossings: the best possible!", "Hints: 7"],
    );
    assert_shows("custom/jugs.puzzle", &format!("1{}", "h⏎".repeat(8)), &["The best is 6 moves"]);
}

#[test]
fn a_graph_is_played_by_choosing_the_next_node() {
    assert_shows("graph/romania.puzzle", "1", &["Arad → Sibiu", "To Fagaras costs 99", "4 Rimnicu Vilcea"]);
    assert_shows("graph/romania.puzzle", &"h⏎".repeat(4), &["a cost of 418: the best possible!"]);
}

#[test]
fn a_grid_is_steered_with_the_arrow_keys() {
    assert_shows("grid/sokoban.puzzle", "→", &["#  @$.#", "You: 1 move "]);
    assert_shows(
        "grid/sokoban.puzzle",
        "↓",
        &["A wall is in the way.", "Goal: Every box on a target.", "You: 0 moves"],
    );
    assert_shows("grid/sokoban.puzzle", "→→→", &["A box cannot be pushed into a wall"]);
    assert_shows("grid/sokoban.puzzle", "s", &["Goal: all(p in cells"]);
    assert_shows("grid/sokoban.puzzle", "→→↑↑←←↓←↓→→↓→↑", &["Solved in 14 moves: the best possible!"]);
    assert_shows("grid/hammer.puzzle", "→→", &["··@....", "spare = 0"]);
    // Its moves take a robot as well as a direction.
    assert_shows("grid/robots.puzzle", "↓⏎", &["1 roll(A, ", "You: 1 move "]);
}

#[test]
fn a_lost_game_says_so_until_it_is_undone() {
    assert_shows("custom/frogs.puzzle", "1", &["The goal can no longer be reached"]);
    assert!(!screen_of_size("custom/frogs.puzzle", "1u", (110, 24)).contains("no longer"));
}

#[test]
fn quitting_and_interrupting_end_the_game() {
    assert!(matches!(meaning(KeyCode::Char('q').into()), Some(Press::Quit)));
    assert!(matches!(
        meaning(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)),
        Some(Press::Interrupt)
    ));
}

#[test]
fn a_small_screen_keeps_the_walker_in_view() {
    assert!(screen_of_size("maze/garden.puzzle", "↓↓↓↓→→→→→→", (33, 11)).contains('@'));
    for name in ["farmer.puzzle", "maze/fences.puzzle", "custom/tiles.puzzle", "grid/robots.puzzle"] {
        assert_eq!(screen_of_size(name, "", (1, 1)).lines().count(), 1);
    }
}
