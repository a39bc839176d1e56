# main
# Limits: 0.5 s, 64 MiB

import threading
import time

# --- late ---


def answer():
    return 7


# --- solution ---


def main():
    time.sleep(0.1)
    print(answer())


threading.Thread(target=main).start()
