"""Bundle modular Python solvers into one readable file, and judge that file."""

__version__ = "0.1.0"
