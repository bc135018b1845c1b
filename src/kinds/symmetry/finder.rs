//! Finds the classes of interchangeable blocks.
//!
//! Colour refinement guesses what else must change places along with two things. Each guess is then proved:
//! it must leave the shape of the rules exactly as it was.

use std::cmp::Reverse;

use hashbrown::HashSet;
use itertools::Itertools;

use super::Effort;
use super::shapes::{Shape, Shapes, Thing};
use crate::search::hash;

/// Its members are matched by position with those of the other blocks in its class.
pub type Block = Vec<Thing>;

/// The pairs of things that change places, the lesser of each first.
type Exchange = Vec<[Thing; 2]>;

/// A hash of all that is known to set a thing apart.
type Colour = u64;

struct Finder<'a, 'm> {
    shapes: &'a Shapes,
    rules: Shape,
    effort: &'a mut Effort<'m>,
    /// Of all the shapes.
    operands: usize,
}

/// Any blocks of one class can change places, and no two classes share a thing. `None` if that takes too long to tell.
///
/// A class grows from some of one list of `leaders`, the largest first.
pub fn classes(
    shapes: &Shapes,
    rules: Shape,
    leaders: &[Vec<Thing>],
    is_usable: impl Fn(&[Block]) -> bool,
    effort: &mut Effort,
) -> Option<Vec<Vec<Block>>> {
    let operands = shapes.operators.iter().map(|operator| 1 + operator.operands.len()).sum();
    let mut finder = Finder { shapes, rules, effort, operands };
    let colours = finder.refined(vec![0; shapes.things])?;
    let by_colour =
        |things: &Vec<Thing>| things.iter().copied().into_group_map_by(|&thing| colours[thing]).into_values();
    let largest_first =
        leaders.iter().flat_map(by_colour).sorted_by_key(|alike| (Reverse(alike.len()), alike[0]));
    let mut placed = HashSet::new();
    // A board's mirror image would otherwise be found again from each of its cells.
    let mut tried_in_vain = HashSet::new();
    let mut classes = vec![];
    for mut alike in largest_first {
        loop {
            alike.retain(|thing| !placed.contains(thing));
            let [first, others @ ..] = &alike[..] else { break };
            if tried_in_vain.contains(first) {
                break;
            }
            let mut exchanges = vec![];
            for &other in others {
                exchanges.extend(finder.exchange(*first, other, &colours)?);
            }
            exchanges.retain(|exchange| !exchange.as_flattened().iter().any(|thing| placed.contains(thing)));
            finder.effort.spend(exchanges.len() * exchanges.iter().map(Vec::len).sum::<usize>())?;
            let candidates = first_blocks(&exchanges).map(|block| class_around(block, &exchanges));
            let usable = candidates.filter(|class| class.len() > 1 && is_usable(class));
            let Some(class) = usable.min_by_key(|class| Reverse(class.len())) else {
                tried_in_vain.extend(exchanges.into_iter().flatten().flatten());
                break;
            };
            placed.extend(class.iter().flatten().copied());
            classes.push(class);
        }
    }
    Some(classes)
}

/// What two exchanges both move may be the block that they have in common. So may either half of one.
fn first_blocks(exchanges: &[Exchange]) -> impl Iterator<Item = Block> {
    let in_common = exchanges.iter().tuple_windows().map(|(one, other)| {
        let moved: HashSet<_> = other.as_flattened().iter().collect();
        one.as_flattened().iter().filter(|thing| moved.contains(thing)).copied().sorted().collect()
    });
    let halves = exchanges.iter().map(|exchange| exchange.iter().map(|&[lesser, _]| lesser).collect());
    in_common.chain(halves).unique()
}

/// With each block that an exchange swaps it for, and that overlaps no other.
fn class_around(block: Block, exchanges: &[Exchange]) -> Vec<Block> {
    let mut taken: HashSet<Thing> = block.iter().copied().collect();
    let mut class = vec![block];
    for exchange in exchanges {
        let partners: hashbrown::HashMap<_, _> =
            exchange.iter().flat_map(|&[a, b]| [(a, b), (b, a)]).collect();
        let partner = |member| partners.get(member).copied().filter(|partner| !taken.contains(partner));
        if exchange.len() == class[0].len()
            && let Some(image) = class[0].iter().map(partner).collect::<Option<Block>>()
        {
            taken.extend(&image);
            class.push(image);
        }
    }
    class
}

impl Finder<'_, '_> {
    /// Tells things apart by how the rules use them, until that tells no more.
    fn refined(&mut self, mut colours: Vec<Colour>) -> Option<Vec<Colour>> {
        let count = |colours: &[Colour]| colours.iter().collect::<HashSet<_>>().len();
        loop {
            self.effort.spend(self.operands + 4 * colours.len())?;
            let next = self.recoloured(&colours);
            if count(&next) <= count(&colours) {
                return Some(colours);
            }
            colours = next;
        }
    }

    /// Colours flow up from the things to the whole of the rules, and the places that each stands in flow back down.
    fn recoloured(&self, of_things: &[Colour]) -> Vec<Colour> {
        let Shapes { things, operators, .. } = self.shapes;
        let mut colours = of_things.to_vec();
        for operator in operators {
            let parts = operator.roles().map(|(operand, role)| hash(&[role ^ colours[operand]]));
            colours.push(hash(&[parts.fold(operator.tag, Colour::wrapping_add)]));
        }
        let mut places = vec![0_u64; colours.len()];
        places[self.rules] = 1;
        for (shape, operator) in (*things..colours.len()).zip(operators).rev() {
            if places[shape] != 0 {
                let context = hash(&[places[shape], colours[shape]]);
                for (operand, role) in operator.roles() {
                    places[operand] = places[operand].wrapping_add(hash(&[context ^ role]));
                }
            }
        }
        of_things.iter().zip(places).map(|(&colour, place)| hash(&[colour, place])).collect()
    }

    /// All that must change places along with these two, if that keeps the rules.
    fn exchange(&mut self, one: Thing, other: Thing, colours: &[Colour]) -> Option<Option<Exchange>> {
        let mut singling_out = |things: [Thing; 2]| {
            let mut marked = colours.to_vec();
            for (thing, mark) in things.into_iter().zip(1..) {
                marked[thing] = hash(&[marked[thing], mark]);
            }
            self.refined(marked)
        };
        let (before, after) = (singling_out([one, other])?, singling_out([other, one])?);
        let moved = (0..colours.len()).filter(|&thing| before[thing] != after[thing]);
        let in_order_of = |colours: &[Colour]| moved.clone().sorted_by_key(|&thing| colours[thing]);
        let mut renaming = (0..colours.len()).collect_vec();
        for (thing, image) in in_order_of(&before).zip(in_order_of(&after)) {
            renaming[thing] = image;
        }
        let is_exchange =
            renaming[one] == other && moved.clone().all(|thing| renaming[renaming[thing]] == thing);
        let pairs =
            moved.map(|thing| [thing, renaming[thing]]).filter(|[thing, image]| thing < image).collect();
        self.effort.spend(self.operands)?;
        Some((is_exchange && self.shapes.is_kept_by(renaming, self.rules)).then_some(pairs))
    }
}
