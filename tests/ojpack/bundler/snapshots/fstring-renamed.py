# main
# Limits: 0.5 s, 64 MiB


# --- a ---

width = 4


def show():
    return f"{width:>{width}}|{width=}"


# --- b ---

b_width = 6


def b_show():
    return f"{b_width:>{b_width}}|width={b_width!r}|{'width'!r}"


# --- solution ---

print(show(), b_show())
