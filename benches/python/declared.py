"""Two puzzles in `didppy`, the nearest declarative solver, under its A*.

    declared.py tour CITIES | hanoi DISCS

It prints the least cost.
"""

import sys

import didppy as dp  # type: ignore

PEGS = 4


def tour(cities: int) -> dp.Model:
    """The cities of `tour.puzzle`. Its bound is the cheapest way into each that is still to come."""
    places = [(37 * city**2 % 101, 59 * city**3 % 103) for city in range(1, cities + 1)]
    distances = [[abs(y - row) + abs(x - column) for row, column in places] for y, x in places]
    model = dp.Model()
    city = model.add_object_type(number=cities)
    unseen = model.add_set_var(object_type=city, target=list(range(1, cities)))
    at = model.add_element_var(object_type=city, target=0)
    distance = model.add_int_table(distances)
    for to in range(cities):
        is_due = unseen.contains(to) if to else unseen.is_empty() & (at != 0)
        cost = distance[at, to] + dp.IntExpr.state_cost()
        effects = [(unseen, unseen.remove(to)), (at, to)]
        model.add_transition(dp.Transition(f"go {to}", cost, [is_due], effects))
    model.add_base_case([unseen.is_empty(), at == 0])
    cheapest = [min(row[:own] + row[own + 1 :]) for own, row in enumerate(distances)]
    model.add_dual_bound(model.add_int_table(cheapest)[unseen])
    return model


def hanoi(discs: int) -> dp.Model:
    model = dp.Model()
    peg = model.add_object_type(number=PEGS)
    pegs = [model.add_element_var(object_type=peg, target=0) for _ in range(discs)]
    for disc, own in enumerate(pegs):
        for to in range(PEGS):
            is_free = [(smaller != own) & (smaller != to) for smaller in pegs[:disc]]
            cost = 1 + dp.IntExpr.state_cost()
            model.add_transition(dp.Transition(f"carry {disc} {to}", cost, [own != to, *is_free], [(own, to)]))
    model.add_base_case([own == PEGS - 1 for own in pegs])
    model.add_dual_bound(0)
    return model


if __name__ == "__main__":
    print(dp.CAASDy({"tour": tour, "hanoi": hanoi}[sys.argv[1]](int(sys.argv[2])), quiet=True).search().cost)
