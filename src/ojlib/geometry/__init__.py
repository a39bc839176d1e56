"""Exact geometry on integer points."""
