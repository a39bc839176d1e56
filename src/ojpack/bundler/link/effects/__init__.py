"""Decides which top-level statements have side effects, without running them."""
