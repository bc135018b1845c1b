//! Places a tree's nodes from left to right, after Reingold and Tilford: subtrees are pushed as
//! close as their outlines allow, and each parent is centred over its children.

const GAP: f64 = 16.0;

/// The left and right edge at each depth, from a subtree's root down.
type Outline = Vec<(f64, f64)>;

/// Each node's centre. A root is its own parent, and every other node comes after its parent.
pub fn centres(parents: &[usize], widths: &[f64]) -> Vec<f64> {
    // The trees stand side by side below one more root, which takes no room.
    let shifted =
        parents.iter().enumerate().map(|(node, &parent)| if parent == node { 0 } else { parent + 1 });
    let parents: Vec<usize> = std::iter::once(0).chain(shifted).collect();
    centres_below_first(&parents, &[&[0.0], widths].concat()).split_off(1)
}

fn centres_below_first(parents: &[usize], widths: &[f64]) -> Vec<f64> {
    let mut children = vec![vec![]; parents.len()];
    for (node, &parent) in parents.iter().enumerate().skip(1) {
        children[parent].push(node);
    }
    let mut outlines: Vec<Outline> = vec![vec![]; parents.len()];
    let mut offsets = vec![0.0; parents.len()];
    for node in (0..parents.len()).rev() {
        let mut below = Outline::new();
        for &child in &children[node] {
            let outline = std::mem::take(&mut outlines[child]);
            offsets[child] = below
                .iter()
                .zip(&outline)
                .map(|((_, right), (left, _))| right + GAP - left)
                .fold(0.0, f64::max);
            for (depth, (left, right)) in outline.into_iter().enumerate() {
                match below.get_mut(depth) {
                    Some(edges) => edges.1 = right + offsets[child],
                    None => below.push((left + offsets[child], right + offsets[child])),
                }
            }
        }
        let middle = children[node].last().map_or(0.0, |&last| offsets[last] / 2.0);
        for &child in &children[node] {
            offsets[child] -= middle;
        }
        let own = (-widths[node] / 2.0, widths[node] / 2.0);
        outlines[node] = std::iter::once(own)
            .chain(below.into_iter().map(|(left, right)| (left - middle, right - middle)))
            .collect();
    }
    for node in 1..parents.len() {
        offsets[node] += offsets[parents[node]];
    }
    offsets
}
