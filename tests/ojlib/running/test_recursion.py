from tests.ojlib.random_inputs import LONG, raises

from ojlib.running.recursion import run_recursive


def fibonacci(n):
    return n if n < 2 else (yield fibonacci(n - 1)) + (yield fibonacci(n - 2))


def fall(depth):
    if not depth:
        raise KeyError("bottom")
    yield fall(depth - 1)


def test_branching_calls():
    a, b = 0, 1
    for n in range(15):
        assert run_recursive(fibonacci(n)) == a
        a, b = b, a + b


def test_depth_and_nested_runs():
    def depth(n):
        return 1 + (yield depth(n - 1)) if n else run_recursive(fibonacci(5))

    assert run_recursive(depth(LONG)) == LONG + 5


def test_an_exception_reaches_a_caller_that_then_goes_on():
    def catch():
        try:
            yield fall(2000)
        except KeyError:
            return (yield fibonacci(6))

    assert run_recursive(catch()) == 8
    with raises(KeyError):
        run_recursive(fall(3))
