"""A regular package, so that a library's stray top-level `tests` can't hide it."""
