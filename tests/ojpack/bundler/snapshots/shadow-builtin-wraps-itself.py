# main
# Limits: 0.5 s, 64 MiB

from builtins import max as fast_max

# --- fast ---

_max = fast_max


def fast_max(a, b):
    return _max(a, b) * 10


fast_max.__name__ = fast_max.__qualname__ = "max"


def biggest():
    return fast_max(3, 4)


# --- solution ---

print(biggest(), max(1, 2))
