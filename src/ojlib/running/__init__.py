"""Ways round the interpreter's limits: deep recursion and crafted hash keys."""
