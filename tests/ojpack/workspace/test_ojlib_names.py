import pytest

from ojpack.workspace.ojlib_names import import_advice, import_line


@pytest.mark.parametrize(
    "mistake, meant",
    [
        ("SegmentTree", "SegmentTree"),
        ("segment_tree", "SegmentTree"),
        ("SegmentTre", "SegmentTree"),
        ("djikstra", "dijkstra"),
        ("DSU", "UnionFind"),
        ("manacher", "palindrome_lengths"),
        ("ojlib.segment_tree", "SegmentTree"),
        ("ojlib.graphs.union_find", "UnionFind"),
        ("ojlib.strings.suffix_aray", "suffix_array"),
        ("ojlib.scanner", "scan_int, scan_ints, scan_word"),
    ],
)
def test_a_mistake_gets_the_right_line(mistake, meant):
    assert f"{import_line(mistake)},".startswith(f"from ojlib import {meant},")


@pytest.mark.parametrize("name", ["", "qwertyuiop", "ojlib.qwertyuiop", "_"])
def test_nothing_is_made_up(name):
    assert import_advice(name) is None


def test_a_name_error_is_only_answered_where_a_helper_is_surely_meant():
    assert import_advice("bfs", guess=False) == "Add `from ojlib import bfs`."
    assert "UnionFind" in import_advice("DSU", guess=False)
    for variable in ("graph", "token", "board", "n", "N", "MOD", "read_intz"):
        assert import_advice(variable, guess=False) is None
