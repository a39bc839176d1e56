# main
# Limits: 0.5 s, 64 MiB


# --- first ---


def first_name():
    return 1


def only_first():
    return first_name()


# --- solution ---

name = first_name
print(name(), only_first())


# --- second ---


def second_name():
    return 2


# --- solution ---

name = second_name
print(name(), only_first())
