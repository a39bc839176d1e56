"""Rewrites of single modules that make them easier to link, and shorter."""
