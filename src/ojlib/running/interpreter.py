"""Which Python is running, for helpers whose best method depends on it."""

import sys

# For a choice of speed. A bundle made for one implementation keeps only that side, so
# both sides must be right everywhere.
IS_PYPY = sys.implementation.name == "pypy"

# For a choice of correctness, which every bundle leaves to run time.
RUNS_ON_PYPY = sys.implementation.name == "pypy"
