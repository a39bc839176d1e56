from tests.ojlib.random_inputs import cases, integers, raises

from ojlib import RemovableHeap


def test_against_a_list():
    for rng, n in cases(10, 4):
        dress = rng.choice([int, str, lambda x: (x // 2, x)])
        values = [dress(x) for x in integers(rng, n, -3, 3)]
        heap = RemovableHeap(iter(values))
        for value in map(dress, integers(rng, 60, -3, 3)):
            assert len(heap) == len(values) and (value in heap) == (value in values)
            step = rng.randrange(5)
            if step < 2:
                heap.add(value)
                values.append(value)
            elif step < 4:
                assert heap.discard(value) == (value in values)
                if value in values:
                    values.remove(value)
            elif values:
                assert heap.minimum() == min(values) == heap.pop()
                values.remove(min(values))
            else:
                raises(IndexError, heap.pop)
