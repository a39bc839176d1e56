from checking import Numbers, Wrong, rows


def hulls(text, count):
    """Each hull from its least corner on, since it may start at any."""
    numbers = Numbers(text)
    found = []
    for _ in range(count):
        corners = rows(numbers.take_many(2 * numbers.take(range(1 << 30))), 2)
        least = corners.index(min(corners)) if corners else 0
        found.append(corners[least:] + corners[:least])
    numbers.finish()
    return found


def check(given, output, answer):
    count = int(given.split(maxsplit=1)[0])
    try:
        found = hulls(output, count)
    except Wrong as wrong:
        return str(wrong)
    is_right = answer is None or found == hulls(answer, count)
    return None if is_right else "a hull is wrong"
