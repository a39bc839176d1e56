"""Finds and reads every module that a solution may import."""
