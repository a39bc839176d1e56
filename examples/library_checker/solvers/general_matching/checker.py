from checking import checker, require, rows


@checker
def check(given, output, best):
    edges = set(rows(given[2:], 2))
    require(output.take() == best, f"a largest matching has {best} pairs")
    ends = output.take_many(2 * best)
    require(len(set(ends)) == len(ends), "a vertex stands twice")
    for u, v in rows(ends, 2):
        require((u, v) in edges or (v, u) in edges, f"{u} {v} is no edge")
