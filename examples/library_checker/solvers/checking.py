"""What the checkers share. Each takes the jury's answer for the optimum."""


class Wrong(Exception):
    """The reason that an output is wrong."""


def require(condition, reason):
    if not condition:
        raise Wrong(reason)


class Numbers:
    """The integers of a contestant's output, in order."""

    def __init__(self, text):
        self._words = iter(text.split())

    def take(self, allowed=None):
        word = next(self._words, None)
        require(word is not None, "the output ends too soon")
        try:
            number = int(word)
        except ValueError:
            raise Wrong(f"{word[:20]!r} is no integer") from None
        require(allowed is None or number in allowed, f"{number} is out of range")
        return number

    def take_many(self, count, allowed=None):
        return [self.take(allowed) for _ in range(count)]

    def finish(self):
        require(next(self._words, None) is None, "the output goes on too long")


def checker(judge):
    """Make ojpack's `check` of `judge(given, output, best)`, which raises `Wrong`.

    `given` is the input's integers, and `best` the first integer of the answer. A worst
    case has no answer, so there the output is only held to its own claim.
    """

    def check(given, output, answer):
        numbers = Numbers(output)
        try:
            best = Numbers(output if answer is None else answer).take()
            judge(list(map(int, given.split())), numbers, best)
            numbers.finish()
        except Wrong as wrong:
            return str(wrong)
        return None

    return check


def rows(numbers, width):
    return list(zip(*[iter(numbers)] * width))


def take_labels(output, n, best):
    """Read `best` groups that share out n vertices, and return each vertex's group."""
    require(output.take() == best, f"there are {best} components")
    labels = {}
    for label in range(best):
        for vertex in output.take_many(output.take(range(1, n + 1)), range(n)):
            require(vertex not in labels, f"vertex {vertex} stands twice")
            labels[vertex] = label
    require(len(labels) == n, "a vertex is missing")
    return labels
