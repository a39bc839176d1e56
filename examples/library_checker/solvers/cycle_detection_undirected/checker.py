from checking import checker, require, rows
from trail_checking import check_walk


@checker
def check(given, output, best):
    edges = rows(given[2:], 2)
    length = output.take()
    require(
        (length == -1) == (best == -1), "it is wrong about whether there is a cycle"
    )
    if length != -1:
        require(length > 0, "a cycle needs an edge")
        vertices = output.take_many(length, range(given[0]))
        indices = output.take_many(length, range(len(edges)))
        require(len(set(vertices)) == length, "a vertex stands twice")
        check_walk(edges, False, vertices + vertices[:1], indices)
