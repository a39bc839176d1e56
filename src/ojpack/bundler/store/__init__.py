"""The cache, and the files in `build/`."""
