from checking import checker, require, rows


@checker
def check(given, output, best):
    n = given[0]
    costs = {(min(u, v), max(u, v)): cost for u, v, cost in rows(given[1:], 3)}
    require(output.take() == best, f"the diameter is {best}")
    path = output.take_many(output.take(range(1, n + 1)), range(n))
    require(len(set(path)) == len(path), "a vertex stands twice")
    steps = [(min(step), max(step)) for step in zip(path, path[1:])]
    require(all(step in costs for step in steps), "a step is no edge")
    require(sum(map(costs.get, steps)) == best, "the path has another length")
