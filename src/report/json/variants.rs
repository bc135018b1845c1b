//! `invent --costs`.

use std::path::PathBuf;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::blank;
use crate::analysis::invent::Variant;
use crate::kinds::Link;
use crate::view::Network;

/// `files` has one for each variant, or none.
pub fn variants(network: &Network, links: &[Link], variants: &[Variant], files: &[PathBuf]) -> Json {
    let name = |node: usize| &network.names[node];
    let names = |nodes: &[usize]| nodes.iter().map(|&node| name(node)).collect_vec();
    let edge = |(link, cost): (&Link, &u64)| json!({"from": name(link.from), "to": name(link.to), "one_way": link.is_one_way, "cost": cost});
    let variant = |(number, Variant { costs, estimates, cost, path, orders }): (usize, &Variant)| {
        json!({
            "file": files.get(number).map(|file| file.display().to_string()),
            "edges": links.iter().zip(costs).map(edge).collect::<Json>(),
            "estimates": network.names.iter().zip(estimates.iter().copied()).collect::<Json>(),
            "steps": path.len() - 1,
            "cost": cost,
            "path": names(path),
            "orders": {"ucs": names(&orders[0]), "greedy": names(&orders[1]), "astar": names(&orders[2])},
        })
    };
    let mut document = blank::invent();
    document["status"] = "done".into();
    document["variants"] = variants.iter().enumerate().map(variant).collect();
    document
}
