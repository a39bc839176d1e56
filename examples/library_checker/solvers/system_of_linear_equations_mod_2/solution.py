"""A solution picks columns whose xor is b, and a column is one integer. O(m n) xors."""

from ojlib import read_grid, read_ints, read_line, solve_xor, write_lines


def solve(rows: list, target: str) -> list:
    width, cells = len(rows[0]), "".join(rows)
    columns = [int(cells[j::width], 2) for j in range(width)]
    found = solve_xor(columns, int(target, 2))
    if found is None:
        return [-1]
    chosen, kernel = found
    return [len(kernel)] + [f"{mask:0{width}b}"[::-1] for mask in [chosen, *kernel]]


def main() -> None:
    n, _ = read_ints()
    write_lines(solve(read_grid(n), read_line().strip()))


if __name__ == "__main__":
    main()
