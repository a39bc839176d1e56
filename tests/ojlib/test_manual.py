"""The manual's rerooting DP and range-add solver are short, and right."""

import io
import re
from pathlib import Path

import pytest
from tests.ojlib.random_inputs import adjacency, cases, integers

from ojlib import bfs

PAGE = (Path(__file__).parents[2] / "docs" / "ojlib.md").read_text(encoding="utf-8")
SOLVERS = dict(re.findall(r'(?s)title="solvers/(\w+)/solution.py"\n(.*?)```', PAGE))


@pytest.fixture
def solve(monkeypatch, capsys):
    def solve(name, rows):
        text = "".join(" ".join(map(str, row)) + "\n" for row in rows)
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        exec(SOLVERS[name], {})
        return list(map(int, capsys.readouterr().out.split()))

    return solve


@pytest.mark.parametrize("name", ["distances", "ranges"])
def test_under_twenty_lines_with_one_import(name):
    lines = SOLVERS[name].splitlines()
    assert len(lines) < 20 and sum("import" in line for line in lines) == 1


def test_distances_against_a_search_from_each_vertex(solve):
    for rng, m in cases(9, 3):
        edges = [(rng.randrange(v), v) for v in range(1, m + 1)]
        tree = adjacency(m + 1, edges, both_ways=True)
        rows = [[m + 1], *[(u + 1, v + 1) for u, v in edges]]
        assert solve("distances", rows) == [sum(bfs(tree, v)[0]) for v in range(m + 1)]


def test_ranges_against_a_list(solve):
    for rng, q in cases(12, 3):
        values = integers(rng, 6)
        rows, minima = [[6, q], values[:]], []
        for amount in integers(rng, q):
            start, stop = sorted(rng.sample(range(7), 2))
            if amount % 2:
                rows.append([0, start, stop, amount])
                values[start:stop] = [value + amount for value in values[start:stop]]
            else:
                rows.append([1, start, stop])
                minima.append(min(values[start:stop]))
        assert solve("ranges", rows) == minima
