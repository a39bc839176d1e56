"""From modular sources to one file: load, link, render, optimise, check, lint."""
