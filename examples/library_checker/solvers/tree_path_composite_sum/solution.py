"""An edge's map needs only a subtree's sum and size, so reroot those two. O(n)."""

from ojlib import Graph, read_columns, read_int, reroot, scan_ints, write_ints

MOD = 998244353
n = read_int()
values = scan_ints(n)
tails, heads, slopes, intercepts = read_columns(n - 1, 4)
results = reroot(
    Graph.from_columns(n, tails, heads, list(zip(slopes, intercepts))),
    lambda a, b: (a[0] + b[0], a[1] + b[1]),
    (0, 0),
    add_edge=lambda sub, f: ((f[0] * sub[0] + f[1] * sub[1]) % MOD, sub[1]),
    add_vertex=lambda sub, vertex: ((sub[0] + values[vertex]) % MOD, sub[1] + 1),
)
write_ints(total for total, _ in results)
