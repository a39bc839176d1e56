"""Decides which parts stay, and in what order."""
