"""What the checkers of cycles and trails share."""

from checking import Numbers, Wrong, require, rows


def check_walk(edges, directed, vertices, indices):
    require(len(set(indices)) == len(indices), "an edge is used twice")
    for u, v, index in zip(vertices, vertices[1:], indices):
        joins = edges[index] == (u, v) or not directed and edges[index] == (v, u)
        require(joins, f"edge {index} doesn't lead from {u} to {v}")


def trail_checker(directed):
    """ojpack's `check` for Eulerian trails. With no answer, a `No` is believed."""

    def check(given, output, answer):
        verdicts = [w for w in (answer or output).split() if w in ("Yes", "No")]
        cases = Numbers(given)
        # As numbers that can't be taken for a vertex or an edge.
        walks = Numbers(output.replace("Yes", "-1").replace("No", "-2"))
        try:
            require(cases.take() == len(verdicts), "each case needs a Yes or a No")
            for verdict in verdicts:
                n, m = cases.take_many(2)
                edges = rows(cases.take_many(2 * m), 2)
                exists = walks.take((-1, -2)) == -1
                require(exists == (verdict == "Yes"), f"the answer is {verdict}")
                if exists:
                    vertices = walks.take_many(m + 1, range(n))
                    check_walk(edges, directed, vertices, walks.take_many(m, range(m)))
            walks.finish()
        except Wrong as wrong:
            return str(wrong)
        return None

    return check
