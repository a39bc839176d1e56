"""Each row joins by the cheapest chain of exchanges: the Hungarian method. O(n^3)."""

from ojlib import min_cost_assignment, read_int, read_matrix, write_ints


def solve(costs: list) -> tuple:
    columns = min_cost_assignment(costs)
    return sum(row[column] for row, column in zip(costs, columns)), columns


def main() -> None:
    total, columns = solve(read_matrix(read_int()))
    print(total)
    write_ints(columns)


if __name__ == "__main__":
    main()
