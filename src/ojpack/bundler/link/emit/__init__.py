"""Names what stays, and writes it out."""
