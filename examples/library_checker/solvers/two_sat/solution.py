"""The clauses hold unless a variable and its negation imply each other. O(n + m)."""

from ojlib import read_columns, read_line, two_sat, write_ints


def solve(n: int, clauses) -> list:
    """Each variable's true literal, counting from 1; None if the clauses clash."""
    # ~(v - 1) is -v, so negations already have the form that two_sat takes.
    values = two_sat(n, ((a - (a > 0), b - (b > 0)) for a, b, _ in clauses))
    return values and [v if value else -v for v, value in enumerate(values, 1)]


def main() -> None:
    n, m = map(int, read_line().split()[2:])
    literals = solve(n, zip(*read_columns(m, 3)))
    if literals is None:
        print("s UNSATISFIABLE")
    else:
        print("s SATISFIABLE")
        print("v", end=" ")
        write_ints([*literals, 0])


if __name__ == "__main__":
    main()
