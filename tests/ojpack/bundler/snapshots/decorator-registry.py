# main
# Limits: 0.5 s, 64 MiB


# --- registry ---

TABLE = {}


def register(f):
    TABLE[f.__name__] = f
    return f


# --- ops ---


@register
def add(a, b):
    return a + b


@register
def sub(a, b):
    return a - b


# --- solution ---

print(sorted((k, f(6, 3)) for k, f in TABLE.items()))
