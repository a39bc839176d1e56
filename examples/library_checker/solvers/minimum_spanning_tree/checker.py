from checking import checker, require, rows


@checker
def check(given, output, best):
    n, edges = given[0], rows(given[2:], 3)
    require(output.take() == best, f"the least weight is {best}")
    chosen = [edges[index] for index in output.take_many(n - 1, range(len(edges)))]
    require(sum(cost for _, _, cost in chosen) == best, "the edges have another weight")
    tree = [[] for _ in range(n)]
    for u, v, _ in chosen:
        tree[u].append(v)
        tree[v].append(u)
    reached, layer = set(), {0}
    while layer:
        reached |= layer
        layer = {v for u in layer for v in tree[u]} - reached
    require(len(reached) == n, "the edges don't join all the vertices")
