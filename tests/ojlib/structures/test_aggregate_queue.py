from operator import add

from tests.ojlib.random_inputs import cases, raises

from ojlib import AggregateQueue


def test_against_joining_strings():
    for rng, _ in cases(3):
        queue, letters = AggregateQueue(add, ""), []
        for letter in rng.choices("abcdefgh", k=60):
            assert (len(queue), queue.query()) == (len(letters), "".join(letters))
            if rng.random() < 0.55:
                queue.append(letter)
                letters.append(letter)
            elif letters:
                assert queue.popleft() == letters.pop(0)
            else:
                raises(IndexError, queue.popleft)
