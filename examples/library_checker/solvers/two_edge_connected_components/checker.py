from checking import Numbers, Wrong, take_labels


def components(text, n, count):
    """Each vertex's least companion, which doesn't depend on the order of output."""
    numbers = Numbers(text)
    labels = take_labels(numbers, n, count)
    numbers.finish()
    least = {}
    return [least.setdefault(labels[vertex], vertex) for vertex in range(n)]


def check(given, output, answer):
    # With no answer, the output only has to share out the vertices.
    answer = output if answer is None else answer
    try:
        n, count = int(given.split()[0]), Numbers(answer).take()
        expected = components(answer, n, count)
        return None if components(output, n, count) == expected else "wrong components"
    except Wrong as wrong:
        return str(wrong)
