"""The other words that people know a helper by.

Written by scripts/ojlib_catalogue.py.
"""

ALIASES = {
    "scan_int": ["nextInt", "scanf", "cin"],
    "scan_ints": ["fast input", "fast IO", "scanner"],
    "scan_word": ["token", "next", "cin"],
    "read_columns": ["fast input", "fast IO", "read queries", "read pairs"],
    "read_grid": ["maze", "board", "read lines"],
    "write_ints": ["fast output", "print a list"],
    "write_lines": ["fast output"],
    "write_rows": ["print a matrix", "print pairs"],
}
