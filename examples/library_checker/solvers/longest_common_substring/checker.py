from checking import Numbers, Wrong, require


def check(given, output, answer):
    s, t = given.split()
    numbers = Numbers(output)
    try:
        a, b = numbers.take_many(2, range(len(s) + 1))
        c, d = numbers.take_many(2, range(len(t) + 1))
        numbers.finish()
        require(b - a == d - c >= 0 and s[a:b] == t[c:d], "the slices differ")
        start, stop = Numbers(answer or output).take_many(2)
        require(b - a == stop - start, f"the longest has {stop - start} letters")
    except Wrong as wrong:
        return str(wrong)
    return None
