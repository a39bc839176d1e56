# main
# Limits: 0.5 s, 64 MiB


# --- mod ---

mod_MOD = 13


def set_mod(m):
    global mod_MOD
    mod_MOD = m


def current():
    return mod_MOD


# --- solution ---

MOD = mod_MOD
set_mod(7)
print(MOD, current())
