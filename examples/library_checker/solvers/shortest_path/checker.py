from checking import checker, require, rows


@checker
def check(given, output, best):
    n, _, vertex, target = given[:4]
    require(output.take() == best, f"the distance is {best}")
    if best < 0:
        return
    costs = {(u, v): cost for u, v, cost in sorted(rows(given[4:], 3), reverse=True)}
    seen, total = {vertex}, 0
    for u, v in rows(output.take_many(2 * output.take(range(n))), 2):
        require(u == vertex and (u, v) in costs, f"{u} {v} is no edge from {vertex}")
        require(v not in seen, f"the path returns to {v}")
        seen.add(v)
        vertex, total = v, total + costs[u, v]
    require((vertex, total) == (target, best), f"it ends at {vertex} and costs {total}")
