//! `--ties any` accepts just the orders that some breaking of ties gives, and names only what could come next.

use std::collections::{BTreeSet, HashMap};

use itertools::{Itertools, iproduct};

use super::dice::Dice;
use super::oracle::{Oracle, Path, extended};
use super::runner::{Verdict, for_all, meter};
use crate::analysis::verify::order::{Flaw, verify_orders};
use crate::analysis::{Plan, Strategy};
use crate::diagnostic::Source;
use crate::kinds::Parsed;
use crate::limits::Limits;
use crate::search::{Conventions, Cost, Prune, Ties};

const MOST_STEPS: usize = 5_000;
const LONGEST_ORDER: usize = 14;

/// A textbook search, which is copied wherever it has a choice.
#[derive(Clone)]
struct Search {
    /// Each with its cost, and the number of the expansion that added it.
    frontier: Vec<(Path, Cost, usize)>,
    added_at: HashMap<usize, Cost>,
    order: Vec<usize>,
}

/// Each order, with the path of its solution. `None` if they are too many or too long.
fn every_ending(oracle: &Oracle, strategy: Strategy, prune: Prune) -> Option<BTreeSet<(Vec<usize>, Path)>> {
    let first = Search {
        frontier: vec![(vec![0], Cost::ZERO, 0)],
        added_at: [(0, Cost::ZERO)].into(),
        order: vec![],
    };
    let (mut searches, mut endings) = (vec![first], BTreeSet::new());
    for _ in 0..MOST_STEPS {
        let Some(mut search) = searches.pop() else { return Some(endings) };
        let end = |path: &Path| path[path.len() - 1];
        if prune == Prune::Closed {
            search.frontier.retain(|(path, ..)| !search.order.contains(&end(path)));
        }
        let rank = |&place: &usize| {
            let (path, g, brood) = &search.frontier[place];
            let h = *oracle.nodes[end(path)].estimate.as_ref().ok().unwrap();
            match strategy {
                Strategy::Bfs => Cost::of(*brood as i64),
                Strategy::Dfs | Strategy::Backtrack => Cost::of(-(*brood as i64)),
                Strategy::Ucs => *g,
                Strategy::Greedy => h,
                _ => g.saturating_add(h),
            }
        };
        if search.order.len() > LONGEST_ORDER {
            return None;
        }
        if search.frontier.is_empty() {
            endings.insert((search.order.clone(), vec![]));
        }
        for place in (0..search.frontier.len()).min_set_by_key(rank) {
            let mut next = search.clone();
            let (path, g, _) = next.frontier.remove(place);
            if oracle.nodes[end(&path)].is_goal() {
                endings.insert((next.order, path));
                continue;
            }
            next.order.push(end(&path));
            for &(to, cost) in oracle.nodes[end(&path)].edges() {
                let g = g.saturating_add(cost);
                let is_pruned = match prune {
                    Prune::Never | Prune::Closed => false,
                    Prune::Cycles => path.contains(&to),
                    Prune::Seen => next.added_at.contains_key(&to),
                    Prune::Costlier | Prune::Reached => next.added_at.get(&to).is_some_and(|&old| old <= g),
                };
                if is_pruned {
                    continue;
                }
                if prune == Prune::Costlier {
                    next.frontier.retain(|(other, ..)| end(other) != to);
                }
                next.added_at.insert(to, g);
                next.frontier.push((extended(&path, to), g, next.order.len()));
            }
            searches.push(next);
        }
    }
    None
}

fn tied_graph(dice: &mut Dice) -> String {
    const NAMES: [&str; 6] = ["S", "A", "B", "C", "D", "G"];
    let mut edge = |(from, to): (usize, usize)| {
        let is_there = to == from + 1 && dice.one_in(2) || dice.one_in(3);
        is_there.then(|| {
            format!(
                "{} {} {} {}",
                NAMES[from],
                dice.pick(&["->", "->", "-"]),
                NAMES[to],
                dice.pick(&[1, 1, 1, 2, 0])
            )
        })
    };
    let edges =
        (0..NAMES.len()).flat_map(|to| (0..to).map(move |from| (from, to))).filter_map(&mut edge).join("\n");
    let estimates = NAMES[..5].iter().map(|name| format!("{name}: {}", dice.roll(0, 2))).join(", ");
    format!("nodes {}\nS -> A 1\n{edges}\nheuristic {estimates}", NAMES.join(", "))
}

#[test]
fn any_ties_accepts_every_order_that_some_ties_give_and_no_other() {
    use Strategy::*;
    let prunings = [Prune::Never, Prune::Cycles, Prune::Seen, Prune::Closed, Prune::Costlier, Prune::Reached];
    let recursive = [(Backtrack, Prune::Cycles), (Backtrack, Prune::Never)];
    let searches = iproduct!([Bfs, Dfs, Ucs, Greedy, AStar], prunings).chain(recursive).collect_vec();
    for_all(150, tied_graph, |text| {
        let limits = Limits::default();
        let puzzle = Parsed::new(Source::new("ties", text), &|_| unreachable!("it names no file"), &limits)
            .map_err(Into::into)
            .and_then(|parsed| parsed.check(&limits));
        let Ok(puzzle) = puzzle else { return Verdict::Skipped };
        let oracle = Oracle::new(&*puzzle.model).unwrap();
        let names = |nodes: &[usize]| nodes.iter().map(|&node| &oracle.nodes[node].text).join(", ");
        for &(strategy, prune) in &searches {
            let Some(endings) = every_ending(&oracle, strategy, prune) else { continue };
            let conventions = Conventions { prune: Some(prune), ties: Ties::Any, ..Conventions::default() };
            let plan = Plan { conventions, ..strategy.into() };
            let judge = |answer: String| {
                verify_orders(&puzzle, plan, &[Ok(Source::new("answer", answer))], &meter().limits)
                    .remove(0)
                    .ok()
                    .unwrap()
            };
            let with_goal =
                |(order, path): &(Vec<usize>, Path)| order.iter().chain(path.last()).copied().collect_vec();
            let whole: BTreeSet<_> = endings.iter().map(with_goal).collect();
            let some = endings.iter().step_by(endings.len().div_ceil(6)).collect_vec();
            for ((order, _), (_, path)) in iproduct!(&some, &some).filter(|(_, (_, path))| !path.is_empty()) {
                let answer = format!("Order: {}\nPath: {}", names(order), names(path));
                let is_right = endings.contains(&(order.clone(), path.clone()));
                assert_eq!(judge(answer.clone()).flaw.is_none(), is_right, "{}: {answer}", plan.title());
            }
            for (order, _) in some {
                let changed = (1..order.len()).flat_map(|at| {
                    let mut changed = [order.clone(), order.clone(), order[..at].to_vec()];
                    changed[0].swap(at, at / 2);
                    changed[1].swap(at, at - 1);
                    changed
                });
                for order in changed.chain([order.clone()]) {
                    let judgement = judge(names(&order));
                    let is_right = endings.iter().any(|(right, _)| *right == order);
                    assert_eq!(judgement.flaw.is_none(), is_right, "{}: {}", plan.title(), names(&order));
                    let (Some(at), Some(Flaw::Differs(difference))) =
                        (judgement.failed_at(), &judgement.flaw)
                    else {
                        continue;
                    };
                    for state in difference.expected.iter().chain(&difference.also_right) {
                        let begun = extended(&order[..at - 1], oracle.number(state));
                        assert!(
                            whole.iter().any(|right| right.starts_with(&begun)),
                            "{}: {}",
                            plan.title(),
                            names(&begun)
                        );
                    }
                }
            }
        }
        Verdict::Holds
    });
}
