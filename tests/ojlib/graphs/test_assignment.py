from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.graphs.assignment import min_cost_assignment


def test_against_the_best_for_every_set_of_columns():
    for rng, n in cases(8, 30):
        m, top = n + rng.choice([0, 0, 2]), rng.choice([1, 20, 10**20])
        costs = [integers(rng, m, -top, top) for _ in range(n)]
        best = {frozenset(): 0}
        for row in costs:
            options = [
                (total + row[j], used | {j})
                for used, total in best.items()
                for j in set(range(m)) - used
            ]
            best = {used: total for total, used in sorted(options, key=lambda o: -o[0])}
        columns = min_cost_assignment(costs)
        assert frozenset(columns) in best
        assert sum(row[j] for row, j in zip(costs, columns)) == min(best.values())


def test_refusals():
    raises(ValueError, min_cost_assignment, [[1], [2]])
    raises(ValueError, min_cost_assignment, [[1, 2], [2]])
