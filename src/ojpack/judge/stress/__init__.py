"""Stress testing: finding a generated input that fails, and shrinking it."""
