"""From modular sources to one file: resolve, analyse, shake, link, render, check."""
