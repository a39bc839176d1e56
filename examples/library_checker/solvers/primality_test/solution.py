"""Miller-Rabin with fixed bases is exact for 64 bits. O(log n) products each."""

from ojlib import is_prime, read_int, scan_ints, write_lines


def solve(numbers: list) -> list:
    return ["Yes" if is_prime(n) else "No" for n in numbers]


def main() -> None:
    write_lines(solve(scan_ints(read_int())))


if __name__ == "__main__":
    main()
