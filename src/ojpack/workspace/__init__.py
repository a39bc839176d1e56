"""Workspaces, their problems and settings, and the judges' profiles."""
