"""What a judge's Python accepts: its syntax, its library and its encoding."""
