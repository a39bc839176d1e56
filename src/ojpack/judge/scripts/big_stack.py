"""Runs a program in a thread, where the main one can't have the judge's stack."""

from __future__ import annotations

import threading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def run(program: Callable[[], None], stack_bytes: int) -> None:
    raised: list[BaseException] = []

    def guarded() -> None:
        threading.stack_size(0)  # the program's own threads get the usual size
        try:
            program()
        except BaseException as error:
            raised.append(error)

    threading.stack_size(stack_bytes)
    thread = threading.Thread(target=guarded)
    thread.start()
    thread.join()
    if raised:
        raise raised[0]
