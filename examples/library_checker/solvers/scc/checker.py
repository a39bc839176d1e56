from checking import checker, require, rows, take_labels


@checker
def check(given, output, best):
    # With every edge forward, no component is split; with `best` groups, none merged.
    labels = take_labels(output, given[0], best)
    for u, v in rows(given[2:], 2):
        require(labels[u] <= labels[v], f"the edge {u} {v} leads backwards")
