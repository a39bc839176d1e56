from checking import checker, require, rows


def join(leaders, a, b):
    """Join two sets, and say whether they were apart."""
    roots = []
    for item in a, b:
        while leaders[item] != item:
            leaders[item] = leaders[leaders[item]]
            item = leaders[item]
        roots.append(item)
    leaders[roots[0]] = roots[1]
    return roots[0] != roots[1]


@checker
def check(given, output, best):
    # If blocks and their vertices form a forest, and each edge lies in a block, then no
    # true block is split. With `best` blocks that are all needed, none is merged.
    n, edges = given[0], rows(given[2:], 2)
    require(output.take() == best, f"there are {best} blocks")
    leaders = list(range(n + min(best, n)))
    blocks_of, sizes = [set() for _ in range(n)], []
    for block in range(min(best, n)):
        sizes.append(output.take(range(1, n + 1)))
        for vertex in output.take_many(sizes[block], range(n)):
            require(join(leaders, n + block, vertex), "the blocks form a cycle")
            blocks_of[vertex].add(block)
    require(all(blocks_of), "a vertex is missing")
    justified = set()
    for u, v in edges:
        shared = blocks_of[u] & blocks_of[v]
        require(shared, f"the edge {u} {v} is in no block")
        justified |= shared
    for vertex in set(range(n)).difference(*edges):
        block, *others = blocks_of[vertex]
        require(sizes[block] == 1 and not others, f"{vertex} must be a block alone")
        justified.add(block)
    require(len(justified) == best, "a block has no edge")
