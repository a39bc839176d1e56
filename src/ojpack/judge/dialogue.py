"""Carrying, and recording, what a solution and an interactor say to each other."""

import os
from collections import deque
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread

from ojpack.judge.excerpts import both_ends
from ojpack.judge.processes.pipes import Drain

_KEPT_AT_START, _KEPT_AT_END = 6, 18
_KEPT_OF_A_CHUNK = 1 << 12


class Dialogue:
    """The start and the end of a conversation."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._start: list[tuple[str, bytes]] = []
        self._end: deque[tuple[str, bytes]] = deque(maxlen=_KEPT_AT_END)
        self._turns = 0
        # The speakers, in the order in which they closed their output.
        self.finished: list[str] = []

    def record(self, speaker: str, chunk: bytes) -> None:
        with self._lock:
            turns = self._end or self._start
            if not chunk:
                self.finished.append(speaker)
                return
            if turns and turns[-1][0] == speaker:
                chunk = turns.pop()[1] + chunk
            else:
                self._turns += 1
            if len(chunk) > 2 * _KEPT_OF_A_CHUNK:
                chunk = chunk[:_KEPT_OF_A_CHUNK] + b"..." + chunk[-_KEPT_OF_A_CHUNK:]
            turns = self._start if self._turns <= _KEPT_AT_START else self._end
            turns.append((speaker, chunk))

    def text(self, width: int) -> str:
        def lines(speaker: str, said: bytes) -> list[str]:
            text = said.decode(errors="backslashreplace").replace("\r\n", "\n")
            shown = both_ends(text, width // 3, most=8).split("\n")
            return [f"{speaker:>10}: {line}" for line in shown]

        with self._lock:
            start, end = list(self._start), list(self._end)
        skipped = self._turns - len(start) - len(end)
        rows = [row for turn in start for row in lines(*turn)]
        rows += [f"... {skipped:,} more turns"] if skipped else []
        rows += [row for turn in end for row in lines(*turn)]
        return "\n".join(rows) or "(nothing was said)"


class Wire:
    """Carries one side's output, from `inlet` to `outlet`.

    It takes whatever is written, so a speaker never blocks and never finds the
    pipe broken, whether or not the listener still reads.
    """

    def __init__(self, speaker: str, dialogue: Dialogue) -> None:
        self._speaker, self._dialogue = speaker, dialogue
        self._carried = 0
        self._queue: SimpleQueue[bytes] = SimpleQueue()
        self.outlet, onward = os.pipe()
        Thread(target=self._deliver, args=[onward], daemon=True).start()
        self._drain = Drain(self._take)
        self.inlet = self._drain.inlet

    def size(self) -> int:
        return self._carried

    def release_ends(self) -> None:
        """Close the judge's copies, once both programs have theirs."""
        os.close(self.inlet)
        os.close(self.outlet)

    def finish(self) -> None:
        self._drain.finish()

    def _take(self, chunk: bytes) -> None:
        self._carried += len(chunk)
        self._dialogue.record(self._speaker, chunk)
        self._queue.put(chunk)

    def _deliver(self, onward: int) -> None:
        while chunk := self._queue.get():
            with suppress(OSError):
                while chunk:
                    chunk = chunk[os.write(onward, chunk) :]
        os.close(onward)
