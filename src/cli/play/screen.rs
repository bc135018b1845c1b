//! What the player sees.

use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, List, ListState, Padding, Paragraph, Wrap};
use unicode_width::UnicodeWidthStr;

use crate::diagnostic::words::printable;
use crate::play::{Choice, Player};
use crate::report::page::Introduction;
use crate::report::text::{Tone, remarks, variable_lines};
use crate::view::{Banks, GridState, Overlay, Party, Place, View, Walker};

const WALKER: char = '@';

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Heading => Style::new().bold(),
        Tone::Good => Style::new().green().bold(),
        Tone::Bad => Style::new().red().bold(),
        Tone::Unsure => Style::new().yellow().bold(),
        Tone::Quiet => Style::new().dim(),
    }
}

fn line(tone: Tone, text: &str) -> Line<'static> {
    Line::styled(printable(text), style(tone))
}

fn panel(title: &str) -> Block<'static> {
    Block::bordered().padding(Padding::horizontal(1)).title(format!(" {} ", printable(title)))
}

/// It leaves most of the screen to the board.
fn heading(player: &Player, screen: Rect) -> Vec<Line<'static>> {
    let Introduction { title, goal, sentences, .. } = &player.introduction;
    let mut lines = vec![line(Tone::Heading, title)];
    for sentence in std::iter::once(goal).chain(sentences) {
        lines.extend(wrapped(sentence, screen.width.into()).iter().map(|text| line(Tone::Plain, text)));
    }
    lines.truncate((screen.height / 4).max(1).into());
    lines.push(line(Tone::Plain, &player.game.score()));
    lines
}

fn wrapped(sentence: &str, width: usize) -> Vec<String> {
    let join = |line: String, word: String| {
        if line.width() + word.width() < width { Ok(format!("{line} {word}")) } else { Err((line, word)) }
    };
    sentence.split_whitespace().map(String::from).coalesce(join).collect()
}

pub fn draw(frame: &mut Frame, player: &Player) {
    let game = &player.game;
    let heading = heading(player, frame.area());
    let rows = [
        Constraint::Length(heading.len() as u16),
        Constraint::Fill(1),
        Constraint::Length(2),
        Constraint::Length(2),
    ];
    let [top, middle, message, keys] = Layout::vertical(rows).areas(frame.area());
    let widest = player.choices.iter().map(|choice| choice.text.width()).max().unwrap_or(0).min(30) as u16;
    let [board, side] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length((widest + 14).max(18))]).areas(middle);

    let own_keys = match game.view() {
        View::Banks(banks) => {
            draw_banks(frame, board, player, &banks);
            draw_choices(frame, side, player, "Who crosses?", Some(player.cursor));
            if banks.sides.len() > 2 {
                "↑↓ choose   Space board   ← unboard   Tab destination   Enter cross"
            } else {
                "↑↓ choose   Space board   ← unboard   Enter cross"
            }
        }
        View::Walker(walker) => {
            draw_board(frame, board, player, &walker);
            draw_choices(frame, side, player, "Moves", None);
            "Arrows or numbers walk"
        }
        View::Variables(variables) => {
            let lines = variable_lines(&variables).iter().map(|text| line(Tone::Plain, text)).collect_vec();
            frame
                .render_widget(Paragraph::new(lines).wrap(Wrap { trim: false }).block(panel("State")), board);
            draw_choices(frame, side, player, "Moves", Some(player.cursor));
            "↑↓ choose   Enter or a number moves"
        }
        View::Grid(state) => {
            draw_grid(frame, board, player, &state);
            draw_choices(frame, side, player, "Moves", Some(player.cursor));
            if state.canvas.is_steered {
                "Arrows move   Tab choose   Enter or a number moves"
            } else {
                "↑↓ choose   Enter or a number moves"
            }
        }
        View::Place(place) => {
            draw_place(frame, board, player, &place);
            draw_choices(frame, side, player, "Go to", Some(player.cursor));
            "↑↓ choose   Enter or a number moves"
        }
    };
    frame.render_widget(Paragraph::new(heading), top);
    frame.render_widget(
        Paragraph::new(line(game.message.0, &game.message.1)).wrap(Wrap { trim: true }),
        message,
    );
    frame.render_widget(
        Paragraph::new(vec![
            line(Tone::Quiet, own_keys),
            line(Tone::Quiet, "u undo   r restart   h hint   s show the rule   q quit"),
        ]),
        keys,
    );
}

fn draw_choices(frame: &mut Frame, area: Rect, player: &Player, title: &str, cursor: Option<usize>) {
    let item = |(place, choice): (usize, &Choice)| {
        let key = if place < 9 { (place + 1).to_string() } else { " ".into() };
        let mark = match (choice.aboard, choice.available) {
            (_, 0) => String::new(),
            (0, 1) => "[ ] ".into(),
            (_, 1) => "[x] ".into(),
            (aboard, available) => format!("[{aboard}/{available}] "),
        };
        line(if choice.is_idle { Tone::Quiet } else { Tone::Plain }, &format!("{key} {mark}{}", choice.text))
    };
    let list = List::new(player.choices.iter().enumerate().map(item))
        .highlight_style(Style::new().reversed())
        .block(panel(title));
    frame.render_stateful_widget(list, area, &mut ListState::default().with_selected(cursor));
}

fn draw_banks(frame: &mut Frame, area: Rect, player: &Player, banks: &Banks) {
    let [land, water] = Layout::vertical([Constraint::Fill(1), Constraint::Length(5)]).areas(area);
    let areas = Layout::horizontal(vec![Constraint::Fill(1); banks.sides.len()]).split(land);
    let order = banks.order();
    for (&side, &bank) in order.iter().zip(areas.iter()) {
        let title = format!("{}{}", banks.sides[side], if side == banks.boat { " (boat)" } else { "" });
        let names =
            player.ashore(banks, side).iter().map(|party| line(Tone::Plain, &party.shown())).collect_vec();
        let block = panel(&title).border_style(Style::new().green());
        frame.render_widget(Paragraph::new(names).wrap(Wrap { trim: true }).block(block), bank);
    }

    let load = player.load(banks).map(Party::shown).join(", ");
    let mut hull = line(Tone::Heading, &format!("\\_ {load} _/  to {}", banks.sides[player.destination]));
    if order[order.len().div_ceil(2)..].contains(&banks.boat) {
        hull = hull.right_aligned();
    }
    let last = player
        .game
        .now()
        .reached_by
        .as_ref()
        .map_or(String::new(), |name| format!("Last: {}", name.captioned()));
    let lines = vec![hull, line(Tone::Quiet, &banks.variables.iter().join(", ")), line(Tone::Quiet, &last)];
    frame.render_widget(Paragraph::new(lines).block(panel("River").border_style(Style::new().blue())), water);
}

fn draw_place(frame: &mut Frame, area: Rect, player: &Player, place: &Place) {
    let path = player
        .game
        .history
        .iter()
        .map(|position| player.game.model().state_text(&position.state))
        .join(" → ");
    let mut lines = vec![line(Tone::Quiet, &path), Line::default()];
    let ways = place.ways_on().take(area.height.into());
    lines.extend(ways.map(|(name, cost)| line(Tone::Plain, &format!("To {name} costs {cost}"))));
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }).block(panel(place.name())), area);
}

/// The view follows the first cell variable over a grid that is larger than the screen.
fn draw_grid(frame: &mut Frame, area: Rect, player: &Player, state: &GridState) {
    let block = panel("Board");
    let room = block.inner(area);
    let mut picture = state.picture();
    if state.canvas.leaves_trail {
        for position in &player.game.history {
            if let View::Grid(earlier) = player.game.model().view(&position.state)
                && let Some(cell) = earlier.focus().filter(|&cell| Some(cell) != state.focus())
            {
                picture.mark(cell, '·');
            }
        }
    }
    let remarks = remarks(state, &picture);
    let height = usize::from(room.height).saturating_sub(remarks.len()).max(usize::from(room.height) / 2);
    let board = picture.lines_around(state.focus().unwrap_or_default(), (height, room.width.into()));
    let board = board.iter().map(|text| line(Tone::Plain, text));
    let lines = board.chain(remarks.iter().map(|text| line(Tone::Quiet, text)));
    frame.render_widget(Paragraph::new(lines.collect_vec()).block(block), area);
}

/// The walker, the way that it has come, and the goals that the drawing does not mark.
fn marks(player: &Player, walker: &Walker) -> Overlay {
    let board = walker.board;
    let mut marks = Overlay::new();
    for position in &player.game.history {
        let at = board.position(&position.state);
        let tile = board.tile(at);
        if !board.is_marked(at) && (tile.is_bare() || tile.holds_something()) {
            marks.insert(at, '·');
        }
    }
    marks.extend(board.goals().into_iter().filter(|&goal| !board.is_marked(goal)).map(|goal| (goal, 'E')));
    marks.insert(walker.at, WALKER);
    marks
}

/// The view follows the walker over a board that is larger than the screen.
fn draw_board(frame: &mut Frame, area: Rect, player: &Player, walker: &Walker) {
    let block = panel(&walker.to_string());
    let view = block.inner(area);
    let (rows, (walker_line, walker_column)) =
        walker.board.redraw_around(&marks(player, walker), walker.at, view.height.into());
    let lines = rows.iter().enumerate().map(|(number, text)| {
        let text = printable(text);
        let at = text.char_indices().map(|(at, _)| at).find(|&at| {
            number == walker_line && text[..at].width() >= walker_column && text[at..].starts_with(WALKER)
        });
        match at {
            Some(at) => Line::from(vec![
                Span::raw(text[..at].to_owned()),
                WALKER.to_string().green().bold().reversed(),
                Span::raw(text[at + 1..].to_owned()),
            ]),
            None => Line::raw(text),
        }
    });
    let widest = rows.iter().map(|row| row.width()).max().unwrap_or(0);
    let scroll = walker_column
        .saturating_sub(usize::from(view.width) / 2)
        .min(widest.saturating_sub(view.width.into()));
    frame.render_widget(
        Paragraph::new(lines.collect_vec()).scroll((0, scroll.try_into().unwrap_or(u16::MAX))).block(block),
        area,
    );
}
