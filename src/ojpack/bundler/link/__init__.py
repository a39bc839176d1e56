"""Merges the modules into one namespace: the flat form."""
