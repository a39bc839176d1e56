"""Which Python is running, for helpers whose best method depends on it."""

import sys

IS_PYPY = sys.implementation.name == "pypy"
