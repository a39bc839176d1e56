"""What the C++ looks like, and how a program that has none is refused."""

import pytest

from ojpack.cpp.refusal import Refused
from ojpack.cpp.translation import translate
from ojpack.syntax.mapped_text import MappedText


def program_of(source):
    return translate(MappedText.of_file(source, "main.py")).program


SALTED = "class Key(int):\n    def __hash__(self):\n        return self ^ 5\n"
REFUSED = {
    "import re\nprint(re.match('a', input()))": (2, "re"),
    "print(eval(input()))": (1, "eval"),
    "x = 1j\nprint(x)": (1, "complex"),
    "def f():\n    x = yield 1\n    print(x)\nprint(list(f()))": (2, "yield"),
    "try:\n    print(1)\nexcept RecursionError:\n    pass": (3, "RecursionError"),
    "class A(list):\n    pass\nprint(A())": (1, "list"),
    "class A:\n    pass\nprint(A())": (3, "prints"),
    "a, b = input(), input()\nprint(a is b)": (2, "one object"),
    "print(input() % 5)": (1, "format"),
    "class A:\n    def __del__(self):\n        print(1)\nA()": (1, "__del__"),
    "open(1, 'w').write('a')": (1, "open(0)"),
    "import sys\ninput()\nprint(sys.stdin.buffer.read())": (3, "read ahead"),
    "import sys\nlines = iter(sys.stdin.buffer)\ninput()\nnext(lines)": (2, "ahead"),
    "for _ in range(2):\n    print(open(0).readline())": (2, "read ahead"),
    "import os\nfor _ in 'ab':\n    os.write(1, b'a')\n    print()": (3, "overtake"),
    f"{SALTED}print(1 in {{Key(1)}})": (4, "salted and plain"),
    f"{SALTED}print({{(1, 2)}} == {{(Key(1), 2)}})": (4, "salted and plain"),
    f"{SALTED}print(hash(Key(1)))": (4, "hash"),
    "from itertools import *\nprint(*accumulate([1], initial=False))": (2, "bool"),
    "from fractions import Fraction\nFraction(1).conjugate()": (2, "conjugate"),
    "def f(n):\n    class A:\n        def g(s): return n\n    A().g()\nf(1)": (
        3,
        "`n`",
    ),
    "for n in 'ab':\n    class A:\n        k = n": (3, "more than once"),
    "from collections import *\nc = Counter([1])\nc |= {1: 0}": (3, "Counter"),
    "from collections import *\nCounter([1]).update({1: True})": (2, "Counter"),
    "from collections import *\nprint({1: 1} | OrderedDict({1: 1}))": (2, "|"),
    (
        "import heapq\nclass A:\n    def __lt__(self, other): return False\n"
        "heapq.nsmallest(2, [A()])"
    ): (4, "tie"),
    (
        "from functools import cache\nkept = []\nfor n in 'ab':\n"
        "    @cache\n    def f(): return n\n    kept.append(f)\nkept[0]()"
    ): (5, "one cache"),
    "from array import *\nprint(len([array('b', [1]), bytearray()]))": (2, "bytearray"),
    "from array import *\nlen([array('b', [1]), array('d', [1])])": (2, "floats"),
    "print({1: 1}.keys() & {None: 1}.keys())": (1, "keys"),
    "import heapq\nh = []\nheapq.heappush(h, (2, iter([1])))": (3, "heappush"),
    "import heapq\nprint(heapq.nsmallest(1, [(1, {1}), (1, {2})]))": (2, "tie"),
    "print('a'.strip(*input()))": (1, "`*`"),
    "print(dict([[1, 2], (3, 4)]))": (1, "dict"),
    "print(set([[n] for n in input()]))": (1, "unless it gets no items"),
    "import random\nr = random.Random(1)\nrandom.seed(2)": (2, "Random"),
    (
        "class E(Exception):\n    def __init__(self, n): super().__init__(n + 1)\n"
        "try:\n    raise E(1)\nexcept E as e:\n    print(e.args)"
    ): (4, "can't raise"),
    "import os\nprint(os.sep == '/')": (2, "os.sep"),
    "print(b''.join([b'a', bytearray(1)]))": (1, "bytearray"),
    "from itertools import *\nprint(*accumulate([[1], 2]))": (2, "accumulate"),
    "from queue import Queue\nQueue(1).put(1)": (2, "Queue"),
    "import collections\nprint(collections.defaultdict(lambda: 0))": (2, "prints"),
    "import copy\nclass A:\n    pass\ncopy.deepcopy({A()})": (4, "deep copy"),
    (
        "class A:\n    def __enter__(self): pass\n"
        "    def __exit__(self, *error): return True\nwith A():\n    pass"
    ): (4, "__exit__"),
}
# Python's separate buffers don't show in these.
MIXED_STREAMS = [
    "sys.stdin.buffer.readline()\ninput()",
    "if os.getenv('A'):\n    input = sys.stdin.buffer.readline\ninput()\ninput()",
    "print(sys.stdin.read() if os.getenv('A') else open(0).read())",
    "sys.stdout.buffer.write(b'a')\nprint()",
    "print(flush=True)\nos.write(1, b'a')",
    "print()\nsys.stdout.flush()\nos.write(1, b'a')\nos.write(2, b'a')",
]


@pytest.mark.parametrize("source", REFUSED)
def test_a_refusal_names_the_line_the_cause_and_a_remedy(source):
    line, word = REFUSED[source]
    with pytest.raises(Refused) as caught:
        program_of(source)
    assert caught.value.exit_code == 2
    [obstacle] = (each for each in caught.value.obstacles if each.line == line)
    assert word in obstacle.cause and obstacle.remedy.endswith(".")


@pytest.mark.parametrize("source", MIXED_STREAMS)
def test_the_layers_of_a_stream_may_mix_in_a_safe_order(source):
    assert program_of(f"import os, sys\n{source}")


def test_open_0_is_a_file_of_its_own_in_a_variable_too():
    text = program_of("file = open(0, 'rb')\nprint(file.readline())").text
    assert "py::open_input<false>(0)" in text and "file.readline()" in text


def test_a_container_is_held_while_a_method_may_rebind_it():
    source = (
        "class Key:\n"
        "    def __eq__(self, other):\n"
        "        {}\n"
        "        return True\n"
        "def find():\n"
        "    return keys.index(Key())\n"
        "keys = []\n"
        "keys = [Key()]\n"
        "print(find())\n"
    )
    assert "keys.index" in program_of(source.format("pass")).text
    rebinding = source.format("global keys; keys = []")
    assert "keys.index" not in program_of(rebinding).text


def test_one_run_names_every_obstacle():
    source = (
        "def f(a, b):\n"
        "    return a is b\n"
        "for word in [input() % 2]:\n"
        "    print(f'{input()!a}', word)\n"
        "print(f(input(), input()))\n"
    )
    with pytest.raises(Refused) as caught:
        program_of(source)
    assert [each.line for each in caught.value.obstacles] == [2, 3, 4]
    assert "main.py:4: " in str(caught.value)


def test_a_row_is_looked_up_before_the_loop_in_which_it_stays():
    text = program_of(
        "d = [[0] * 9 for _ in range(9)]\n"
        "for i in range(9):\n"
        "    for j in range(9):\n"
        "        d[i][j] += d[i - 1][j]\n"
    ).text
    assert "auto d_i_minus_1 = py::row(d, i - 1);" in text
    assert "d_i[j] += d_i_minus_1[j];" in text


def test_a_pure_function_borrows_its_arguments_and_needs_no_order():
    text = program_of("def f(a): return a[0]\nb = [1]\nprint(f(b) + f(b))").text
    assert "f(const py::List<Int>& a)" in text and "py::print(f(b) + f(b));" in text


def test_a_function_that_may_read_the_input_keeps_its_order():
    text = program_of(
        "import sys\n"
        "files = [sys.stdin]\n"
        "def f(): return len([line for file in files for line in file])\n"
        "print(f() - f())\n"
    ).text
    assert "f() - f()" not in text


def test_names_comments_and_the_order_of_functions_stay():
    text = program_of(
        "MOD = 10**9 + 7\n"
        "# Defined first, and called last.\n"
        "def twice(count):\n"
        '    """Doubles it."""\n'
        "    return count * 2 % MOD  # stays small\n"
        "def read_size():\n"
        "    return int(input())\n"
        "size = read_size()\n"
        "print(twice(size))\n"
    ).text
    wanted = [
        "static constexpr long long MOD = 1000000007;",
        "// Defined first, and called last.",
        "static Int twice(Int count) {",
        "// Doubles it.",
        "return py::wide(count) * 2 % MOD;  // stays small",
        "static Int read_size() {",
        "Int size = read_size();",
    ]
    assert [
        line.strip() for line in text.split("\n") if line.strip() in wanted
    ] == wanted


def test_each_line_knows_its_line_of_python():
    program = program_of("n = int(input())\n\nif n:\n    print(n)\n")
    origins = dict(zip(map(str.strip, program.text.split("\n")), program.origins))
    assert origins["py::print(n);"].line == 4


def test_a_comment_stays_a_comment():
    text = program_of("x = input()  # C:\\\nprint(x)  # what??/\nprint(x)\n").text
    assert not any(line.endswith(("\\", "??/")) for line in text.split("\n"))
    assert text.count("py::print(x);") == 2


def test_only_a_constant_past_64_bits_starts_wide():
    assert "py::Int64" in program_of("print(int(input()) + 10**18)").text
    assert "py::Int64" not in program_of("print(int(input()) + 10**20)").text
    assert "py::Int64" in program_of("UNUSED = 10**20\nprint(input())").text
