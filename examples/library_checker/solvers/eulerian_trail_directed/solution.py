"""Walk until stuck, and splice in the detours on the way back. O(n + m)."""

from ojlib import euler_trail, read_graph, read_int, read_ints, write_rows


def main() -> None:
    lines = []
    for _ in range(read_int()):
        n, m = read_ints()
        trail = euler_trail(read_graph(n, m, directed=True, first=0))
        lines += [["No"]] if trail is None else [["Yes"], *trail]
    write_rows(lines)


if __name__ == "__main__":
    main()
