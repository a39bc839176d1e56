"""Over sorted points, each half of the hull only turns left. O(n log n)."""

from ojlib.geometry.convex_hull import convex_hull
from ojlib.io.readers import read_int, read_ints
from ojlib.io.writers import write_lines


def solve(points) -> list:
    return convex_hull((x, y) for x, y in points)


def main() -> None:
    for _ in range(read_int()):
        corners = solve(read_ints() for _ in range(read_int()))
        print(len(corners))
        write_lines(f"{x} {y}" for x, y in corners)


if __name__ == "__main__":
    main()
