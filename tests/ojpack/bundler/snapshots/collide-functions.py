# main
# Limits: 0.5 s, 64 MiB


# --- bfs ---


def bfs_solve():
    return "bfs"


def run():
    return bfs_solve()


# --- dfs ---


def dfs_solve():
    return "dfs"


def dfs_run():
    return dfs_solve()


# --- solution ---


def solve():
    return "main"


print(run(), dfs_run(), solve())
