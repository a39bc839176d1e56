"""Helpers for contest solvers: standard library only, CPython 3.8+ and PyPy.

`from ojlib import Name` gives any public name, and loads only the module that has it.
Written by scripts/ojlib_catalogue.py.
"""

# At once, or importing the module `ojlib.debug` would hide the function of that name.
from ojlib.debug import debug

__all__ = ["debug"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ojlib.geometry.convex_hull import convex_hull as convex_hull
    from ojlib.geometry.segments import orientation as orientation
    from ojlib.geometry.segments import segments_intersect as segments_intersect
    from ojlib.io.interactive import ask as ask
    from ojlib.io.readers import read_all_ints as read_all_ints
    from ojlib.io.readers import read_all_tokens as read_all_tokens
    from ojlib.io.readers import read_int as read_int
    from ojlib.io.readers import read_int_array as read_int_array
    from ojlib.io.readers import read_ints as read_ints
    from ojlib.io.readers import read_line as read_line
    from ojlib.io.scanner import scan_int as scan_int
    from ojlib.io.scanner import scan_ints as scan_ints
    from ojlib.io.scanner import scan_word as scan_word
    from ojlib.io.tables import read_columns as read_columns
    from ojlib.io.tables import read_grid as read_grid
    from ojlib.io.tables import read_matrix as read_matrix
    from ojlib.io.writers import write_ints as write_ints
    from ojlib.io.writers import write_lines as write_lines
    from ojlib.io.writers import write_rows as write_rows
    from ojlib.running.recursion import run_recursive as run_recursive
    from ojlib.running.safe_dict import SafeCounter as SafeCounter
    from ojlib.running.safe_dict import SafeDict as SafeDict
    from ojlib.running.safe_set import SafeSet as SafeSet
    from ojlib.sequences.binary_search import first_true as first_true
    from ojlib.sequences.binary_search import last_true as last_true
    from ojlib.sequences.compression import compress as compress
    from ojlib.sequences.increasing_subsequence import (
        longest_increasing_subsequence as longest_increasing_subsequence,
    )
    from ojlib.sequences.ordering import sorted_indices as sorted_indices
    from ojlib.strings.palindromes import palindrome_lengths as palindrome_lengths
    from ojlib.strings.prefix_function import find_all as find_all
    from ojlib.strings.prefix_function import prefix_function as prefix_function
    from ojlib.strings.rolling_hash import RollingHash as RollingHash
    from ojlib.strings.suffix_array import lcp_array as lcp_array
    from ojlib.strings.suffix_array import suffix_array as suffix_array
    from ojlib.strings.z_array import z_array as z_array
else:

    def __getattr__(name):
        from ojlib.homes import HOMES

        if name not in HOMES:
            raise AttributeError(f"module 'ojlib' has no attribute {name!r}")
        globals()[name] = getattr(__import__(HOMES[name], fromlist=[name]), name)
        return globals()[name]

    def __dir__():
        from ojlib.homes import HOMES

        return sorted(HOMES)
