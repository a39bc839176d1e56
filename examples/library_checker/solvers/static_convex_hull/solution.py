"""Over sorted points, each half of the hull only turns left. O(n log n)."""

from ojlib import convex_hull, read_columns, read_int, write_rows


def solve(xs: list, ys: list) -> list:
    return convex_hull(zip(xs, ys))


def main() -> None:
    for _ in range(read_int()):
        corners = solve(*read_columns(read_int(), 2))
        write_rows([[len(corners)], *corners])


if __name__ == "__main__":
    main()
