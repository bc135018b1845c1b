//! The library, as an autograder would use it. It needs none of the crate's features.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use puzzle::{
    Cancellation, Count, Diagnostic, Error, Judgement, Limits, Loader, Outcome, Puzzle, Severity, Solution,
    Statistics, Stop, Strategy,
};

/// `win` is a solution, but to prove it the cheapest takes for ever.
const ENDLESS: &str =
    "var x: 0..2 ^ 60 = 0\nmove up cost 0 { x += 1 }\nmove win { x = 2 ^ 59 }\ngoal x == 2 ^ 59";

fn load(text: &str) -> Puzzle {
    Puzzle::load("test.puzzle", text).unwrap()
}

fn farmer() -> Puzzle {
    load(include_str!("../puzzles/farmer.puzzle"))
}

fn stop<T: std::fmt::Debug>(result: Result<T, Error>) -> Stop {
    match result {
        Err(Error::Stopped(stop)) => stop,
        other => panic!("not stopped: {other:?}"),
    }
}

#[test]
fn every_strategy_has_a_name_that_parses_and_solves_the_farmer() {
    let names: Vec<_> = Strategy::ALL.iter().map(Strategy::to_string).collect();
    assert_eq!(
        names,
        [
            "bfs",
            "dfs",
            "backtrack",
            "iddfs",
            "ucs",
            "astar",
            "idastar",
            "greedy",
            "bidirectional",
            "hill-climb",
            "any",
            "auto"
        ]
    );
    for &strategy in Strategy::ALL {
        assert_eq!(strategy.name().to_uppercase().parse(), Ok(strategy));
        match farmer().solve(strategy, &Limits::default()) {
            Ok(Outcome::Solved(solution)) => assert_eq!((solution.steps(), solution.cost()), (7, 7.0)),
            other => assert_eq!((strategy, stop(other)), (Strategy::HillClimb, Stop::GaveUp)),
        }
    }
    assert!("best".parse::<Strategy>().unwrap_err().to_string().contains("bfs, dfs"));
}

#[test]
fn a_search_has_statistics_however_it_ends() {
    let work = |puzzle: Puzzle, limits: Limits| {
        let (outcome, statistics) = puzzle.solve_with_statistics(Strategy::Bfs, &limits);
        (outcome, (statistics.nodes_generated(), statistics.nodes_expanded(), statistics.peak_frontier()))
    };
    assert!(matches!(work(farmer(), Limits::default()), (Ok(Outcome::Solved(_)), (9, 9, 2))));
    assert!(matches!(
        work(farmer(), Limits::default().max_states(2)),
        (Err(Error::Stopped(Stop::States)), (2, 3, 1))
    ));
    assert!(matches!(
        work(load("maze \"\"\"\nS.#E\n\"\"\""), Limits::default()),
        (Ok(Outcome::Unsolvable), (1, 2, 1))
    ));
    let faulty = load("var x: 0..2 = 0\nmove up { x += 1 }\ngoal x < 0");
    let (Err(Error::Fault(fault)), (2, 3, 1)) = work(faulty, Limits::default()) else { panic!() };
    assert!(fault.help().unwrap().contains("after 2 moves: up; up"));
}

#[test]
fn each_limit_stops_each_question() {
    let cancelled = Cancellation::new();
    cancelled.cancel();
    let endless = load(ENDLESS);
    for (limits, reason) in [
        (Limits::default().max_states(100), Stop::States),
        (Limits::default().max_memory(100_000), Stop::Memory),
        (Limits::default().timeout(Duration::from_millis(20)), Stop::Time),
        (Limits::default().cancellation(&cancelled), Stop::Interrupted),
    ] {
        assert_eq!(stop(endless.solve(Strategy::Auto, &limits)), reason);
        assert_eq!(stop(endless.count(Count::States, &limits)), reason);
        assert_eq!(stop(endless.verify("win", &limits)), reason);
    }
}

#[test]
fn a_cancellation_stops_only_the_calls_that_were_given_it() {
    let cancellation = Cancellation::new();
    let plain = Limits::default();
    let cancellable = plain.clone().cancellation(&cancellation);
    let search = std::thread::spawn(move || load(ENDLESS).solve(Strategy::Ucs, &cancellable));
    cancellation.clone().cancel();
    assert_eq!(stop(search.join().unwrap()), Stop::Interrupted);
    assert!(farmer().solve(Strategy::Bfs, &plain).is_ok());
}

#[test]
fn loading_can_be_limited_too() {
    let slow = "var x: 0..1 = 0\nmove m(i in 1..900000) if x < i { x = 1 }\ngoal x == 1";
    let loader = Loader::new().limits(&Limits::default().timeout(Duration::from_millis(5)));
    assert_eq!(stop(loader.load("slow.puzzle", slow)), Stop::Time);
}

#[test]
fn marking_tells_valid_from_unknown() {
    let limits = Limits::default().max_states(100);
    let marked = load(ENDLESS).mark("win", &limits).unwrap();
    assert!(matches!(marked, Judgement::ValidUnranked { cost: 1.0, stopped_by: Stop::States, .. }));
    assert_eq!(load(ENDLESS).mark("up", &limits).unwrap(), Judgement::Unfinished);

    let corridor = load("maze \"\"\"\nS.E\n\"\"\"");
    let mark = |moves| corridor.mark(moves, &limits).unwrap();
    assert!(matches!(mark("right\r\nright"), Judgement::Valid { optimal: true, .. }));
    assert!(matches!(mark("r l r r"), Judgement::Valid { cost: 4.0, optimal: false, .. }));
    assert!(matches!(mark("right up"), Judgement::Illegal { failed_at: 2, .. }));
}

#[test]
fn a_loader_takes_settings_and_drawings_and_reads_no_file() {
    let text = "param unread = 0\nparam column = 1\nmaze from \"Cargo.toml\"\ngoal at (0, column)";
    let Err(Error::Invalid(errors)) = Puzzle::load("row.puzzle", text) else { panic!() };
    assert_eq!((errors[0].code(), errors[0].file(), errors[0].line()), ("puzzle::file", "row.puzzle", 3));

    let row =
        Loader::new().set("column", "3").drawing("Cargo.toml", "S...").load("row.puzzle", text).unwrap();
    assert_eq!(row.warnings()[0].severity(), Severity::Warning);
    let Ok(Outcome::Solved(solution)) = row.solve(Strategy::AStar, &Limits::default()) else { panic!() };
    assert_eq!(solution.moves(), ["right"; 3]);
    assert!(solution.is_optimal());
}

/// It fails by not compiling.
const _: () = {
    const fn can_be_shared<T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    can_be_shared::<(Puzzle, Loader, Limits, Cancellation)>();
    can_be_shared::<(Outcome, Solution, Statistics, Judgement, Error, Diagnostic)>();
};
