# main
# Limits: 0.5 s, 64 MiB

from math import pow as math_pow, sqrt

# --- geo ---


def diag(a, b):
    return sqrt(math_pow(a, 2) + math_pow(b, 2))


# --- solution ---

print(diag(3, 4), pow(2, 10, 1000))
