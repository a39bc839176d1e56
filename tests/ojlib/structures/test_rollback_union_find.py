from tests.ojlib.random_inputs import cases, raises

from ojlib import RollbackUnionFind


def test_against_a_stack_of_labellings():
    for rng, n in cases(10, 4):
        sets = RollbackUnionFind(n)
        states = [(sets.snapshot(), list(range(n)))]
        for _ in range(6 * n):
            a, b, labels = rng.randrange(n), rng.randrange(n), states[-1][1]
            assert sets.same(a, b) == (labels[a] == labels[b])
            assert sets.size(a) == labels.count(labels[a])
            assert sets.count == len(set(labels))
            step = rng.randrange(8)
            if step == 0:
                del states[rng.randint(1, len(states)) :]
                sets.rollback(states[-1][0])
            elif step == 1 and len(states) > 1:
                states.pop()
                sets.undo()
            else:
                assert sets.union(a, b) == (labels[a] != labels[b])
                joined = [labels[a] if x == labels[b] else x for x in labels]
                states.append((sets.snapshot(), joined))


def test_there_is_no_going_back_past_the_start_or_forward():
    raises(IndexError, RollbackUnionFind(2).undo)
    raises(ValueError, RollbackUnionFind(2).rollback, 1)
