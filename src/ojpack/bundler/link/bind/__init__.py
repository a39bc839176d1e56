"""Ties every name in the program to its variable."""
