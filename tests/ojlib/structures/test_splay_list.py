from operator import add

from tests.ojlib.random_inputs import bad_ranges, cases, raises, ranges

from ojlib import SplayList


def test_against_a_list():
    for rng, n in cases(20, 2):
        letters = rng.choices("abcdefgh", k=n)
        text = SplayList(iter(letters), add, "")
        for letter in "ijklmnopqrstuvwxyz" * 2:
            start, stop = rng.choice(ranges(len(letters)))
            assert text.query(start, stop) == "".join(letters[start:stop])
            start, stop = rng.choice(ranges(len(letters)))
            step = rng.randrange(5)
            if step < 2:
                text.reverse(start, stop)
                letters[start:stop] = letters[start:stop][::-1]
            elif step == 2 or start == len(letters):
                text.insert(start, letter)
                letters.insert(start, letter)
            elif step == 3:
                assert text.pop(start) == letters.pop(start)
            else:
                text[start] = letters[start] = letter
        assert len(text) == len(letters) and list(text) == letters
        for start, stop in bad_ranges(len(letters)):
            raises(IndexError, text.reverse, start, stop)


def test_a_list_grown_at_one_end_needs_no_recursion():
    numbers = SplayList(0, add, 0)
    for index in range(3000):
        numbers.insert(index, index)
    assert numbers.query(1, 4) == 6
