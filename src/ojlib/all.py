"""Every public name, for `from ojlib.all import *`.

Written by scripts/ojlib_catalogue.py.
"""

from ojlib.debug import debug
from ojlib.geometry.convex_hull import convex_hull
from ojlib.geometry.segments import orientation, segments_intersect
from ojlib.io.interactive import ask
from ojlib.io.readers import (
    read_all_ints,
    read_all_tokens,
    read_int,
    read_int_array,
    read_ints,
    read_line,
)
from ojlib.io.scanner import scan_int, scan_ints, scan_word
from ojlib.io.tables import read_columns, read_grid, read_matrix
from ojlib.io.writers import write_ints, write_lines, write_rows
from ojlib.running.recursion import run_recursive
from ojlib.running.safe_dict import SafeCounter, SafeDict
from ojlib.running.safe_set import SafeSet
from ojlib.sequences.binary_search import first_true, last_true
from ojlib.sequences.compression import compress
from ojlib.sequences.increasing_subsequence import longest_increasing_subsequence
from ojlib.sequences.ordering import sorted_indices
from ojlib.strings.palindromes import palindrome_lengths
from ojlib.strings.prefix_function import find_all, prefix_function
from ojlib.strings.rolling_hash import RollingHash
from ojlib.strings.suffix_array import lcp_array, suffix_array
from ojlib.strings.z_array import z_array

__all__ = [
    "debug",
    "convex_hull",
    "orientation",
    "segments_intersect",
    "ask",
    "read_all_ints",
    "read_all_tokens",
    "read_int",
    "read_int_array",
    "read_ints",
    "read_line",
    "scan_int",
    "scan_ints",
    "scan_word",
    "read_columns",
    "read_grid",
    "read_matrix",
    "write_ints",
    "write_lines",
    "write_rows",
    "run_recursive",
    "SafeCounter",
    "SafeDict",
    "SafeSet",
    "first_true",
    "last_true",
    "compress",
    "longest_increasing_subsequence",
    "sorted_indices",
    "palindrome_lengths",
    "find_all",
    "prefix_function",
    "RollingHash",
    "lcp_array",
    "suffix_array",
    "z_array",
]
