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
        indices = output.take_many(length, range(len(edges)))
        vertices = [edges[index][0] for index in indices]
        require(len(set(vertices)) == length, "a vertex stands twice")
        check_walk(edges, True, vertices + vertices[:1], indices)
